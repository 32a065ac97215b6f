package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/properties"
)

var electRootVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "without FIFO links, an entity that is still processing drops an Election that has overtaken the saturation message",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.2, Fig. 3.2",
		Repair: "Hold an Election message until its receiver is saturated, or require FIFO links.",
	},
	Rules: model.Define(blank[printedElectRoot]).Rules(),
}, {
	Name:  "printed-signals",
	Flaw:  "(3.2) counts two signals too many",
	Fails: string(rootSignals),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.2, (3.2)",
		Repair: "There are 3n+k-4 signals.",
	},
	Edit: claiming(rootSignals, "= 3*n + k - 2"),
}, {
	Name:  "nameless",
	Flaw:  "without ids the saturated entities compare their port numbers, which may be equal (Theorems 2.6.1 and 3.1.1)",
	Fails: properties.Correctness,
	Rules: model.Define(blank[namelessRoot]).Rules(),
	Edit:  func(s *properties.Spec) { s.IDs, s.FIFO = false, true },
}}

type printedElectRoot struct{ electRoot }

func (s *printedElectRoot) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if _, elects := m.(election); !elects || x.Status() == plugin.Saturated {
		s.electRoot.Receiving(x, sender, m)
	}
}

type namelessRoot struct{ electRoot }

func (s *namelessRoot) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if other, elects := m.(election); elects {
		s.terminate(x, int(s.Parent) < other.id)
	} else if !s.Handle(x, sender, m, s) {
		s.terminate(x, false)
	}
}

func (s *namelessRoot) Resolve(x *model.Node) { x.Send(s.Parent, election{int(s.Parent)}) }
