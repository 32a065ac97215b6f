package rings

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// together is a ring on which all start at once.
func together(n int, ids string, fifo bool) measure.On {
	return measure.On{Graph: fmt.Sprint("ring:", n), IDs: ids, Initiators: "all", Simultaneous: true, FIFO: fifo}
}

// ringOf is an oriented ring on which all start at once.
func ringOf(claim properties.Claim, ids []int) *model.Instance {
	in := &model.Instance{Network: generators.Ring(len(ids)), IDs: ids, Simultaneous: true, FIFO: claim.FIFO, Params: claim.Settings()}
	for x := range ids {
		in.Initiators = append(in.Initiators, x)
	}
	return in
}

// arrangements yields every order of the ids 1 to n.
func arrangements(n int) iter.Seq[[]int] {
	return generators.Each(func(src properties.Source) (ids []int) {
		for id := 1; id <= n; id++ {
			ids = slices.Insert(ids, src.Choose(id), id)
		}
		return ids
	})
}

func shuffled(random *rand.Rand, n int) []int {
	ids := cyclic.Ascending(n)
	random.Shuffle(n, func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids
}

// harmonicCost is nH(k).
func harmonicCost(n, k int) *big.Rat {
	sum := new(big.Rat)
	for i := 1; i <= k; i++ {
		sum.Add(sum, big.NewRat(int64(n), int64(i)))
	}
	return sum
}

// A mean is an exact average.
type mean struct{ total, count int64 }

func (m *mean) add(value int) { m.total, m.count = m.total+int64(value), m.count+1 }
func (m *mean) rat() *big.Rat { return big.NewRat(m.total, m.count) }

func walk(t *testing.T, claim properties.Claim, in *model.Instance) *model.Walk {
	t.Helper()
	start, err := claim.System(in).Initial()
	require.NoError(t, err)
	return start.Walk()
}

// lockstep runs a form of AsFar under unit delays, with the smaller id first
// of those that arrive together. It returns the end, and the Elections sent.
func lockstep(t *testing.T, claim properties.Claim, in *model.Instance, coin func(node int) int) (end model.Configuration, elections int) {
	t.Helper()
	w := walk(t, claim, in)
	var now []model.Event
	for _, x := range in.Initiators {
		now = append(now, model.Event{Kind: model.Impulse, Node: x, Choices: []int{coin(x)}})
	}
	id := func(e model.Event) int { m, _ := e.Message.(election); return m.id }
	for len(now) > 0 {
		var next []model.Event
		for _, e := range now {
			effect, err := w.Step(e)
			if err != nil {
				t.Fatal(err)
			}
			for _, letter := range effect.Sends {
				y, p := in.Peer(e.Node, letter.Port)
				next = append(next, model.Event{Kind: model.Delivery, Node: y, Port: p, Message: letter.Message})
				if letter.Message != (notify{}) {
					elections++
				}
			}
		}
		slices.SortFunc(next, func(a, b model.Event) int { return cmp.Compare(id(a), id(b)) })
		now = next
	}
	return w.Configuration, elections
}
