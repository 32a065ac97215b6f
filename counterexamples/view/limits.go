package view

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/everyway-go/everyway/checker"
)

// The largest execution that is drawn.
const (
	MaxEntities = 256
	MaxLinks    = 5_000
	MaxSteps    = 10_000
	MaxMessages = 20_000
)

// ErrTooLarge is wrapped by the error for an execution beyond a limit.
var ErrTooLarge = errors.New("the execution is too large to draw")

func admit(x *checker.Execution) error {
	messages := 0
	for _, s := range x.Steps {
		messages += len(s.Effect.Sends)
	}
	for _, size := range []struct {
		of         string
		has, limit int
	}{
		{"entities", x.Instance.Nodes(), MaxEntities},
		{"links", len(x.Instance.Links()), MaxLinks},
		{"steps", len(x.Steps), MaxSteps},
		{"messages", messages, MaxMessages},
	} {
		if size.has > size.limit {
			return fmt.Errorf("%w: it has %s %s, and the limit is %s", ErrTooLarge,
				humanize.Comma(int64(size.has)), size.of, humanize.Comma(int64(size.limit)))
		}
	}
	return nil
}
