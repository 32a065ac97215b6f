package universal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var megaMergerVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a report that overtakes its sender's Let-us-Merge is used up in the old level",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *printedDistrict { return &printedDistrict{*newDistrict(in)} }).Rules(),
}, {
	Name:  "printed-useless",
	Flaw:  "Property 3.8.10 counts no useless message on a link of the tree",
	Fails: string(properties.Value("useless")),
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Value("useless"), Is: "= 2*(m - n + 1)"}}
	},
}, {
	Name:  "hasty-external",
	Flaw:  "a district of a lower level replies External, although the asking city may be absorbing it",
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
	Edit:  func(s *properties.Spec) { s.Weights = properties.PositiveWeights },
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
