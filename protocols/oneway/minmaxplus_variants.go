package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var deafCandidatesVariant = properties.Variant{
	Name:  "candidates-ignore-notify",
	Flaw:  "as in MinMax, a candidate has no rule for Notify, but here one can still be waiting when the leader emerges",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, MinMax+ and Fig. 3.29",
		Repair: "Let a candidate relay Notify and become a follower.",
		Doubt:  "The text prints no rules for MinMax+, and does not say how it ends.",
	},
	Rules: protocol[deafCandidates]().Rules(),
}

var costlyPlusVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "by rules III and V an overtaken candidate only forwards the envelope, even if it could promote it, which loses the saving of the odd stages",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, rules III and V of MinMax+",
		Repair: "Let a candidate that a later stage defeats treat that same envelope as any defeated entity would.",
		Doubt:  "The rules say \"becomes defeated and forwards the message\", which is here read literally.",
	},
	Rules: protocol[printedPlus]().Rules(),
	Edit:  onlyPlusBounds,
}, {
	Name:  "no-witnesses",
	Flaw:  "rule IV is missing, so the odd stages save nothing",
	Fails: string(properties.Messages),
	Rules: protocol[noWitnesses]().Rules(),
	Edit:  onlyPlusBounds,
}, {
	Name:  "printed-distance",
	Flaw:  "with the Fibonacci numbers of §3.3.6 an envelope may go 5, 13, ... hops, and two stages cost more than (4 - √5)n",
	Fails: string(properties.Value(secondPair.Name)),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, before (3.27)",
		Repair: "Number the Fibonacci numbers of MinMax+ so that F(1) = F(2) = 1.",
	},
	Rules: protocol[printedNumbering]().Rules(),
	Edit: func(s *properties.Spec) {
		onlyBound(s, secondPair, "<= (4 - sqrt(5))*n")
		s.Witness = &properties.Example{Graph: "ring:9", IDs: "1,2,3,4,5,7,8,6,9", Initiators: "all"}
	},
}, {
	Name:  "printed-property",
	Flaw:  "with the Fibonacci numbers of §3.3.6, Property 3.3.1 says that no envelope of stage 2 is discarded after one hop, but one can be",
	Fails: string(properties.Value(shortLived.Name)),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, Property 3.3.1",
		Repair: "Number the Fibonacci numbers of MinMax+ so that F(1) = F(2) = 1.",
	},
	Rules: protocol[printedNumbering]().Rules(),
	Edit:  func(s *properties.Spec) { onlyBound(s, shortLived, "= 0") },
}}

var (
	secondPair = properties.Sum("pair", "the messages of stages 3 and 4")
	shortLived = properties.Sum("short", "the envelopes discarded in an even stage i after fewer than Fib(i+1) hops")
)

func onlyPlusBounds(s *properties.Spec) { s.Bounds = plusBounds }

func onlyBound(s *properties.Spec, v properties.Variable, is string) {
	s.Variables, s.Bounds = []properties.Variable{v}, []properties.Bound{{Of: properties.Value(v.Name), Is: is}}
}

type deafCandidates struct{ minMaxPlus }

func (p *deafCandidates) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() != candidate || m != (notify{}) {
		p.minMaxPlus.Receiving(x, sender, m)
	}
}

type printedPlus struct{ minMaxPlus }

func (p *printedPlus) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if e, _ := m.(envelope); p.early(x, m) && e.value != p.value {
		p.relay(x, m)
	} else {
		p.minMaxPlus.Receiving(x, sender, m)
	}
}

type noWitnesses struct{ minMaxPlus }

func (p *noWitnesses) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if e, _ := m.(envelope); x.Status() == defeated || p.early(x, m) && e.value != p.value {
		p.lose(x)
	}
	p.minMaxPlus.Receiving(x, sender, m)
}

// printedNumbering reads F(i) as fib(i+1), and counts what the analysis speaks of.
type printedNumbering struct{ minMaxPlus }

func (p *printedNumbering) Receiving(x *model.Node, sender model.Port, m model.Message) {
	e, electing := m.(envelope)
	if e.stage == 3 || e.stage == 4 {
		x.Count(secondPair.Name)
	}
	stops := x.Status() == candidate && (e.stage == p.stage || e.value == p.value)
	if electing && !odd(e.stage) && !stops && e.passed+1 < fib(e.stage+3) {
		e.passed++
		p.relay(x, e)
		return
	}
	p.minMaxPlus.Receiving(x, sender, m)
	if stops && !odd(e.stage) && x.Status() == defeated && e.passed+1 < fib(e.stage+1) {
		x.Count(shortLived.Name)
	}
}
