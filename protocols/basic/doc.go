// Package basic has the protocols for broadcast, wake-up and spanning trees
// (Santoro §1.5, §2.1 to §2.5 and §2.6.7), and those of the Wave Algorithms lab.
package basic

import "github.com/everyway-go/everyway/model"

const (
	awake  model.Status = "awake"
	active model.Status = "active"
	idle   model.Status = "idle"
	done   model.Status = "done"
)
