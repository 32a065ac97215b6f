package model

// An EventKind is one of the book's three external events.
type EventKind uint8

// The kinds, in the book's order of precedence.
const (
	Impulse EventKind = iota
	Alarm
	Delivery
)

func (k EventKind) String() string { return [...]string{"impulse", "alarm", "delivery"}[k] }

// An Event is something that happens at one node.
type Event struct {
	Kind EventKind
	Node int
	// Port and Message say what a delivery delivers. A nil Message is the oldest
	// one on the port.
	Port    Port
	Message Message
	// Choices are the answers to the action's choices and coins, in order. An
	// answer that is missing or out of range is 0, for the first MaxChoices.
	Choices []int
}

// MaxChoices is the most choices in one action whose outcomes can be enumerated.
// Later ones get changing answers by default, so that "flip until heads" ends.
const MaxChoices = 64

// A Trace is an execution, or the beginning of one.
type Trace struct {
	Events []Event
	// Loop, unless 0, says that the last Loop events repeat for ever.
	Loop int
}

// A Letter is a message with the port that it leaves or arrives on.
type Letter struct {
	Port    Port
	Message Message
}

// A Choice is one answered choice or coin.
type Choice struct {
	Taken, Options int
	// Weight/Total is the probability of the answer. Total is 0 for a free choice.
	Weight, Total int
}

// A Record is a value reported for a run variable.
type Record struct {
	Name  string
	Value int
}

// An Effect is what an action did besides changing its entity's state.
type Effect struct {
	Sends    []Letter
	Choices  []Choice
	Records  []Record
	Released []Letter // held messages that the entity now took
	Held     bool     // the entity held the message back
	Observed bool     // the state's Observation changed

	deed *callers
}

// Answers lists the answers to the action's choices, as [Event] takes them.
func (e *Effect) Answers() (answers []int) {
	for _, c := range e.Choices {
		answers = append(answers, c.Taken)
	}
	return answers
}

// NextAnswers gives the answers that lead to the action's next outcome, or nil
// after the last. Starting from no answers, it visits every outcome once.
func (e *Effect) NextAnswers() []int {
	for i := len(e.Choices) - 1; i >= 0; i-- {
		if e.Choices[i].Taken+1 < e.Choices[i].Options {
			answers := e.Answers()[:i+1]
			answers[i]++
			return answers
		}
	}
	return nil
}

// A Chooser answers an action's choices and coins with one of 0 to options-1.
// Weights is nil unless the coin is biased.
type Chooser interface {
	Choose(options int, weights []int) int
}

// A Fault is an action that broke the rules of the model.
type Fault struct {
	Handler string // such as "shout.Receiving"
	Text    string // what the handler did
	Impure  bool   // it gave two answers to one question
}

func (f *Fault) Error() string { return f.Handler + " " + f.Text }
