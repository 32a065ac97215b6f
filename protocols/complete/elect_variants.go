package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var electVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a sleeping entity has no rule for Terminate, so one that nobody attacked sleeps for ever",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.1, Fig. 3.43",
		Repair: "Let a sleeping entity become a follower on Terminate.",
	},
	Rules: model.Define(func(in task.None) *soundSleeper { return &soundSleeper{*newElect(in)} }).Rules(),
}, {
	Name:  "closed-ports",
	Flaw:  "Terminate waits for ever behind the ports that a captured entity has closed, if its owner has become a follower and does not answer",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.1, Fig. 3.45",
		Repair: "Let a captured entity that awaits its owner's answer still read Terminate.",
	},
	Rules: model.Define(func(in task.None) *closesPorts { return &closesPorts{*newElect(in)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.Witness = &properties.Example{Graph: "complete:5", Initiators: "0,1,3"} },
}, {
	Name:  "swapped-warning",
	Flaw:  "Warning is sent as (id, stage) and read as (stage, id), which can leave no leader",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.1, Figs. 3.44 and 3.45",
		Repair: "Send the stage and then the id in Warning.",
		Doubt:  "The fields are here matched by position; matched by name they are right.",
	},
	Rules: model.Define(func(in task.None) *swapsWarning { return &swapsWarning{*newElect(in)} }).Rules(),
}, {
	Name:  "as-in-prose",
	Flaw:  "a passive target, and a passive or captured owner, yield whatever the stage, so more than n/i entities can reach stage i",
	Fails: string(properties.Value("stage")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.1, rules 3 and 4(b)",
		Repair: "Let passive and captured entities compare stages before they yield, as in Figs. 3.44 and 3.45.",
	},
	Rules: model.Define(func(in task.None) *alwaysYields { return &alwaysYields{*newElect(in)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.Witness = &properties.Example{Graph: "complete:5", Initiators: "0,1,2"} },
}, {
	Name:  "printed-bound",
	Flaw:  "the bound 2.76 n log n - 1.76n + 1 drops Euler's constant from a harmonic number",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.1, (3.37)",
		Repair: "Keep the bound 4nH(floor(n/2)) + n + 1 that precedes (3.37).",
	},
	Edit: boundOnly("<= 276/100*n*log2(n) - 176/100*n + 1"),
}, {
	Name:  "half-is-enough",
	Flaw:  "a candidate is leader at stage n/2",
	Fails: properties.OneLeader,
	Rules: model.Define(func(in task.None) *winsWithHalf { return &winsWithHalf{*newElect(in)} }).Rules(),
	Edit:  unbounded,
}, {
	Name:  "no-warning",
	Flaw:  "a captured entity yields without asking its owner",
	Fails: properties.OneLeader,
	Rules: model.Define(func(in task.None) *neverWarns { return &neverWarns{*newElect(in)} }).Rules(),
	Edit:  unbounded,
}}

// unbounded drops the bounds, which would fail before there are two leaders.
func unbounded(s *properties.Spec) { s.Bounds = nil }

// boundOnly replaces a claim's bounds by one on its messages.
func boundOnly(is string) func(*properties.Spec) {
	return func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Messages, Is: is}} }
}

type soundSleeper struct{ elect }

func (e *soundSleeper) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() != model.Asleep || m != (terminate{}) {
		e.elect.Receiving(x, sender, m)
	}
}

type closesPorts struct{ elect }

func (e *closesPorts) Receiving(x *model.Node, sender model.Port, m model.Message) {
	e.elect.Receiving(x, sender, m)
	for p := range x.Ports().All() {
		if e.attack != model.NoPort && p != e.owner {
			x.Close(p)
		} else {
			x.Open(p)
		}
	}
}

type swapsWarning struct{ elect }

func (e *swapsWarning) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if w, ok := m.(warning); ok {
		m = warning{stage: w.id, id: w.stage}
	}
	e.elect.Receiving(x, sender, m)
}

type alwaysYields struct{ elect }

func (e *alwaysYields) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == passive {
		e.stage = 0
	}
	if w, ok := m.(warning); ok && x.Status() == captured {
		x.Send(sender, yes{w.stage})
		return
	}
	e.elect.Receiving(x, sender, m)
}

type winsWithHalf struct{ elect }

func (e *winsWithHalf) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if m == (accept{}) && x.Status() == candidate && 2*(e.stage+1) == x.Degree()+1 {
		e.win(x)
		return
	}
	e.elect.Receiving(x, sender, m)
}

type neverWarns struct{ elect }

func (e *neverWarns) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if c, ok := m.(capture); ok && x.Status() == captured && c.stage >= e.ownerStage {
		e.surrender(x, sender, c.stage)
		return
	}
	e.elect.Receiving(x, sender, m)
}
