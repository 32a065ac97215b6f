// Package rings has the elections in rings (Santoro §3.3, and De Turck's two).
package rings

import "github.com/everyway-go/everyway/model"

const (
	awake     model.Status = "awake"
	candidate model.Status = "candidate"
	waiting   model.Status = "waiting"
	defeated  model.Status = "defeated"
)

type (
	election struct{ id int }
	notify   struct{}
	elected  struct{ id int }
)
