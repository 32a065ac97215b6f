package canon

import (
	"fmt"
	"reflect"
)

// diagnose names the field for which the codec refused v.
func diagnose(v any) error {
	name := TypeName(reflect.TypeOf(v))
	if err := new(diagnosis).walk(reflect.ValueOf(v), name, 0); err != nil {
		return err
	}
	return fmt.Errorf("%s nests references more than %d deep", name, maxDepth)
}

type diagnosis struct {
	spans []span
	paths []string
}

func (d *diagnosis) claim(at, size uintptr, path string) error {
	if size == 0 {
		return nil
	}
	for i, s := range d.spans {
		if at < s.to && s.from < at+size {
			return fmt.Errorf("%s shares memory with %s: give each its own copy", path, d.paths[i])
		}
	}
	d.spans, d.paths = append(d.spans, span{at, at + size}), append(d.paths, path)
	return nil
}

func (d *diagnosis) walk(v reflect.Value, path string, depth int) (err error) {
	if !v.IsValid() || depth > maxDepth/10 || isFlat(v.Type()) {
		return nil
	}
	if what := refusal(v.Type()); what != "" {
		return fmt.Errorf("%s is %s: states and messages hold only data", path, what)
	}
	visit := func(v reflect.Value, suffix string) {
		if err == nil {
			err = d.walk(v, path+suffix, depth+1)
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			visit(v.Field(i), "."+v.Type().Field(i).Name)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			err = d.claim(v.Pointer(), uintptr(v.Len())*v.Type().Elem().Size(), path)
		}
		for i := range v.Len() {
			visit(v.Index(i), fmt.Sprintf("[%d]", i))
		}
	case reflect.Map:
		if !v.IsNil() {
			err = d.claim(v.Pointer(), 1, path)
		}
		for it := v.MapRange(); it.Next(); {
			if key := it.Key(); key.Kind() == reflect.Interface && !key.IsNil() && !isFlat(key.Elem().Type()) {
				return fmt.Errorf("%s has a key that holds a pointer: use plain values as keys", path)
			}
			visit(it.Value(), "[...]")
		}
	case reflect.Pointer:
		if !v.IsNil() {
			err = d.claim(v.Pointer(), v.Type().Elem().Size(), path)
		}
		visit(v.Elem(), "")
	default:
		visit(v.Elem(), "")
	}
	return err
}
