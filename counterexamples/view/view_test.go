package view_test

import (
	"bytes"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

// samples are the corpus and the oddities.
func samples(t *testing.T) map[string]*counterexamples.Counterexample {
	t.Helper()
	files, err := filepath.Glob("../corpus/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	all := map[string]*counterexamples.Counterexample{}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		all[name] = fromCorpus(t, name)
	}
	maps.Copy(all, oddities(t))
	return all
}

func TestHostileTextStaysText(t *testing.T) {
	c := hostile(t)
	page := written(t, view.HTML, c)
	assert.NotContains(t, page, "<img")
	assert.NotContains(t, page, "<!--")
	assert.Equal(t, 2, strings.Count(page, "</script>"), "one for the data and one for the code")

	picture := parseSVG(t, written(t, view.SVG, c))
	assert.Contains(t, picture.text, markup)
	assert.Zero(t, picture.elements["img"]+picture.elements["script"])
}

func TestWhatIsTooLargeIsRefusedWithTheLimit(t *testing.T) {
	on := func(g *model.Network, steps ...checker.Step) *counterexamples.Counterexample {
		return &counterexamples.Counterexample{Execution: &checker.Execution{Instance: &model.Instance{Network: g}, Steps: steps}}
	}
	flood := checker.Step{Effect: model.Effect{Sends: make([]model.Letter, view.MaxMessages+1)}}
	for want, c := range map[string]*counterexamples.Counterexample{
		"257 entities, and the limit is 256":       on(generators.Ring(view.MaxEntities + 1)),
		"5,050 links, and the limit is 5,000":      on(generators.Complete(101)),
		"10,001 steps, and the limit is 10,000":    on(generators.Ring(3), make([]checker.Step, view.MaxSteps+1)...),
		"20,001 messages, and the limit is 20,000": on(generators.Ring(3), flood),
	} {
		for name, write := range forms {
			var out bytes.Buffer
			err := write(&out, c)
			require.ErrorIs(t, err, view.ErrTooLarge, name)
			require.ErrorContains(t, err, want, name)
			assert.Zero(t, out.Len(), name)
		}
	}
	parseSVG(t, written(t, view.SVG, chatter(t, generators.Star(view.MaxEntities), 3, 0)))
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsReported(t *testing.T) {
	for name, write := range forms {
		assert.ErrorIs(t, write(fullDisk{}, fromCorpus(t, "shout.as-printed")), errFull, name)
	}
}
