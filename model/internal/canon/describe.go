package canon

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// TypeName is the name of t without its package, pointer or type arguments.
func TypeName(t reflect.Type) string {
	if t == nil {
		return "nil"
	}
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if t.Name() == "" {
		return t.String()
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

// A Field is one named part of a value, as text.
type Field struct{ Name, Text string }

// Printers gives the text of the values that should not be shown field by field.
// Each prints a type, or all types that implement an interface.
type Printers map[reflect.Type]func(any) string

func (p Printers) of(t reflect.Type) func(any) string {
	for wanted, printer := range p {
		if t == wanted || t.Kind() == reflect.Struct && wanted.Kind() == reflect.Interface && t.PkgPath() == wanted.PkgPath() && t.Implements(wanted) {
			return printer
		}
	}
	return nil
}

// Describe prints v, which the codec must accept, with the name of its type.
func (p Printers) Describe(v any) string { return p.named(reflect.ValueOf(v)) }

// Fields lists the fields of the struct behind v, flattening embedded structs.
func (p Printers) Fields(v any) []Field {
	value := reflect.Indirect(reflect.ValueOf(v))
	if value.Kind() != reflect.Struct {
		return []Field{{"state", p.Describe(v)}}
	}
	return p.fields(boxed(value).Elem())
}

func (p Printers) fields(v reflect.Value) (fields []Field) {
	for i := range v.NumField() {
		about := v.Type().Field(i)
		field := reflect.NewAt(about.Type, v.Field(i).Addr().UnsafePointer()).Elem()
		if about.Anonymous && field.Kind() == reflect.Pointer && !field.IsNil() {
			field = field.Elem()
		}
		switch {
		case isOpaque(about.Type):
		case about.Anonymous && field.Kind() == reflect.Struct && p.of(field.Type()) == nil:
			fields = append(fields, p.fields(field)...)
		default:
			fields = append(fields, Field{about.Name, p.text(field)})
		}
	}
	return fields
}

func (p Printers) named(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	name, text := TypeName(v.Type()), p.text(v)
	switch {
	case v.Type().PkgPath() == "" && v.Kind() != reflect.Pointer:
		return text
	case text == "{}" && p.of(v.Type()) == nil:
		return name
	case strings.HasPrefix(text, "{"):
		return name + text
	}
	return name + "(" + text + ")"
}

func (p Printers) text(v reflect.Value) string {
	if printer := p.of(v.Type()); printer != nil {
		return printer(v.Interface())
	}
	var items []string
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range p.fields(boxed(v).Elem()) {
			items = append(items, f.Name+": "+f.Text)
		}
		return "{" + strings.Join(items, ", ") + "}"
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.IsNil() {
			return "nil"
		}
		for i := range v.Len() {
			items = append(items, p.text(v.Index(i)))
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Map:
		if v.IsNil() {
			return "nil"
		}
		for it := v.MapRange(); it.Next(); {
			items = append(items, p.text(it.Key())+": "+p.text(it.Value()))
		}
		slices.Sort(items)
		return "map[" + strings.Join(items, ", ") + "]"
	case reflect.Pointer:
		if v.IsNil() {
			return "nil"
		}
		return p.text(v.Elem())
	case reflect.Interface:
		return p.named(v.Elem())
	case reflect.String:
		return strconv.Quote(v.String())
	default:
		return fmt.Sprint(scalar(v))
	}
}

// scalar strips the methods from a number or a bool, so that printing it runs
// no code of the protocol's.
func scalar(v reflect.Value) any {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return v.Float()
	case v.CanComplex():
		return v.Complex()
	}
	return v.Bool()
}
