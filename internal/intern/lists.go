package intern

import (
	"math/bits"
	"slices"
)

// Lists numbers lists of numbers 1, 2, 3 and so on, in order of first sight.
// The empty list is 0. The zero value is ready.
type Lists struct {
	Reserve Reserve
	data    []int32
	ends    []int    // list i is data[ends[i]:ends[i+1]]
	slots   []uint64 // the high half of the hash, then the id
	shift   uint8
}

// Len is the highest id so far.
func (l *Lists) Len() int { return max(len(l.ends)-2, 0) }

// Get returns a list. It stays valid for ever, and must not be changed.
func (l *Lists) Get(id int32) []int32 {
	if id == 0 {
		return nil
	}
	from, to := l.ends[id], l.ends[id+1]
	return l.data[from:to:to]
}

// ID returns the number of a list, which it copies if it is new.
func (l *Lists) ID(list ...int32) int32 {
	if len(list) == 0 {
		return 0
	}
	if len(l.ends)*8 >= len(l.slots)*5 {
		l.grow()
	}
	h := uint64(len(list))
	for i := 1; i < len(list); i += 2 {
		h = (bits.RotateLeft64(h, 29) ^ uint64(uint32(list[i-1])) ^ uint64(list[i])<<32) * 0x9e3779b97f4a7c15
	}
	h = Mix(h+uint64(list[len(list)-1])) >> 32
	i := int(h << 32 >> (l.shift & 63))
	for ; l.slots[i] != 0; i = (i + 1) & (len(l.slots) - 1) {
		if slot := l.slots[i]; slot>>32 == h && slices.Equal(l.Get(int32(slot)), list) {
			return int32(slot)
		}
	}
	l.ends = Grow(l.Reserve, l.ends, 1)
	l.data = append(Grow(l.Reserve, l.data, len(list)), list...)
	l.ends = append(l.ends, len(l.data))
	l.slots[i] = h<<32 | uint64(l.Len())
	return int32(l.Len())
}

// Add is ID, and also reports whether the list is new.
func (l *Lists) Add(list ...int32) (id int32, added bool) {
	known := l.Len()
	id = l.ID(list...)
	return id, int(id) > known
}

func (l *Lists) grow() {
	if l.ends == nil {
		l.ends = make([]int, 2, 32)
	}
	old := l.slots
	l.slots = Make[uint64](l.Reserve, nextSize(len(old)))
	l.shift = uint8(64 - bits.TrailingZeros(uint(len(l.slots))))
	for _, slot := range old {
		if slot != 0 {
			i := int(slot >> (l.shift & 63))
			for l.slots[i] != 0 {
				i = (i + 1) & (len(l.slots) - 1)
			}
			l.slots[i] = slot
		}
	}
}
