package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// search is what the depth-first protocols share.
type search struct {
	task.Visitor
	// unvisited may start as the ports of a subnet. Empty at the start means all ports.
	unvisited model.Ports
	entry     model.Port // NoPort at the initiator
	next      model.Port // where the token went last
	count     task.Visit // of the visits, when the token was last here
}

// idle reports whether the token has yet to come.
func idle(x *model.Node) bool { return x.Status() == model.Asleep || x.Status() == available }

// strike notes that the neighbour on a port, if any, has been visited.
func (s *search) strike(x *model.Node, p model.Port) {
	if x.Status() == model.Asleep {
		if s.unvisited.Empty() {
			s.unvisited = x.Ports()
		}
		x.Become(available)
	}
	s.unvisited = s.unvisited.Without(p)
}

// enter takes the token for the first time.
func (s *search) enter(x *model.Node, entry model.Port, t token) {
	s.strike(x, entry)
	s.entry, s.Visit, s.count = entry, t.count+1, t.count+1
	x.Become(reached)
}

// visit is the book's procedure VISIT: the token goes forward if it can, or else back.
func (s *search) visit(x *model.Node) {
	if s.next = s.unvisited.First(); s.next != model.NoPort {
		s.unvisited = s.unvisited.Without(s.next)
		x.Send(s.next, token{s.count})
		return
	}
	if s.entry != model.NoPort {
		x.Send(s.entry, returning{s.count})
	}
	x.Halt(done)
}

// resume takes the token back from a child.
func (s *search) resume(x *model.Node, r returning) {
	s.count = r.count
	s.visit(x)
}
