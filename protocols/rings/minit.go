package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// minit is the strategy Elect Minimum Initiator: an entity that a message wakes
// is defeated from the start, and so never competes.
type minit struct{ contender }

// A contender must work as a defeated entity without ever having had its impulse.
type contender interface {
	model.Initiator
	model.Decider[task.Role]
}

func (e *minit) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		x.Become(defeated)
	}
	e.contender.Receiving(x, sender, m)
}
