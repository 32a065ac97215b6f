package plugin

import "github.com/everyway-go/everyway/model"

// Then runs a and then b. When an entity has finished a with an output, link
// gives its input for b and says whether it initiates b. Messages of b that
// come earlier wait, and a still answers its own messages afterwards.
//
// The entity has the status of a until b leaves Asleep, and then that of b.
func Then[I, A, J, B any](a model.Protocol[I, A], link func(I, A) (in J, initiate bool), b model.Protocol[J, B]) model.Protocol[I, B] {
	parts := model.Fix(parts[I, A, J, B]{a, link, b})
	return model.Define(func(input I) *sequence[I, A, J, B] {
		return &sequence[I, A, J, B]{Fixed: parts, input: input}
	})
}

type parts[I, A, J, B any] struct {
	a    model.Protocol[I, A]
	link func(I, A) (J, bool)
	b    model.Protocol[J, B]
}

type sequence[I, A, J, B any] struct {
	model.Fixed[parts[I, A, J, B]]
	input  I
	first  model.Stage[A]
	second model.Stage[B]
}

type (
	first  struct{ message model.Message }
	second struct{ message model.Message }
)

func (m first) Unwrap() model.Message  { return m.message }
func (m second) Unwrap() model.Message { return m.message }

func wrapFirst(m model.Message) model.Message  { return first{m} }
func wrapSecond(m model.Message) model.Message { return second{m} }

func (s *sequence[I, A, J, B]) Spontaneously(x *model.Node) {
	s.begin(x)
	s.first.Spontaneously(x, wrapFirst)
	s.advance(x)
}

func (s *sequence[I, A, J, B]) Receiving(x *model.Node, sender model.Port, m model.Message) {
	s.begin(x)
	switch m := m.(type) {
	case first:
		s.first.Receiving(x, wrapFirst, sender, m.message)
	case second:
		s.second.Receiving(x, wrapSecond, sender, m.message)
	}
	s.advance(x)
}

func (s *sequence[I, A, J, B]) When(x *model.Node) {
	if s.first.Alarm() && (!s.second.Alarm() || x.Choose(2) == 0) {
		s.first.When(x, wrapFirst)
	} else {
		s.second.When(x, wrapSecond)
	}
	s.advance(x)
}

func (s *sequence[I, A, J, B]) begin(x *model.Node) {
	if !s.first.Started() {
		model.StartStage(x, &s.first, wrapFirst, s.Get().a, s.input, false)
	}
}

func (s *sequence[I, A, J, B]) advance(x *model.Node) {
	if output, decided := s.first.Output(); decided && s.first.Finished() && !s.second.Started() {
		input, initiate := s.Get().link(s.input, output)
		model.StartStage(x, &s.second, wrapSecond, s.Get().b, input, initiate)
	}
	switch {
	case s.second.Finished():
		x.Finish(s.second.Status())
	case s.second.Started() && s.second.Status() != model.Asleep:
		x.Become(s.second.Status())
	default:
		x.Become(s.first.Status())
	}
	if x.CancelAlarm(); s.first.Alarm() || s.second.Alarm() {
		x.SetAlarm()
	}
}

func (s *sequence[I, A, J, B]) Output(model.Status) (B, bool) { return s.second.Output() }
