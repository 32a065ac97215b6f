// Package grids has the elections in meshes, tori and hypercubes (Santoro §3.4 and §3.5).
package grids

import "github.com/everyway-go/everyway/model"

const (
	candidate model.Status = "candidate"
	relay     model.Status = "relay"
)

type wake struct{}
