// Package complete has the elections in complete graphs and chordal rings (Santoro §3.6 and §3.7).
package complete

import "github.com/everyway-go/everyway/model"

const (
	candidate model.Status = "candidate"
	passive   model.Status = "passive"
	captured  model.Status = "captured"
	defeated  model.Status = "defeated"
)

type terminate struct{}
