package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// announcer ends an election by sending the coordinator's id once round the ring.
type announcer struct{ coordinator int }

func (a *announcer) win(x *model.Node) {
	a.coordinator = x.ID()
	x.Send(x.Right(), elected{x.ID()})
	x.Finish(task.Leader)
}

func (a *announcer) follow(x *model.Node, sender model.Port, m elected) {
	if m.id != x.ID() {
		a.coordinator = m.id
		x.Send(x.Other(sender), m)
		x.Finish(task.Follower)
	}
}

func (a *announcer) Output(status model.Status) (task.Coordinator, bool) {
	return task.Coordinator{Leader: status == task.Leader, ID: a.coordinator}, status == task.Leader || status == task.Follower
}
