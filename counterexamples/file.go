package counterexamples

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// The trace format, which docs/formats.md describes.
const (
	formatName    = "everyway trace"
	formatVersion = 1
	// MaxFileSize is the size in bytes of the largest trace file that Load reads.
	MaxFileSize = 256 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type document struct {
	header
	Protocol string       `json:"protocol"`
	Property string       `json:"property"`
	Text     string       `json:"text"`
	Bound    *fileBound   `json:"bound,omitempty"`
	Instance fileInstance `json:"instance"`
	Loop     int          `json:"loop,omitempty"`
	Steps    []fileStep   `json:"steps"`
}

type fileBound struct {
	Of         properties.Measure `json:"of"`
	Is         string             `json:"is"`
	When       string             `json:"when,omitempty"`
	UnitDelays bool               `json:"unit_delays,omitempty"`
}

type fileInstance struct {
	Nodes        int            `json:"nodes"`
	Family       fileFamily     `json:"family,omitzero"`
	IDs          []int          `json:"ids,omitempty"`
	Inputs       [][]int        `json:"inputs,omitempty"`
	Initiators   []int          `json:"initiators"`
	Optional     bool           `json:"optional,omitempty"`
	Simultaneous bool           `json:"simultaneous,omitempty"`
	FIFO         bool           `json:"fifo"`
	Params       map[string]int `json:"params,omitempty"`
	Links        []fileLink     `json:"links"`
}

type fileFamily struct {
	Name    string `json:"name"`
	Rows    int    `json:"rows,omitempty"`
	Columns int    `json:"columns,omitempty"`
}

type fileLink struct {
	From   fileEnd `json:"from"`
	To     fileEnd `json:"to"`
	Weight int     `json:"weight"`
	OneWay bool    `json:"one_way,omitempty"`
}

type fileEnd struct {
	Node  int         `json:"node"`
	Port  model.Port  `json:"port"`
	Label model.Label `json:"label,omitempty"`
}

type fileStep struct {
	Event   string     `json:"event"`
	Node    int        `json:"node"`
	Port    model.Port `json:"port,omitempty"`
	Message string     `json:"message,omitempty"`
	Choices []int      `json:"choices,omitempty"`
}

// Encode gives the contents of the counterexample's trace file.
func (c *Counterexample) Encode() []byte {
	in := c.Instance
	d := document{header: header{formatName, formatVersion}, Protocol: c.Claim.Name, Property: c.Violation.Property, Text: c.Violation.Text,
		Instance: fileInstance{in.Nodes(), fileFamily(in.Family()), in.IDs, in.Inputs, in.Initiators, in.Optional, in.Simultaneous, in.FIFO, in.Params, nil},
		Loop:     c.Loop, Steps: []fileStep{}}
	for _, b := range c.Claim.Bounds {
		if b.String() == d.Property {
			d.Bound = new(fileBound(b))
		}
	}
	for _, l := range in.Links() {
		d.Instance.Links = append(d.Instance.Links, fileLink{fileEnd(l.From), fileEnd(l.To), l.Weight, l.OneWay})
	}
	for _, s := range c.Steps {
		step := fileStep{Event: s.Kind.String(), Node: s.Node, Choices: s.Choices}
		if s.Kind == model.Delivery {
			step.Port, step.Message = s.Port, model.Describe(s.Message)
		}
		d.Steps = append(d.Steps, step)
	}
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(d) // a document holds only numbers, strings and bools
	return b.Bytes()
}

// FileName is a name for the trace file that only an equal trace would get, so
// that saving never replaces another counterexample.
func (c *Counterexample) FileName() string {
	sum := sha256.Sum256(c.Encode())
	return strings.Replace(FilePattern(c.Claim.Name), "????????", fmt.Sprintf("%x", sum[:4]), 1)
}

// FilePattern matches the file names of a claim's counterexamples, for [filepath.Glob].
func FilePattern(claim string) string {
	return regexp.MustCompile(`[^A-Za-z0-9]+`).ReplaceAllString(claim, "-") + "-????????.trace.json"
}

// Save writes the trace file, and makes its folder if need be.
func (c *Counterexample) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, c.Encode(), 0o644)
}

