package basic

import (
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

// ShoutPlus is Shout without No: a question that crosses one's own stands for it.
var ShoutPlus = properties.SpanningTree.SolvedBy(shoutplus.Protocol, properties.Spec{
	Name:         "shout-plus",
	Source:       "Santoro §2.5.1",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m"},
		{Of: properties.Time, Is: "= r + 1"},
	},
}).With(shoutPlusVariants...)
