package intern

import (
	"math"
	"math/bits"
	"slices"
)

// Lists numbers lists of numbers 1, 2, 3 and so on, in order of first sight.
// The empty list is 0. The zero value is ready.
type Lists struct {
	Reserve Reserve
	pages   [][]int32 // they grow in size, and never move
	free    int       // the offset of the unused part of the last page
	spans   []span    // by id
	slots   []uint64  // the high half of the hash, then the id
	shift   uint8
}

// A span has a list's page and offset in one word, then its length.
type span struct{ at, length uint32 }

const (
	offsetBits = 22
	maxPage    = 1 << offsetBits // only a longer list gets a larger page
)

// Len is the highest id so far.
func (l *Lists) Len() int { return max(len(l.spans)-1, 0) }

// Get returns a list. It stays valid for ever, and must not be changed.
func (l *Lists) Get(id int32) []int32 {
	if id == 0 {
		return nil
	}
	s := l.spans[id]
	from := s.at % maxPage
	return l.pages[s.at/maxPage][from : from+s.length : from+s.length]
}

// ID returns the number of a list, which it copies if it is new.
func (l *Lists) ID(list ...int32) int32 {
	if len(list) == 0 {
		return 0
	}
	if len(l.spans)*8 >= len(l.slots)*5 {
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
	l.spans = Grow(l.Reserve, l.spans, 1)
	l.spans = append(l.spans, l.store(list))
	l.slots[i] = h<<32 | uint64(l.Len())
	return int32(l.Len())
}

func (l *Lists) store(list []int32) span {
	if last := l.pages[len(l.pages)-1]; l.free+len(list) > min(len(last), maxPage) {
		if len(l.pages) == 1<<(32-offsetBits) && l.Reserve != nil {
			l.Reserve(math.MaxInt) // a span cannot name another page
		}
		l.pages, l.free = append(l.pages, Make[int32](l.Reserve, max(min(2*len(last), maxPage), len(list)))), 0
	}
	page := len(l.pages) - 1
	if page >= 1<<(32-offsetBits) {
		panic("intern: more than 16 GiB of lists")
	}
	s := span{uint32(page*maxPage + l.free), uint32(len(list))}
	l.free += copy(l.pages[page][l.free:], list)
	return s
}

// Add is ID, and also reports whether the list is new.
func (l *Lists) Add(list ...int32) (id int32, added bool) {
	known := l.Len()
	id = l.ID(list...)
	return id, int(id) > known
}

func (l *Lists) grow() {
	if l.spans == nil {
		l.spans, l.pages = make([]span, 1, 32), [][]int32{make([]int32, 64)}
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
