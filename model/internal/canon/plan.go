// Package canon copies, encodes and prints ordinary Go values by reflection,
// with one compiled plan per type. Two values have the same encoding exactly
// when no function of their contents can tell them apart.
package canon

import (
	"reflect"
	"sync"
	"unsafe"
)

// Opaque marks a struct whose only field is a pointer to immutable data. The
// pointer is encoded by its address, and what it points to is never copied.
type Opaque interface{ opaque() }

// Address is the Opaque pointer.
type Address[T any] struct{ To *T }

func (Address[T]) opaque() {}

// A plan is the layout of one type, flattened over nested structs.
type plan struct {
	typ   reflect.Type
	id    uint64
	size  uintptr
	parts []part
	flat  bool // assignment makes a full copy
	exact bool // == agrees with the encoding
}

type partKind uint8

const (
	rawPart partKind = iota
	stringPart
	arrayPart
	slicePart
	pointerPart
	mapPart
	interfacePart
	refusedPart
)

type part struct {
	kind         partKind
	offset, size uintptr
	typ          reflect.Type
	key, elem    *plan
}

var (
	plans     sync.Map // reflect.Type to *plan, complete ones only
	compiling sync.Mutex
	compiled  = map[reflect.Type]*plan{}
)

func planOf(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	compiling.Lock()
	defer compiling.Unlock()
	p := compile(t)
	plans.Store(t, p)
	return p
}

func compile(t reflect.Type) *plan {
	if p, ok := compiled[t]; ok {
		return p
	}
	p := &plan{typ: t, id: uint64(len(compiled) + 1), size: t.Size(), flat: isFlat(t), exact: true}
	compiled[t] = p
	p.add(t, 0)
	p.exact = p.exact && p.flat
	return p
}

func isOpaque(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type.Kind() == reflect.Pointer &&
		t.PkgPath() == reflect.TypeFor[plan]().PkgPath() && t.Implements(reflect.TypeFor[Opaque]())
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return isOpaque(t)
			}
		}
		return true
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Slice, reflect.Pointer, reflect.Map, reflect.Interface:
		return false
	default:
		return refusal(t) == ""
	}
}

// refusal says why no value of type t can be part of a state or a message.
func refusal(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Func:
		return "a func"
	case reflect.Chan:
		return "a channel"
	case reflect.UnsafePointer:
		return "an unsafe.Pointer"
	case reflect.Pointer:
		if t.Implements(reflect.TypeFor[error]()) {
			return "an error, which a copy would no longer equal"
		}
	case reflect.Map:
		if !isFlat(t.Key()) && t.Key().Kind() != reflect.Interface {
			return "a map whose keys hold pointers"
		}
	}
	return ""
}

func (p *plan) add(t reflect.Type, offset uintptr) {
	next := part{offset: offset, size: t.Size(), typ: t}
	switch kind := t.Kind(); {
	case refusal(t) != "":
		next.kind = refusedPart
	case kind == reflect.Struct && !isOpaque(t):
		for field := range t.Fields() {
			p.add(field.Type, offset+field.Offset)
		}
		return
	case kind == reflect.String:
		next.kind = stringPart
	case kind == reflect.Array:
		next.kind, next.elem, p.exact = arrayPart, compile(t.Elem()), false
	case kind == reflect.Slice:
		next.kind, next.elem = slicePart, compile(t.Elem())
	case kind == reflect.Pointer:
		next.kind, next.elem = pointerPart, compile(t.Elem())
	case kind == reflect.Map:
		next.kind, next.key, next.elem = mapPart, compile(t.Key()), compile(t.Elem())
	case kind == reflect.Interface:
		next.kind = interfacePart
	default:
		p.exact = p.exact && (kind < reflect.Float32 || kind > reflect.Complex128)
		if n := len(p.parts) - 1; n >= 0 && p.parts[n].kind == rawPart && p.parts[n].offset+p.parts[n].size == offset {
			p.parts[n].size += next.size
			return
		}
	}
	p.parts = append(p.parts, next)
}

// raw reports whether a value is nothing but its bytes, without padding.
func (p *plan) raw() bool {
	return p.size == 0 && p.flat || len(p.parts) == 1 && p.parts[0].kind == rawPart && p.parts[0].size == p.size
}

// boxed copies v to fresh memory, shallowly, where a plan can address it.
func boxed(v reflect.Value) reflect.Value {
	box := reflect.New(v.Type())
	box.Elem().Set(v)
	return box
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// maxDepth bounds the nesting of references, so that a cycle is refused
// instead of overflowing the stack.
const maxDepth = 10_000
