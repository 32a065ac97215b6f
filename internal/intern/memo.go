package intern

import "math/bits"

// A Memo maps a pair of numbers, the first not negative, to a number. The zero
// value is empty.
type Memo struct {
	Reserve Reserve
	slots   []memoSlot
	shift   uint8
	used    int
}

type memoSlot struct{ a, b, value int32 } // a is stored plus one: 0 marks a free slot

func (m *Memo) home(a, b int32) int {
	return int((uint64(uint32(a))*0x9e3779b97f4a7c15 + uint64(uint32(b))*0xd6e8feb86659fd93) >> (m.shift & 63))
}

// Get looks up a pair.
func (m *Memo) Get(a, b int32) (int32, bool) {
	a++
	for i := m.home(a, b); uint(i) < uint(len(m.slots)); i = (i + 1) & (len(m.slots) - 1) {
		if s := &m.slots[i]; s.a == a && s.b == b {
			return s.value, true
		} else if s.a == 0 {
			break
		}
	}
	return 0, false
}

// Put sets the value of a pair, and returns it.
func (m *Memo) Put(a, b, value int32) int32 {
	if m.used*8 >= len(m.slots)*5 {
		m.grow()
	}
	s := m.slot(a+1, b)
	if s.a == 0 {
		m.used++
	}
	*s = memoSlot{a + 1, b, value}
	return value
}

func (m *Memo) slot(a, b int32) *memoSlot {
	for i := m.home(a, b); ; i = (i + 1) & (len(m.slots) - 1) {
		if s := &m.slots[i]; s.a == 0 || s.a == a && s.b == b {
			return s
		}
	}
}

func (m *Memo) grow() {
	old := m.slots
	m.slots = Make[memoSlot](m.Reserve, nextSize(len(old)))
	m.shift = uint8(64 - bits.TrailingZeros(uint(len(m.slots))))
	for _, s := range old {
		if s.a != 0 {
			*m.slot(s.a, s.b) = s
		}
	}
}

// nextSize grows small tables fast, since most of their cost is in growing.
func nextSize(size int) int {
	if size < 1<<16 {
		return max(4*size, 64)
	}
	return 2 * size
}

// Len is the number of pairs.
func (m *Memo) Len() int { return m.used }
