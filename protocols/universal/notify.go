package universal

import "github.com/everyway-go/everyway/model"

type notify struct{}

// announce ends the entity's part in an election, and tells its children.
func announce(x *model.Node, role model.Status, children model.Ports) {
	x.SendTo(children, notify{})
	x.Halt(role)
}
