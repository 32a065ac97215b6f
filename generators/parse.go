package generators

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// The largest network that Parse builds.
const (
	MaxNodes = 2_000_000
	MaxLinks = 8_000_000
)

const graphForms = "ring:N, path:N, star:N, tree:N, complete:N, chordal:N,D1,D2,..., hypercube:D, mesh:RxC, torus:RxC, random:N,M or edges:0-1,1-2"

// Parse builds the network that text names: ring:N, path:N, star:N, tree:N,
// complete:N, chordal:N,D1,D2,... with the arguments of [Chordal], hypercube:D,
// mesh:RxC, torus:RxC, random:N,M, or edges:0-1,1-2 with 0-1:5 for a weight.
// Only tree and random draw from src.
func Parse(src properties.Source, text string) (*model.Network, error) {
	shape, sizes, _ := strings.Cut(strings.ToLower(text), ":")
	g, err := parse(src, strings.TrimSpace(shape), sizes)
	if err != nil {
		return nil, fmt.Errorf("graph %q: %w", abridge(text), err)
	}
	return g, nil
}

func abridge(text string) string {
	if runes := []rune(text); len(runes) > 40 {
		return string(runes[:40]) + "..."
	}
	return text
}

func parse(src properties.Source, shape, text string) (*model.Network, error) {
	switch shape {
	case "edges":
		return parseEdges(text)
	case "chordal":
		return parseChordal(text)
	}
	count := map[string]int{"ring": 1, "path": 1, "star": 1, "tree": 1, "complete": 1, "hypercube": 1, "mesh": 2, "torus": 2, "random": 2}[shape]
	size, err := numbers(strings.NewReplacer("x", ",", "×", ",").Replace(text))
	switch {
	case count == 0 || err == nil && len(size) != count:
		return nil, errors.New("write " + graphForms)
	case err != nil:
		return nil, err
	}
	a, b := size[0], size[count-1]
	if min(a, b) < 1 {
		return nil, errors.New("a size must be positive")
	}
	n, m := min(a, MaxLinks+1), min(b, MaxLinks+1)
	var build func() *model.Network
	switch shape {
	case "ring":
		build = func() *model.Network { return Ring(a) }
	case "path":
		build = func() *model.Network { return Path(a) }
	case "star":
		build = func() *model.Network { return Star(a) }
	case "tree":
		build = func() *model.Network { return Tree(src, a) }
	case "complete":
		m, build = n*(n-1)/2, func() *model.Network { return Complete(a) }
	case "hypercube":
		n = 1 << min(a, 30)
		m, build = m*n/2, func() *model.Network { return Hypercube(a) }
	case "random":
		if n <= MaxNodes && (b < a-1 || b > a*(a-1)/2) {
			return nil, fmt.Errorf("a connected graph of %d nodes has %d to %d links", a, a-1, a*(a-1)/2)
		}
		build = func() *model.Network { return Random(src, a, b) }
	default:
		if shape == "torus" && min(a, b) < 2 {
			return nil, errors.New("a torus needs at least 2 rows and 2 columns")
		}
		n *= m
		m, build = 2*n, func() *model.Network { return grid(properties.Topology(shape), a, b) }
	}
	switch {
	case n < 2:
		return nil, errTooSmall
	case n > MaxNodes || m > MaxLinks:
		return nil, errTooLarge
	}
	return build(), nil
}

var (
	errTooSmall = errors.New("a network needs at least 2 nodes")
	errTooLarge = fmt.Errorf("too large: the limit is %d nodes and %d links", MaxNodes, MaxLinks)
)

// items splits a list that is separated by commas, semicolons or spaces, and
// may be in brackets.
func items(text string) []string {
	return strings.FieldsFunc(strings.Trim(text, "()[] \t\r\n"), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

func numbers(text string) ([]int, error) {
	var list []int
	for _, item := range items(text) {
		number, err := strconv.Atoi(item)
		if errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%s is too large", abridge(item))
		} else if err != nil {
			return nil, fmt.Errorf("%q is not a whole number", abridge(item))
		}
		list = append(list, number)
	}
	return list, nil
}

func parseChordal(text string) (*model.Network, error) {
	sizes, err := numbers(text)
	switch {
	case err != nil:
		return nil, err
	case len(sizes) < 2:
		return nil, errors.New("write the number of nodes and then the chords, as in chordal:11,1,3")
	case sizes[0] < 2:
		return nil, errTooSmall
	}
	n, chords := sizes[0], sizes[1:]
	switch {
	case slices.Min(chords) < 1 || slices.Max(chords) >= n:
		return nil, fmt.Errorf("a chord of a ring of %d nodes spans 1 to %d places", n, n-1)
	case n > MaxNodes || chordalLinks(n, structure(n, chords)) > MaxLinks:
		return nil, errTooLarge
	}
	return Chordal(n, chords...), nil
}

func parseEdges(text string) (*model.Network, error) {
	var links []model.Link
	n := 0
	for _, item := range items(strings.NewReplacer(" - ", "-", "–", "-").Replace(text)) {
		ends, weight, weighted := strings.Cut(item, ":")
		from, to, _ := strings.Cut(ends, "-")
		if !weighted {
			weight = "1"
		}
		values, err := numbers(from + "," + to + "," + weight)
		switch {
		case err != nil || len(values) != 3 || values[1] < 0:
			return nil, fmt.Errorf("%q is not a link such as 0-1 or 0-1:5", abridge(item))
		case values[0] == values[1]:
			return nil, fmt.Errorf("link %s joins a node to itself", ends)
		case max(values[0], values[1]) >= MaxNodes || len(links) == MaxLinks:
			return nil, errTooLarge
		}
		l := link(values[0], values[1])
		l.Weight = values[2]
		links, n = append(links, l), max(n, values[0]+1, values[1]+1)
	}
	if links == nil {
		return nil, errors.New("there are no links: write edges:0-1,1-2")
	}
	return Build(n, links, model.Family{})
}

// Format writes g as Parse reads it. Port order and labels are left out.
func Format(g *model.Network) string {
	n, f := g.Nodes(), g.Family()
	var edges []string
	weighted := false
	for _, l := range g.Links() {
		edge := fmt.Sprintf("%d-%d", l.From.Node, l.To.Node)
		if l.Weight != 1 {
			edge, weighted = fmt.Sprintf("%s:%d", edge, l.Weight), true
		}
		edges = append(edges, edge)
	}
	switch {
	case weighted || f.Name == "":
		return "edges:" + strings.Join(edges, ",")
	case f.Name == string(properties.Chordal):
		sizes := []string{strconv.Itoa(n)}
		for _, d := range chordsOf(g) {
			sizes = append(sizes, strconv.Itoa(d))
		}
		return "chordal:" + strings.Join(sizes, ",")
	case f.Rows > 0:
		return fmt.Sprintf("%s:%dx%d", f.Name, f.Rows, f.Columns)
	case f.Name == string(properties.Hypercube):
		n = g.Degree(0)
	}
	return fmt.Sprintf("%s:%d", f.Name, n)
}
