package model

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
)

// A callers is the top of a call stack.
type callers [16]uintptr

func capture() *callers {
	c := new(callers)
	runtime.Callers(2, c[:])
	return c
}

// mark notes where the first deed of an action is done, if that is wanted.
func (x *Node) mark() {
	if x.tracing && x.effect.deed == nil {
		x.effect.deed = capture()
	}
}

// source names the innermost line that belongs to the protocol, or is empty.
func (c *callers) source() string {
	own := reflect.TypeFor[Node]().PkgPath() + "."
	for frames, more := runtime.CallersFrames(c[:]), true; more; {
		var f runtime.Frame
		if f, more = frames.Next(); strings.HasPrefix(f.Function, own+"(*Node).handle") {
			break
		}
		if !strings.HasPrefix(f.Function, own) && !strings.HasPrefix(f.Function, "runtime.") && strings.HasSuffix(f.File, ".go") {
			return fmt.Sprintf("%s:%d", path.Base(f.File), f.Line)
		}
	}
	return ""
}

// Source gives the file and line behind an effect of [Step]: where the action
// failed, or else where it first sent, held or changed status, or else where its
// handler starts. It is empty if there is no handler.
func (r Rules) Source(kind EventKind, e *Effect) string {
	if e.deed != nil {
		if source := e.deed.source(); source != "" {
			return source
		}
	}
	return declaration(r.entity, handlers[kind])
}

// declaration finds a method, which a type may have from one that it embeds.
func declaration(t reflect.Type, name string) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for _, receiver := range []reflect.Type{t, reflect.PointerTo(t)} {
		if method, ok := receiver.MethodByName(name); ok && method.Func.IsValid() {
			if file, line := runtime.FuncForPC(method.Func.Pointer()).FileLine(method.Func.Pointer()); strings.HasSuffix(file, ".go") {
				return fmt.Sprintf("%s:%d", path.Base(file), line)
			}
		}
	}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous && field.Type != reflect.PointerTo(t) {
				if source := declaration(field.Type, name); source != "" {
					return source
				}
			}
		}
	}
	return ""
}
