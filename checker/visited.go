package checker

import (
	"math/bits"

	"github.com/everyway-go/everyway/internal/intern"
)

// visited is the set of configurations that plain search has met: an
// open-addressed table over rows of packed cell numbers. A row is width words
// and then its mark. Rows are compared whole, so no verdict rests on a hash.
type visited struct {
	reserve  intern.Reserve
	width    int
	pageBits uint8
	pages    [][]uint32
	count    uint32
	// A slot has a row's number plus one in the bits of mask, and more bits of
	// its hash in the others.
	slots []uint32
	mask  uint32
}

func newVisited(width int, reserve intern.Reserve) *visited {
	pageBits := uint8(max(21-bits.Len(uint(width)), 1))
	return &visited{reserve: reserve, width: width, pageBits: pageBits, pages: [][]uint32{nil}, slots: make([]uint32, 64), mask: 63}
}

func hashRow(words []uint32) (h uint64) {
	for _, w := range words {
		h = (bits.RotateLeft64(h, 32) ^ uint64(w)) * 0x9e3779b97f4a7c15
	}
	return (h ^ h>>29) * 0xd6e8feb86659fd93
}

// row gives the words and the mark of a row.
func (v *visited) row(i uint32) []uint32 {
	at := int(i&(1<<(v.pageBits&31)-1)) * (v.width + 1)
	return v.pages[i>>(v.pageBits&31)][at : at+v.width+1]
}

func (v *visited) mark(i uint32) *uint32 { return &v.row(i)[v.width] }

func (v *visited) home(hash uint64) uint32 { return uint32(hash>>32) & v.mask }

// find returns the row equal to words and its number, or nil and a free slot.
func (v *visited) find(words []uint32, hash uint64) ([]uint32, uint32) {
	tag := uint32(hash>>8) &^ v.mask
probing:
	for i := v.home(hash); ; i = (i + 1) & v.mask {
		slot := v.slots[i]
		if slot == 0 {
			return nil, i
		}
		if slot&^v.mask == tag {
			row := v.row(slot&v.mask - 1)
			for k, w := range words {
				if row[k] != w {
					continue probing
				}
			}
			return row, slot&v.mask - 1
		}
	}
}

// add stores a row in the free slot that find gave, and returns its number.
func (v *visited) add(words []uint32, hash uint64, slot, mark uint32) uint32 {
	if int(v.count>>v.pageBits) == len(v.pages) {
		v.pages = append(v.pages, intern.Make[uint32](v.reserve, (v.width+1)<<v.pageBits)[:0])
	}
	page := &v.pages[len(v.pages)-1]
	if len(*page) == cap(*page) || cap(*page)-len(*page) <= v.width {
		grown := intern.Make[uint32](v.reserve, (v.width+1)*min(16+8*int(v.count), 1<<v.pageBits))
		*page = grown[:copy(grown, *page)]
	}
	*page = append(append(*page, words...), mark)
	v.count++
	v.slots[slot] = uint32(hash>>8)&^v.mask | v.count
	if uint64(v.count)*8 > uint64(len(v.slots))*5 {
		v.grow()
	}
	return v.count - 1
}

func (v *visited) grow() {
	size := 2 * len(v.slots)
	if size <= 1<<22 {
		size *= 2
	}
	if size > 1<<31 {
		panic(halt{limit: "the limit of 1.3 billion configurations was reached"})
	}
	v.slots, v.mask = intern.Make[uint32](v.reserve, size), uint32(size-1)
	for r := range v.count {
		hash := hashRow(v.row(r)[:v.width])
		i := v.home(hash)
		for v.slots[i] != 0 {
			i = (i + 1) & v.mask
		}
		v.slots[i] = uint32(hash>>8)&^v.mask | (r + 1)
	}
}
