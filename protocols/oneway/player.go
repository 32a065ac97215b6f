package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

const (
	candidate model.Status = "candidate"
	defeated  model.Status = "defeated"
)

type (
	envelope struct {
		value, stage int
		passed       int // the defeated entities passed, in an even stage of MinMax+
	}
	notify struct{}
)

// A player is what all these protocols share. Only initiators compete, and a
// candidate plays for a value that need not be its id.
type player struct {
	task.Elector
	value, stage int // of the last envelope that it originated
}

func (p *player) Spontaneously(x *model.Node) { p.originate(x, x.ID(), 1) }

func (p *player) originate(x *model.Node, value, stage int) {
	p.value, p.stage = value, stage
	x.Send(x.Right(), envelope{value: value, stage: stage})
	x.Become(candidate)
}

func (p *player) lose(x *model.Node) {
	*p = player{}
	x.Become(defeated)
}

func (p *player) win(x *model.Node) {
	x.Record(lastValue.Name, p.value%recordable)
	x.Send(x.Right(), notify{})
	x.Halt(task.Leader)
}

func (p *player) relay(x *model.Node, m model.Message) {
	x.Send(x.Right(), m)
	if p.lose(x); m == (notify{}) {
		x.Halt(task.Follower)
	}
}

// rival returns m if it is another's envelope at a candidate. It deals with
// every other case, as Figs. 3.26 and 3.29 do.
func (p *player) rival(x *model.Node, m model.Message) (e envelope, ok bool) {
	switch e, ok = m.(envelope); {
	case x.Status() != candidate:
		p.relay(x, m)
	case ok && e.value == p.value:
		p.win(x)
	default:
		return e, ok
	}
	return e, false
}

// early reports whether m is an envelope of a stage that a candidate has yet to reach.
func (p *player) early(x *model.Node, m model.Message) bool {
	e, ok := m.(envelope)
	return ok && x.Status() == candidate && e.stage > p.stage
}

func odd(stage int) bool { return stage%2 == 1 }
