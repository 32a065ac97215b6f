package checker

import "github.com/everyway-go/everyway/model"

// A rehearsal is an action of a sampled execution, run on a copy so that it can
// be run again when the execution is over. By then another entity may have
// changed a global that it reads.
type rehearsal struct {
	before  model.State
	event   model.Event
	outcome model.Outcome
	steps   int // that come before it
}

func (s *sampler) rehearse() {
	actor, pulse := s.actor, s.pulse
	r := rehearsal{before: actor.CopyState(&s.entities[s.event.Node].state), event: s.event, steps: s.referee.steps}
	r.event.Message = actor.Copy(r.event.Message)
	s.record()
	pulse.enter()
	r.outcome = actor.Try(s.system, &r.before, r.event)
	pulse.leave()
	s.work, s.rehearsals = s.work+2*actionWork, append(s.rehearsals, r)
	if s.fault = r.outcome.Fault; s.fault != nil {
		s.referee.fail(s.fault)
	} else if len(s.events) < s.keep {
		s.events = s.events[:r.steps]
	}
}

// confirm ends the record at the first rehearsal that now goes differently.
func (s *sampler) confirm() {
	actor, pulse := s.actor, s.pulse
	for i := range s.rehearsals {
		r := &s.rehearsals[i]
		s.event = r.event
		pulse.enter()
		fault := actor.Confirm(s.system, &r.before, r.event, &r.outcome)
		if pulse.leave(); fault != nil {
			if s.fault = fault; r.steps < len(s.events) {
				s.events = append(s.events[:r.steps], r.event)
			}
			return
		}
	}
}
