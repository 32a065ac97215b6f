package model

import (
	"iter"
	"math/bits"
	"strconv"
	"strings"
)

// A Port is an entity's local name for one of its links: 0 to Degree()-1.
type Port int

// NoPort stands for no port at all, such as the parent of a root.
const NoPort Port = -1

// Ports is an immutable set of ports. The zero value is the empty set, and ==
// compares two sets.
type Ports struct {
	low  uint64 // ports 0 to 63
	high string // eight ports a byte, with no zero byte at the end
}

// PortsOf returns the set of the given ports.
func PortsOf(ports ...Port) Ports {
	var s Ports
	var high []byte
	for _, p := range ports {
		if p < 64 {
			s = s.With(p)
			continue
		}
		for len(high) <= int(p-64)/8 {
			high = append(high, 0)
		}
		high[(p-64)/8] |= 1 << (p % 8)
	}
	s.high = string(high)
	return s
}

// Has reports whether p is in the set.
func (s Ports) Has(p Port) bool {
	if p < 64 {
		return p >= 0 && s.low>>uint(p)&1 != 0
	}
	return int(p-64)/8 < len(s.high) && s.high[(p-64)/8]>>(p%8)&1 != 0
}

// With returns the set plus p. NoPort adds nothing.
func (s Ports) With(p Port) Ports {
	if p < 0 || s.Has(p) {
		return s
	}
	return s.flip(p)
}

// Without returns the set minus p.
func (s Ports) Without(p Port) Ports {
	if !s.Has(p) {
		return s
	}
	return s.flip(p)
}

func (s Ports) flip(p Port) Ports {
	if p < 64 {
		s.low ^= 1 << uint(p)
		return s
	}
	high := make([]byte, max(len(s.high), int(p-64)/8+1))
	copy(high, s.high)
	high[(p-64)/8] ^= 1 << (p % 8)
	s.high = strings.TrimRight(string(high), "\x00")
	return s
}

// Minus returns the ports of s that are not in other.
func (s Ports) Minus(other Ports) Ports {
	high := []byte(s.high)
	for i := range min(len(high), len(other.high)) {
		high[i] &^= other.high[i]
	}
	return Ports{s.low &^ other.low, strings.TrimRight(string(high), "\x00")}
}

// Len is the number of ports in the set.
func (s Ports) Len() int {
	n := bits.OnesCount64(s.low)
	for i := range len(s.high) {
		n += bits.OnesCount8(s.high[i])
	}
	return n
}

// Empty reports whether the set has no port.
func (s Ports) Empty() bool { return s.low == 0 && s.high == "" }

// First is the lowest port of the set, or NoPort: the book's "pick an element".
func (s Ports) First() Port {
	for p := range s.All() {
		return p
	}
	return NoPort
}

// All yields the ports in ascending order.
func (s Ports) All() iter.Seq[Port] {
	return func(yield func(Port) bool) {
		for word := s.low; word != 0; word &= word - 1 {
			if !yield(Port(bits.TrailingZeros64(word))) {
				return
			}
		}
		for i := range len(s.high) {
			for b := s.high[i]; b != 0; b &= b - 1 {
				if !yield(Port(64 + 8*i + bits.TrailingZeros8(b))) {
					return
				}
			}
		}
	}
}

func (s Ports) String() string {
	var names []string
	for p := range s.All() {
		names = append(names, strconv.Itoa(int(p)))
	}
	return "{" + strings.Join(names, ",") + "}"
}
