package view_test

import (
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/counterexamples/view"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

var update = flag.Bool("update", false, "rewrite docs/shout.svg")

// A census counts the parts of a picture.
type census struct {
	elements, classes map[string]int
	text              string
}

// parseSVG requires well-formed XML, with no number that is lost or absurd.
func parseSVG(t *testing.T, picture string) census {
	t.Helper()
	c := census{elements: map[string]int{}, classes: map[string]int{}}
	var text strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			c.text = text.String()
			return c
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			require.Equal(t, "http://www.w3.org/2000/svg", token.Name.Space)
			c.elements[token.Name.Local]++
			for _, a := range token.Attr {
				require.NotRegexp(t, absurd, a.Value)
				for class := range strings.FieldsSeq(a.Value) {
					if a.Name.Local == "class" {
						c.classes[class]++
					}
				}
			}
		}
	}
}

var absurd = regexp.MustCompile(`NaN|Inf|Zgotmpl|\d{8}`)

func TestThePictureHasEveryNodeLinkStepAndMessage(t *testing.T) {
	for name, c := range samples(t) {
		t.Run(name, func(t *testing.T) {
			sent, delivered := 0, 0
			for _, s := range c.Steps {
				if s.After != nil {
					sent += len(s.Effect.Sends)
				}
				if s.Kind == model.Delivery {
					delivered++
				}
			}
			classes := parseSVG(t, written(t, view.SVG, c)).classes
			assert.Equal(t, c.Instance.Nodes(), classes["node"])
			assert.Equal(t, len(c.Instance.Links()), classes["link"])
			assert.Equal(t, len(c.Steps), classes["event"])
			assert.Equal(t, sent, classes["message"])
			assert.Equal(t, sent-delivered, classes["transit"])
			assert.Equal(t, c.Loop > 0, classes["loop"] == 1)
			assert.Equal(t, c.Violation.Property != "", classes["violated"] == 1)
		})
	}
}

func TestThePictureMarksWhatWentWrong(t *testing.T) {
	shout := parseSVG(t, written(t, view.SVG, fromCorpus(t, "shout.as-printed")))
	assert.Contains(t, shout.text, "deadlock: nothing more can happen, but node 1 is still active")
	assert.Contains(t, shout.text, "no (overtakes)")
	assert.Equal(t, 1, shout.classes["culprit"])

	hung := parseSVG(t, written(t, view.SVG, neverRun(t)))
	assert.Equal(t, 1, hung.classes["failed"])
	assert.Contains(t, hung.text, "no (overtakes)", "a step that never ran still gets its own message")

	passed := parseSVG(t, written(t, view.SVG, chatter(t, generators.Ring(3), 4, 0)))
	assert.Contains(t, passed.text, "Passed")
	assert.Zero(t, passed.classes["culprit"]+passed.classes["blamed"])
}

func TestThePictureInTheDocsIsCurrent(t *testing.T) {
	const path = "../../docs/shout.svg"
	got := written(t, view.SVG, fromCorpus(t, "shout.as-printed"))
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Empty(t, cmp.Diff(string(want), got), "go test ./counterexamples/view -update rewrites the file")
}
