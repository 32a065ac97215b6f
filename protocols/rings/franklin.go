package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

const (
	active  model.Status = "active"
	passive model.Status = "passive"
)

type franklin struct {
	announcer
	first int        // the id on this round's first token, or 0
	side  model.Port // where that token came from
}

type token struct{ id int }

func (f *franklin) Spontaneously(x *model.Node) {
	x.SendAll(token{x.ID()})
	x.Become(active)
}

func (f *franklin) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		f.Spontaneously(x)
	}
	switch t, isToken := m.(token); {
	case !isToken:
		f.follow(x, sender, m.(elected))
	case x.Status() != active:
		x.Send(x.Other(sender), m)
	case f.first == 0:
		f.first, f.side = t.id, sender
	case sender == f.side:
		x.Hold()
	default:
		f.endRound(x, max(f.first, t.id))
	}
}

func (f *franklin) endRound(x *model.Node, rival int) {
	f.first, f.side = 0, 0
	switch {
	case rival == x.ID():
		f.win(x)
	case rival > x.ID():
		x.Become(passive)
	default:
		x.SendAll(token{x.ID()})
	}
}

// Franklin keeps, round by round, the active entities that beat both neighbours.
var Franklin = properties.ElectMax.SolvedBy(model.Define(func(task.None) *franklin { return new(franklin) }), properties.Spec{
	Name:         "franklin",
	Source:       "De Turck §3.2",
	Restrictions: properties.Restrictions{Topology: properties.Ring, FIFO: true, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*n*rounds + n"},
		{Of: properties.Messages, Is: "<= 2*n*floor(log2(n)) + 3*n"},
		{Of: properties.Value("rounds"), Is: ">= 2"},
		{Of: properties.Value("rounds"), Is: "<= floor(log2(n)) + 1"},
	},
	Variables: []properties.Variable{properties.OfInstance("rounds", "the number of rounds, played sequentially", franklinRounds)},
	Worst:     cyclic.Mirrored(cyclic.Halving),
	ProveUpTo: 5,
	Repairs: []string{
		"An entity takes one token from each side in a round, and holds back one that comes early.",
		"The coordinator sends its id once round the ring. The text leaves that out, but its problem needs it.",
	},
}).With(franklinVariants...)

func franklinRounds(in *model.Instance) int {
	return cyclic.CountStages(cyclic.Around(in), func(_, before, own, after int) bool { return own > max(before, after) })
}
