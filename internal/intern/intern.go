// Package intern has the pointer-free tables that the search engines run on.
// None of them trusts a hash: keys are always compared whole.
package intern

import "unsafe"

// Reserve is told of a large allocation before it happens, and may panic to
// prevent it. Nil allows everything.
type Reserve func(bytes int)

// Make is make([]T, n), with a call to reserve first if that is large.
func Make[T any](reserve Reserve, n int) []T {
	var zero T
	bytes := n * int(unsafe.Sizeof(zero))
	if bytes < 1<<18 {
		return make([]T, n)
	}
	if reserve != nil {
		reserve(bytes)
	}
	s := make([]T, n)
	adviseHuge(unsafe.Pointer(&s[0]), bytes)
	return s
}

// Grow makes room to append n more elements to s.
func Grow[T any](reserve Reserve, s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return grow(reserve, s, n)
}

func grow[T any](reserve Reserve, s []T, n int) []T {
	grown := Make[T](reserve, 2*(len(s)+n)+16)
	return grown[:copy(grown, s)]
}

// Mix scrambles a number. Its high bits are the best.
func Mix(h uint64) uint64 {
	h *= 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}
