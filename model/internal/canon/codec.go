package canon

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"
)

// A Codec encodes and copies values. Its zero value is ready; it keeps scratch
// space, so each goroutine needs its own.
type Codec struct {
	recent  [4]*plan
	turn    uint8
	buf     []byte
	spans   []span
	refused bool
}

// A span is memory that the value being encoded refers to.
type span struct{ from, to uintptr }

func (c *Codec) plan(t reflect.Type) *plan {
	for _, p := range &c.recent {
		if p != nil && p.typ == t {
			return p
		}
	}
	c.turn++
	p := planOf(t)
	c.recent[c.turn%4] = p
	return p
}

// Append appends the encoding of v. It refuses, naming the field, a value that
// holds a func or a channel or reaches the same memory twice. Encodings are
// comparable within one process only.
func (c *Codec) Append(buf []byte, v any) ([]byte, error) {
	c.buf, c.spans, c.refused = buf, c.spans[:0], false
	c.encodeValue(reflect.ValueOf(v), 0)
	buf, c.buf = c.buf, nil
	slices.SortFunc(c.spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for i := 1; i < len(c.spans); i++ {
		c.refused = c.refused || c.spans[i].from < c.spans[i-1].to
	}
	if c.refused {
		return buf, diagnose(v)
	}
	return buf, nil
}

// Equal reports whether a and b have the same encoding.
func (c *Codec) Equal(a, b any) bool {
	t := reflect.TypeOf(a)
	if t != reflect.TypeOf(b) {
		return false
	}
	if t == nil || c.plan(t).exact {
		return a == b
	}
	x, _ := c.Append(nil, a)
	y, _ := c.Append(nil, b)
	return bytes.Equal(x, y)
}

func (c *Codec) number(n uint64) { c.buf = binary.AppendUvarint(c.buf, n) }

// refer writes whether a reference is nil, and notes the memory behind it.
func (c *Codec) refer(at unsafe.Pointer, count int, size uintptr) bool {
	if at == nil {
		c.number(0)
		return false
	}
	c.number(uint64(count) + 1)
	if size > 0 {
		c.spans = append(c.spans, span{uintptr(at), uintptr(at) + size})
	}
	return true
}

func (c *Codec) encodeValue(v reflect.Value, depth int) {
	if !v.IsValid() {
		c.number(0)
		return
	}
	p := c.plan(v.Type())
	c.number(p.id)
	if v.Kind() == reflect.Pointer && p.parts[0].kind == pointerPart {
		c.encodePointer(p.parts[0].elem, v.UnsafePointer(), depth)
	} else if len(p.parts) > 0 {
		c.encode(p, boxed(v).UnsafePointer(), 1, depth)
	}
}

func (c *Codec) encodePointer(elem *plan, to unsafe.Pointer, depth int) {
	if c.refer(to, 1, elem.size) {
		c.encode(elem, to, 1, depth+1)
	}
}

// encode writes count consecutive values.
func (c *Codec) encode(p *plan, base unsafe.Pointer, count, depth int) {
	if c.refused = c.refused || depth > maxDepth; c.refused {
		return
	}
	if p.raw() {
		c.buf = append(c.buf, unsafe.Slice((*byte)(base), uintptr(count)*p.size)...)
		return
	}
	for i := range uintptr(count) {
		for j := range p.parts {
			part := &p.parts[j]
			at := unsafe.Add(base, i*p.size+part.offset)
			switch part.kind {
			case rawPart:
				c.buf = append(c.buf, unsafe.Slice((*byte)(at), part.size)...)
			case stringPart:
				c.number(uint64(len(*(*string)(at))))
				c.buf = append(c.buf, *(*string)(at)...)
			case arrayPart:
				c.encode(part.elem, at, part.typ.Len(), depth)
			case slicePart:
				if s := (*sliceHeader)(at); c.refer(s.data, s.len, uintptr(s.len)*part.elem.size) {
					c.encode(part.elem, s.data, s.len, depth+1)
				}
			case pointerPart:
				c.encodePointer(part.elem, *(*unsafe.Pointer)(at), depth)
			case mapPart:
				c.encodeMap(part, reflect.NewAt(part.typ, at).Elem(), depth+1)
			case interfacePart:
				c.encodeValue(reflect.NewAt(part.typ, at).Elem().Elem(), depth+1)
			case refusedPart:
				c.refused = true
			}
		}
	}
}

// encodeMap writes the entries in the order of their encodings.
func (c *Codec) encodeMap(part *part, m reflect.Value, depth int) {
	if !c.refer(m.UnsafePointer(), m.Len(), 1) {
		return
	}
	start := len(c.buf)
	entries := make([]string, 0, m.Len())
	key, elem := reflect.New(part.key.typ), reflect.New(part.elem.typ)
	for it := m.MapRange(); it.Next(); {
		key.Elem().SetIterKey(it)
		elem.Elem().SetIterValue(it)
		references := len(c.spans)
		c.encode(part.key, key.UnsafePointer(), 1, depth)
		c.refused = c.refused || len(c.spans) > references
		c.encode(part.elem, elem.UnsafePointer(), 1, depth)
		entries, c.buf = append(entries, string(c.buf[start:])), c.buf[:start]
	}
	slices.Sort(entries)
	for _, entry := range entries {
		c.buf = append(c.buf, entry...)
	}
}

// Clone returns a copy of v that shares no mutable memory with it. It refuses
// funcs, channels and cycles, naming the field.
func (c *Codec) Clone(v any) (any, error) {
	if v == nil || c.plan(reflect.TypeOf(v)).flat {
		return v, nil
	}
	c.refused = false
	clone := c.cloneValue(reflect.ValueOf(v), 0).Interface()
	if c.refused {
		return nil, diagnose(v)
	}
	return clone, nil
}

func (c *Codec) cloneValue(v reflect.Value, depth int) reflect.Value {
	p := c.plan(v.Type())
	if v.Kind() == reflect.Pointer && p.parts[0].kind == pointerPart && !v.IsNil() && v.Type().Name() == "" {
		box := boxed(v.Elem())
		c.detach(p.parts[0].elem, box.UnsafePointer(), 1, depth)
		return box
	}
	box := boxed(v)
	c.detach(p, box.UnsafePointer(), 1, depth)
	return box.Elem()
}

// detach replaces each reference in count consecutive values by one to a copy.
func (c *Codec) detach(p *plan, base unsafe.Pointer, count, depth int) {
	if c.refused = c.refused || depth > maxDepth; c.refused || p.flat {
		return
	}
	for i := range uintptr(count) {
		for j := range p.parts {
			switch part := &p.parts[j]; part.kind {
			case rawPart, stringPart:
			case arrayPart:
				c.detach(part.elem, unsafe.Add(base, i*p.size+part.offset), part.typ.Len(), depth)
			case refusedPart:
				c.refused = true
			default:
				if v := reflect.NewAt(part.typ, unsafe.Add(base, i*p.size+part.offset)).Elem(); !v.IsNil() {
					v.Set(c.cloneReference(part, v, depth+1))
				}
			}
		}
	}
}

func (c *Codec) cloneReference(part *part, v reflect.Value, depth int) reflect.Value {
	switch part.kind {
	case slicePart:
		s := reflect.MakeSlice(part.typ, v.Len(), v.Len())
		reflect.Copy(s, v)
		c.detach(part.elem, s.UnsafePointer(), v.Len(), depth)
		return s
	case pointerPart:
		box := boxed(v.Elem())
		c.detach(part.elem, box.UnsafePointer(), 1, depth)
		return box
	case mapPart:
		m := reflect.MakeMapWithSize(part.typ, v.Len())
		key, elem := reflect.New(part.key.typ).Elem(), reflect.New(part.elem.typ)
		for it := v.MapRange(); it.Next(); {
			key.SetIterKey(it)
			c.refused = c.refused || key.Kind() == reflect.Interface && !key.IsNil() && !c.plan(key.Elem().Type()).flat
			elem.Elem().SetIterValue(it)
			c.detach(part.elem, elem.UnsafePointer(), 1, depth)
			m.SetMapIndex(key, elem.Elem())
		}
		return m
	default:
		return c.cloneValue(v.Elem(), depth)
	}
}
