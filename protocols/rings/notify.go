package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// leadBothWays starts a notification that costs n+1 messages.
func leadBothWays(x *model.Node) {
	x.SendAll(notify{})
	x.Finish(task.Leader)
}

// leadOneWay starts a notification that costs n messages.
func leadOneWay(x *model.Node) {
	x.Send(x.Right(), notify{})
	x.Finish(task.Leader)
}

// follow passes the notification on.
func follow(x *model.Node, sender model.Port) {
	x.Send(x.Other(sender), notify{})
	x.Finish(task.Follower)
}
