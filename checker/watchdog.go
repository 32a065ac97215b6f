package checker

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/everyway-go/everyway/model"
)

// A pulse is odd while protocol code runs. Go cannot stop a goroutine, so one
// whose action hangs is abandoned: should the action ever return, the goroutine
// touches nothing more.
type pulse struct{ beat atomic.Uint64 }

const abandoned = 1 << 63

func (p *pulse) enter() { p.beat.Add(1) }

func (p *pulse) leave() {
	if p.beat.Add(1) >= abandoned {
		select {}
	}
}

// watch runs f on a goroutine of its own, and reports whether it had to abandon
// it in one action. It counts ticks rather than time, so that a machine that
// was suspended does not look like a hang.
func (p *pulse) watch(timeout time.Duration, f func()) (hung bool, err error) {
	const ticks = 30
	done := make(chan struct{})
	var returned bool
	go func() {
		defer close(done)
		f()
		returned = true
	}()
	ticker := time.NewTicker(max(timeout/ticks, time.Microsecond))
	defer ticker.Stop()
	for last, still := uint64(0), 0; ; {
		select {
		case <-done:
			if !returned && p.beat.Load()%2 == 0 {
				return false, errors.New("a check of the problem's ends its goroutine, as t.Fatal does: it must return an error instead")
			}
			return !returned, nil
		case <-ticker.C:
		}
		beat := p.beat.Load()
		if still++; beat != last || beat%2 == 0 {
			last, still = beat, 0
		}
		if still >= ticks && p.beat.CompareAndSwap(beat, abandoned) {
			return true, nil
		}
	}
}

func (c *Checker) hang(handler string) *model.Fault {
	return &model.Fault{Handler: handler, Text: fmt.Sprintf("does not return within %v", c.options.HandlerTimeout)}
}

const startHandler = "the start function"
