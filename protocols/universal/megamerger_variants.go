package universal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var megaMergerVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "without FIFO links, a report that overtakes its sender's Let-us-Merge is used up in the old level",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.1",
		Repair: "Let a report carry its level and wait until the receiver has reached it, or require FIFO links.",
		Doubt:  "The text gives no message formats, and a report is here taken to count in whatever level it arrives.",
	},
	Rules: model.Define(func(in task.None) *printedDistrict { return &printedDistrict{*newDistrict(in)} }).Rules(),
}, {
	Name:  "printed-useless",
	Flaw:  "Property 3.8.10 counts no useless message on a link of the tree, but a postponed Outside? can be answered Internal on one",
	Fails: string(properties.Value("useless")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.2, Property 3.8.10",
		Repair: "The useless messages number from 2(m-n+1) to 2m.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Value("useless"), Is: "= 2*(m - n + 1)"}}
	},
}, {
	Name:  "hasty-external",
	Flaw:  "a district of a lower level replies External instead of waiting, so the asking city can send it a request that is suspended for ever",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *hastyExternal { return &hastyExternal{*newDistrict(in)} }).Rules(),
}, {
	Name:  "absorbs-equals",
	Flaw:  "a request from the same level on another link is absorbed, and the entry point awaits a report for a level that the absorbed city has already searched",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *absorbsEquals { return &absorbsEquals{*newDistrict(in)} }).Rules(),
}, {
	Name:  "equal-weights",
	Flaw:  "links of equal weight allow a cycle of suspended requests (Property 3.8.4)",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *breaksTiesFreely { return &breaksTiesFreely{*newDistrict(in)} }).Rules(),
	Edit: func(s *properties.Spec) {
		s.Weights, s.ProveUpTo = properties.PositiveWeights, 3
		s.Witness = &properties.Example{Graph: "edges:0-1:1,0-2:1,1-2:1", Initiators: "0"}
	},
}}

type printedDistrict struct{ district }

func (d *printedDistrict) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if r, ok := m.(report); ok {
		r.level = d.city.level
		m = r
	}
	d.district.Receiving(x, sender, m)
}

// hastyExternal drops the request that a false External sends back into the city.
type hastyExternal struct{ district }

func (d *hastyExternal) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if o, ok := m.(outside); ok {
		o.from.level = 0
		m = o
	}
	if m != (request{}) || d.toward != model.NoPort {
		d.district.Receiving(x, sender, m)
	}
}

type absorbsEquals struct{ district }

func (d *absorbsEquals) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if l, ok := m.(letUsMerge); ok && l.level == d.city.level && sender != d.asked && sender != d.toward {
		d.absorb(x, sender)
		return
	}
	d.district.Receiving(x, sender, m)
}

// breaksTiesFreely begins with any of its shortest links, whatever the order of its ports.
type breaksTiesFreely struct{ district }

func (d *breaksTiesFreely) Spontaneously(x *model.Node) {
	var shortest []model.Port
	for p := range x.Ports().All() {
		if len(shortest) == 0 || x.Weight(p) < x.Weight(shortest[0]) {
			shortest = []model.Port{p}
		} else if x.Weight(p) == x.Weight(shortest[0]) {
			shortest = append(shortest, p)
		}
	}
	d.city, d.asked = city{0, x.ID()}, shortest[x.Choose(len(shortest))]
	x.Send(d.asked, outside{d.city})
	x.Become(searching)
}

func (d *breaksTiesFreely) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		d.Spontaneously(x)
	}
	d.district.Receiving(x, sender, m)
}
