package checker

import "slices"

import "github.com/everyway-go/everyway/internal/intern"

// A future is everything that can still be sent to one entity: for each port,
// a trie of the possible sequences of deliveries. It is an interned list of
// (port, trie) pairs, in port order and without empty tries. 0 is nothing.
type future = int32

// A trie is an interned list of (event, trie) pairs in event order. It stands
// for a set of sequences with all their prefixes. 0 has only the empty one.
type trie = int32

// futures does the arithmetic of futures and tries, memoised. Both are maps
// whose values are tries, so one union serves both.
type futures struct {
	site                    *site
	lists                   intern.Lists
	unions, prepends, draws intern.Memo
	stack                   []int32
}

func (f *futures) union(a, b int32) int32 {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	a, b = min(a, b), max(a, b)
	if u, ok := f.unions.Get(a, b); ok {
		return u
	}
	base := len(f.stack)
	x, y := f.lists.Get(a), f.lists.Get(b)
	f.site.work += int64(2 + len(x)/4)
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] < y[0]:
			f.stack, x = append(f.stack, x[0], x[1]), x[2:]
		case x[0] > y[0]:
			f.stack, y = append(f.stack, y[0], y[1]), y[2:]
		default:
			child := f.union(x[1], y[1])
			f.stack, x, y = append(f.stack, x[0], child), x[2:], y[2:]
		}
	}
	f.stack = append(append(f.stack, x...), y...)
	return f.unions.Put(a, b, f.pop(base))
}

func (f *futures) pop(base int) int32 {
	id := f.lists.ID(f.stack[base:]...)
	f.stack = f.stack[:base]
	return id
}

// on is the trie of a port, and the index where its pair is or would be.
func (f *futures) on(in future, port int32) (trie, int) {
	pairs := f.lists.Get(in)
	i := 0
	for i < len(pairs) && pairs[i] < port {
		i += 2
	}
	if i < len(pairs) && pairs[i] == port {
		return pairs[i+1], i
	}
	return 0, i
}

// with replaces the trie of a port.
func (f *futures) with(in future, port int32, t trie) future {
	old, i := f.on(in, port)
	base, pairs := len(f.stack), f.lists.Get(in)
	f.site.work += int64(2 + len(pairs)/4)
	if f.stack = append(f.stack, pairs[:i]...); t != 0 {
		f.stack = append(f.stack, port, t)
	}
	f.stack = append(f.stack, pairs[i+2*int(bit(old != 0)):]...)
	return f.pop(base)
}

// prepend puts a delivery before all that can arrive on its port.
func (f *futures) prepend(event int32, in future) future {
	if out, ok := f.prepends.Get(event, in); ok {
		return out
	}
	port := f.site.events[event].port
	t, _ := f.on(in, port)
	return f.prepends.Put(event, in, f.with(in, port, f.lists.ID(event, t)))
}

// prependAll puts deliveries, in their order, before a future.
func (f *futures) prependAll(events []int32, in future) future {
	for _, event := range slices.Backward(events) {
		in = f.prepend(event, in)
	}
	return in
}

// heads pairs each message that a link can deliver next with what may follow
// it. On an unordered link that is any message of any sequence.
func (f *futures) heads(t trie) []int32 {
	if f.site.in.FIFO || t == 0 {
		return f.lists.Get(t)
	}
	drawn, ok := f.draws.Get(t, 0)
	if !ok {
		drawn = t
		for pairs := f.lists.Get(t); len(pairs) > 0; pairs = pairs[2:] {
			for later := f.heads(pairs[1]); len(later) > 0; later = later[2:] {
				f.site.spend(2)
				drawn = f.union(drawn, f.lists.ID(later[0], f.lists.ID(pairs[0], later[1])))
			}
		}
		f.draws.Put(t, 0, drawn)
	}
	return f.lists.Get(drawn)
}
