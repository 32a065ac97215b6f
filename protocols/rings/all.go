package rings

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{
		AllTheWay, AllTheWayMinit, AsFar, AsFarMinit, ProbAsFar, ProbAsFarMinit, Control, ControlMinit,
		Stages, StagesMinit, StagesOrdered, StagesStar, StagesFeedback, StagesFeedbackMinit,
		Alternate, ChangRoberts, Franklin,
	}
}
