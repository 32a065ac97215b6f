package checker

import (
	"slices"

	"github.com/everyway-go/everyway/model"
)

// where is a configuration in which a firing can happen.
func (y *symbolic) where(f firing) []int32 {
	_, vector := y.best(y.root, func(level int, value int32) int32 {
		here := y.levels[level]
		if here.port < 0 {
			return bit(value == f.from)
		}
		return bit(here.node == f.node && slices.Contains(y.eventSets.Get(y.next(value)), f.event))
	})
	return vector
}

// A retracer walks back from a configuration through reachable predecessors.
// Tallies fall on the way, so it ends at the initial configuration.
type retracer struct {
	*symbolic
	vector  []int32
	path    []node // the node of the vector at each level
	into    [][]int32
	changed [][2]int32 // levels with their old values
}

// retrace gives an execution that leads to a configuration of the diagram.
func (y *symbolic) retrace(vector []int32) (events []model.Event) {
	r := retracer{symbolic: y, vector: slices.Clone(vector), path: []node{y.root}, into: make([][]int32, len(y.stations))}
	for _, value := range vector {
		r.path = append(r.path, y.child(r.path[len(r.path)-1], value))
	}
	for id, f := range y.firings {
		if f.to >= 0 {
			r.into[f.to] = append(r.into[f.to], int32(id))
		}
	}
	for moved := true; moved; {
		moved = false
		pending := slices.Clone(y.levelOf)
		for len(pending) > 0 {
			level := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, id := range r.into[r.vector[level]] {
				if f := y.firings[id]; r.undo(f) {
					events, moved, pending = append(events, y.event(int(f.node), f.event, f.outcome)), true, append(pending, level)
					if f.event > alarm {
						pending = append(pending, y.levelOf[y.in.Neighbour(int(f.node), model.Port(y.events[f.event].port))])
					}
					break
				}
			}
		}
	}
	slices.Reverse(events)
	return events
}

// undo takes a firing back, if what was there before it is reachable.
func (r *retracer) undo(f firing) bool {
	r.spend(4)
	top := r.levelOf[f.node]
	r.changed = append(r.changed[:0], [2]int32{top, r.vector[top]})
	r.vector[top] = f.from
	bottom, ok := top, true
	for _, o := range slices.Backward(r.opsOf(f.node, f.event, f.outcome)) {
		queue, event := slices.Clone(r.queues.Get(r.vector[o.level])), o.code/2
		switch i := len(queue) - 1; {
		case o.code%2 == 1:
			if queue = slices.Insert(queue, 0, event); !r.in.FIFO {
				slices.Sort(queue)
			}
		case !r.in.FIFO && slices.Contains(queue, event):
			i = slices.Index(queue, event)
			fallthrough
		case i >= 0 && queue[i] == event:
			queue = slices.Delete(queue, i, i+1)
		default:
			ok = false
		}
		r.changed, bottom = append(r.changed, [2]int32{o.level, r.vector[o.level]}), max(bottom, o.level)
		r.vector[o.level] = r.queues.ID(queue...)
	}
	if ok && r.follow(top, bottom) {
		return true
	}
	for _, c := range slices.Backward(r.changed) {
		r.vector[c[0]] = c[1]
	}
	return false
}

// follow reports whether the vector, changed only between two levels, is still
// in the diagram. If so it brings the path up to date.
func (r *retracer) follow(top, bottom int32) bool {
	var path []node
	for level, at := top, r.path[top]; level <= bottom || at != r.path[level]; level++ {
		if at = r.child(at, r.vector[level]); at == 0 {
			return false
		}
		path = append(path, at)
	}
	copy(r.path[top+1:], path)
	return true
}
