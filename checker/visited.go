package checker

import (
	"math/bits"

	"github.com/everyway-go/everyway/internal/intern"
)

// A spot names a configuration exactly, so no verdict rests on a hash. Its
// cells' ranks are packed into words. The last entities, which change fastest
// in a depth-first search, are in tail; the words of the others are interned.
type spot struct {
	tail uint64
	head int32
}

// visited maps the configurations that plain search has met to their marks. It
// has a small open-addressed table for each head. Neighbouring configurations
// then share a few tables that stay in the cache, where one large table would
// miss it at every step.
type visited struct {
	reserve intern.Reserve
	heads   intern.Lists
	groups  []group // by head
	count   int64
	free    [32][][]mark // outgrown tables, by size
	arena   []mark
	carved  int
}

type group struct {
	marks []mark
	used  int32
	shift uint8
}

// A mark is never 0, which stands for a free slot.
type mark struct {
	low, high uint32 // of the tail
	value     uint32
}

func (m *mark) tail() uint64 { return uint64(m.low) | uint64(m.high)<<32 }

func (g *group) find(tail uint64) *mark {
	for i := int(intern.Mix(tail) >> (g.shift & 63)); ; i = (i + 1) & (len(g.marks) - 1) {
		if m := &g.marks[i]; m.tail() == tail || m.value == 0 {
			return m
		}
	}
}

// head interns the words of the first entities.
func (v *visited) head(words []int32) int32 {
	id := v.heads.ID(words...)
	for int(id) >= len(v.groups) {
		v.groups = append(intern.Grow(v.reserve, v.groups, 1), group{marks: v.table(2), shift: 63})
	}
	return id
}

// at gives the mark of a configuration: 0 if it has not been met.
func (v *visited) at(s spot) *uint32 { return &v.groups[s.head].find(s.tail).value }

func (v *visited) add(s spot, value uint32) {
	g := &v.groups[s.head]
	if g.used++; int(g.used)*8 > len(g.marks)*5 {
		old := g.marks
		if len(old) >= 1<<30 {
			panic(halt{limit: "the limit on configurations was reached"})
		}
		g.marks, g.shift = v.table(2*len(old)), g.shift-1
		for _, m := range old {
			if m.value != 0 {
				*g.find(m.tail()) = m
			}
		}
		if class := bits.Len(uint(len(old))); len(old) < maxCarved {
			v.free[class] = append(v.free[class], old)
		}
	}
	*g.find(s.tail) = mark{uint32(s.tail), uint32(s.tail >> 32), value}
	v.count++
}

// Tables smaller than maxCarved are cut from an arena, and reused.
const maxCarved = 1 << 16

func (v *visited) table(size int) (marks []mark) {
	if size >= maxCarved {
		return intern.Make[mark](v.reserve, size)
	}
	if free := &v.free[bits.Len(uint(size))]; len(*free) > 0 {
		marks, *free = (*free)[len(*free)-1], (*free)[:len(*free)-1]
		clear(marks)
		return marks
	}
	if len(v.arena) < size {
		v.arena = intern.Make[mark](v.reserve, min(max(v.carved, 8*size), 16*maxCarved))
		v.carved += len(v.arena)
	}
	marks, v.arena = v.arena[:size:size], v.arena[size:]
	return marks
}
