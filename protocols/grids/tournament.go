package grids

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// The statuses of a tournament. Each is followed by the entity's last stage.
const (
	duellist = "duellist in stage "
	defeated = "defeated in stage "
)

// A tournament is what the elections in hypercubes share: all but the way in
// which a match finds its opponent.
type tournament struct {
	task.Elector
	stage int // of a duellist, or 0
}

type (
	match struct {
		id, stage    int
		source, dest path
		forwarded    int // only for the bound on hops
	}
	notify struct{}
)

func dimension(x *model.Node, p model.Port) int { return int(x.Label(p)) }

// sendAcross sends m across each of the dimensions from first to last.
func sendAcross(x *model.Node, first, last int, m model.Message) {
	for d := first; d <= last; d++ {
		x.Send(x.Toward(model.Label(d)), m)
	}
}

func (t *tournament) Spontaneously(x *model.Node) { t.advance(x) }

func (t *tournament) advance(x *model.Node) {
	t.stage++
	x.Send(x.Toward(model.Label(t.stage)), match{id: x.ID(), stage: t.stage})
	x.Become(model.Status(duellist + strconv.Itoa(t.stage)))
}

// receive wakes the entity, follows a notification, and holds a match that is
// early. It returns any other match.
func (t *tournament) receive(x *model.Node, sender model.Port, message model.Message) (m match, due bool) {
	if x.Status() == model.Asleep {
		t.advance(x)
	}
	switch m, due = message.(match); {
	case !due:
		t.stage = 0
		sendAcross(x, dimension(x, sender)+1, x.Degree(), message)
		x.Finish(task.Follower)
	case t.stage > 0 && m.stage != t.stage:
		x.Hold()
		return m, false
	}
	return m, due
}

// duel settles the stage's match, and reports whether the entity has won it.
func (t *tournament) duel(x *model.Node, opponent int) (won bool) {
	switch won = x.ID() < opponent; {
	case !won:
		x.Become(model.Status(defeated + strconv.Itoa(t.stage)))
		t.stage = 0
	case t.stage < x.Degree():
		t.advance(x)
	default:
		x.SendAll(notify{})
		x.Finish(task.Leader)
	}
	return won
}

const subcubeLemma = "only the smallest of its subcube advances"

// electByTournament is ElectMin with Lemma 3.5.1: whoever reaches stage i+1 has
// the smallest id in its subcube of the first i dimensions.
func electByTournament() properties.Problem[task.None, task.Role] {
	p := properties.ElectMin
	p.Invariants = append(slices.Clip(p.Invariants), properties.Local(subcubeLemma,
		func(in *model.Instance, node int, _, after properties.Seen[task.Role]) error {
			words := strings.Fields(string(after.Status))
			if stage, err := strconv.Atoi(words[len(words)-1]); err == nil {
				size := 1 << (stage - 1)
				if least := slices.Min(in.IDs[node/size*size:][:size]); least != in.IDs[node] {
					return fmt.Errorf("node %d reaches stage %d with id %d, but its subcube has id %d", node, stage, in.IDs[node], least)
				}
			}
			return nil
		}))
	return p
}

var (
	orientedCubes = properties.Restrictions{Topology: properties.Hypercube, Oriented: true, IDs: true}
	// longestRoutes meets (3.35) with equality.
	longestRoutes = &properties.Example{Graph: "hypercube:3", IDs: "4,8,7,1,6,2,3,5"}
)
