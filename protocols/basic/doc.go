// Package basic has the protocols for broadcast, wake-up and spanning trees in
// any connected network (Santoro §1.5 and §2.1 to §2.5).
package basic

import "github.com/everyway-go/everyway/model"

const (
	awake  model.Status = "awake"
	active model.Status = "active"
	done   model.Status = "done"
)
