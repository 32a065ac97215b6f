package checker

import (
	"math/big"

	"github.com/everyway-go/everyway/internal/intern"
)

// A node of a multi-way decision diagram stands for a set of vectors, one value
// for each level from its own down. It is an interned list of (value, child)
// pairs in order of value. 0 is the empty set.
type node = int32

// leaf is the node below the last level.
const leaf node = 1

type diagram struct {
	meter  *meter
	nodes  intern.Lists
	unions intern.Chains
	stack  []int32 // the pairs of the nodes being built
}

func (d *diagram) init(m *meter) {
	d.meter, d.nodes.Reserve, d.unions.Reserve = m, m.reserve, m.reserve
	d.nodes.ID(-1)
}

// seal interns the pairs from base up, which are in order, and pops them.
func (d *diagram) seal(base int) node {
	id := d.nodes.ID(d.stack[base:]...)
	d.stack = d.stack[:base]
	return id
}

// sort puts the pairs from base up in order. They nearly are already.
func (d *diagram) sort(base int) {
	pairs := d.stack[base:]
	for i := 2; i < len(pairs); i += 2 {
		value, child, j := pairs[i], pairs[i+1], i
		for ; j > 0 && pairs[j-2] > value; j -= 2 {
			pairs[j], pairs[j+1] = pairs[j-2], pairs[j-1]
		}
		pairs[j], pairs[j+1] = value, child
	}
}

func (d *diagram) union(a, b node) node {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	a, b = max(a, b), min(a, b)
	if u, ok := d.unions.Get(a, b); ok {
		return u
	}
	base, x, y := len(d.stack), d.nodes.Get(a), d.nodes.Get(b)
	d.meter.spend(2 + len(x)/2)
	isA, isB := true, true
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] < y[0]:
			d.stack, x, isB = append(d.stack, x[0], x[1]), x[2:], false
		case x[0] > y[0]:
			d.stack, y, isA = append(d.stack, y[0], y[1]), y[2:], false
		default:
			child := d.union(x[1], y[1])
			isA, isB = isA && child == x[1], isB && child == y[1]
			d.stack, x, y = append(d.stack, x[0], child), x[2:], y[2:]
		}
	}
	switch {
	case isA && len(y) == 0:
		d.stack = d.stack[:base]
		return d.unions.Put(a, b, a)
	case isB && len(x) == 0:
		d.stack = d.stack[:base]
		return d.unions.Put(a, b, b)
	}
	d.stack = append(append(d.stack, x...), y...)
	return d.unions.Put(a, b, d.seal(base))
}

// child follows a value down from a node. It is 0 if the node lacks the value.
func (d *diagram) child(at node, value int32) node {
	for pairs := d.nodes.Get(at); len(pairs) > 0; pairs = pairs[2:] {
		if pairs[0] == value {
			return pairs[1]
		}
	}
	return 0
}

// count is the number of distinct vectors once name has replaced each value.
// It goes down a level at a time, with the number of distinct prefixes that
// lead to each set of suffixes.
func (d *diagram) count(root node, name func(level int, value int32) int32) *big.Int {
	var position []int32 // of a node in its level, plus one
	nodes, below := []node{root}, []node(nil)
	prefixes, next := []*big.Int{big.NewInt(1)}, []*big.Int(nil)
	for level := 0; nodes[0] != leaf; level++ {
		for i, at := range nodes {
			base := len(d.stack)
			for pairs := d.nodes.Get(at); len(pairs) > 0; pairs = pairs[2:] {
				d.stack = append(d.stack, name(level, pairs[0]), pairs[1])
			}
			d.sort(base)
			d.meter.spend(len(d.stack) - base)
			for j, end := base, len(d.stack); j < end; {
				value, child := d.stack[j], node(0)
				for ; j < end && d.stack[j] == value; j += 2 {
					child = d.union(child, d.stack[j+1])
				}
				if int(child) >= len(position) {
					position = intern.Grow(d.meter.reserve, position, d.nodes.Len()+1-len(position))
					position = position[:cap(position)]
				}
				if p := position[child]; p != 0 {
					next[p-1].Add(next[p-1], prefixes[i])
					continue
				}
				if len(below) == len(next) {
					next = append(next, new(big.Int))
				}
				next[len(below)].Set(prefixes[i])
				below = append(below, child)
				position[child] = int32(len(below))
			}
			d.stack = d.stack[:base]
		}
		nodes, below, prefixes, next = below, nodes[:0], next, prefixes
	}
	return prefixes[0]
}

// best gives the highest sum of scores over all vectors, and a vector that has it.
func (d *diagram) best(root node, score func(level int, value int32) int32) (int32, []int32) {
	sums := intern.Make[int32](d.meter.reserve, d.nodes.Len()+1) // plus one
	sums[leaf] = 1
	var walk func(level int, at node) (value int32)
	walk = func(level int, at node) (value int32) {
		highest := int32(0)
		d.meter.spend(1)
		for pairs := d.nodes.Get(at); len(pairs) > 0; pairs = pairs[2:] {
			if sums[pairs[1]] == 0 {
				walk(level+1, pairs[1])
			}
			if sum := sums[pairs[1]] + score(level, pairs[0]); sum > highest {
				highest, value = sum, pairs[0]
			}
		}
		sums[at] = highest
		return value
	}
	var vector []int32
	for at := root; at != leaf; at = d.child(at, vector[len(vector)-1]) {
		vector = append(vector, walk(len(vector), at))
	}
	return sums[root] - 1, vector
}
