package everyway

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
	"github.com/everyway-go/everyway/internal/shell"
)

const traceFolder = "testdata/everyway"

// replaySaved fails the test at once if an earlier counterexample still stands.
// One that no longer applies to the protocol or the claim is passed over.
func (s *session) replaySaved(ctx context.Context) error {
	s.t.Helper()
	paths, err := filepath.Glob(filepath.Join(traceFolder, counterexamples.FilePattern(s.claim.Name)))
	if err != nil {
		return err
	}
	for _, path := range paths {
		saved, err := counterexamples.Load(path)
		if err != nil {
			return err
		}
		if saved.Bound = nil; saved.Protocol != s.claim.Name || s.claim.FIFO && !saved.Instance.FIFO ||
			!maps.Equal(saved.Instance.Params, s.claim.Settings()) {
			continue
		}
		if _, found, err := saved.Replay(ctx, s.claim, s.Search); err != nil {
			s.t.Logf("%s is out of date, and can be deleted: %v", path, err)
		} else if found != nil {
			s.t.Fatalf("%s: %s by the saved %s\n%s\n%s", s.claim.Name, checker.Violated, path, found.Story(), s.save(found))
		}
	}
	return nil
}

// save says how to replay the counterexample, or why it could not be saved.
func (s *session) save(found *counterexamples.Counterexample) string {
	path := filepath.Join(traceFolder, found.FileName())
	folder, err := os.Getwd()
	if err == nil {
		err = found.Save(path)
	}
	if err != nil {
		return fmt.Sprintf("It was not saved: %v", err)
	}
	test := "^" + strings.ReplaceAll(regexp.QuoteMeta(s.t.Name()), "/", "$/^") + "$"
	return fmt.Sprintf("Replay it with:\n  EVERYWAY_REPLAY=%s go test -C %s -run %s\n%s", shell.Path(path), shell.Path(folder), shell.Word(test),
		savePage(found, filepath.Join(folder, strings.TrimSuffix(path, ".trace.json")+".html")))
}

func savePage(found *counterexamples.Counterexample, path string) string {
	var page bytes.Buffer
	err := view.HTML(&page, found)
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o644)
	}
	if err != nil {
		return fmt.Sprintf("Its page was not saved: %v", err)
	}
	return "Step through it in:\n  " + path
}

func (s *session) replay(ctx context.Context, saved *counterexamples.Saved) error {
	s.t.Helper()
	x, found, err := saved.Replay(ctx, s.claim, s.Search)
	switch {
	case err != nil:
		return err
	case found != nil:
		s.t.Fatalf("%s: %s\n%s", s.claim.Name, checker.Violated, found.FullStory())
	default:
		s.t.Logf("%s: these steps violate nothing:\n%s", s.claim.Name, counterexamples.Steps(x, 0))
	}
	return nil
}