// A Saved is a counterexample as a trace file has it, not yet replayed.
type Saved struct {
	Protocol, Property string
	Instance           *model.Instance
	Trace              model.Trace
	// Bound is set if the property is a bound, which the claim need not state.
	Bound *properties.Bound
}

// Load reads a trace file.
func Load(path string) (*Saved, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	saved, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return saved, nil
}

// Read is Load from a stream.
func Read(r io.Reader) (*Saved, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("a trace file has at most %d MiB", MaxFileSize>>20)
	}
	var h header
	switch err := json.Unmarshal(data, &h); {
	case err != nil:
		return nil, fmt.Errorf("not a whole trace file: %w", err)
	case h.Format != formatName:
		return nil, fmt.Errorf("not a trace file: it lacks \"format\": %q", formatName)
	case h.Version != formatVersion:
		return nil, fmt.Errorf("the trace has format version %d, but this everyway reads version %d", h.Version, formatVersion)
	}
	var d document
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&d); err != nil {
		return nil, fmt.Errorf("a damaged trace: %w", err)
	}
	return d.saved()
}

func (d *document) saved() (*Saved, error) {
	f := d.Instance
	links := make([]model.Link, len(f.Links))
	for i, l := range f.Links {
		links[i] = model.Link{From: model.End(l.From), To: model.End(l.To), Weight: l.Weight, OneWay: l.OneWay}
	}
	if len(links) == 0 {
		return nil, errors.New("a damaged trace: the network has no links")
	}
	g, err := model.NewNetwork(f.Nodes, links, model.Family(f.Family))
	if err != nil {
		return nil, err
	}
	s := &Saved{Protocol: d.Protocol, Property: d.Property, Bound: (*properties.Bound)(d.Bound), Trace: model.Trace{Loop: d.Loop},
		Instance: &model.Instance{Network: g, IDs: f.IDs, Inputs: f.Inputs, Initiators: f.Initiators, Optional: f.Optional,
			Simultaneous: f.Simultaneous, FIFO: f.FIFO, Params: f.Params}}
	if d.Loop < 0 || d.Loop > len(d.Steps) {
		return nil, fmt.Errorf("a damaged trace: a loop of %d in %d steps", d.Loop, len(d.Steps))
	}
	for i, step := range d.Steps {
		kind := slices.Index([]string{model.Impulse.String(), model.Alarm.String(), model.Delivery.String()}, step.Event)
		if kind < 0 {
			return nil, fmt.Errorf("a damaged trace: step %d has the event %q", i+1, step.Event)
		}
		s.Trace.Events = append(s.Trace.Events, model.Event{Kind: model.EventKind(kind), Node: step.Node, Port: step.Port,
			Message: checker.Described(step.Message), Choices: step.Choices})
	}
	return s, s.Instance.Validate()
}

// Replay runs the trace against a claim. The counterexample is to the saved
// property if that still fails, else to any other, and nil if none does. The
// saved Bound is judged as well.
func (s *Saved) Replay(ctx context.Context, claim properties.Claim, options checker.Options) (*checker.Execution, *Counterexample, error) {
	if s.Bound != nil {
		claim.Bounds = append(slices.Clip(claim.Bounds), *s.Bound)
	}
	c, err := checker.New(claim, options)
	if err == nil {
		err = generators.Admit(claim, s.Instance)
	}
	if err != nil {
		return nil, nil, err
	}
	x, err := c.Replay(ctx, s.Instance, s.Trace)
	if err != nil || len(x.Violations) == 0 {
		return x, nil, err
	}
	if same := of(claim, x, s.Property); same != nil {
		return x, same, nil
	}
	return x, of(claim, x, x.Violations[0].Property), nil
}
