package checker

import (
	"context"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// random is an instance of the survey's size with its ids in a uniformly random
// order, or nil if this draw gives none.
func (s *survey) random(src properties.Source, graph string) *model.Instance {
	n := s.cost.N
	if graph == "" {
		in := generators.Draw(src, s.claim, n)
		switch {
		case s.claim.Topology == properties.Ring || s.claim.Topology == properties.Complete:
			graph = fmt.Sprintf("%s:%d", s.claim.Topology, n)
		case in == nil || in.Nodes() != n:
			return nil
		default:
			graph = generators.Format(in.Network)
		}
	}
	in, err := generators.Named(src, s.claim, properties.Example{Graph: graph, IDs: map[bool]string{true: "random"}[s.claim.IDs]})
	if err != nil {
		return nil // the claim does not admit this network
	}
	return in
}

// draw estimates the mean from random instances.
func (s *survey) draw(ctx context.Context) {
	spent := int64(0)
	s.each(ctx, func(yield func(*model.Instance) bool) {
		for i, missed := uint64(0), 0; missed < 200; i++ {
			if in := s.random(generators.Seeded(s.options.Seed, i), ""); in == nil {
				missed++
			} else if missed = 0; !yield(in) {
				return
			}
		}
	}, effort{typical: true}, func(x *examination) bool {
		spent += x.work + instanceWork
		return s.take(x, false, true) && spent < estimateBudget && s.count < 2000
	})
}

// climb looks for dearer and cheaper executions: on the extreme networks, with
// sorted ids and the claim's worst ones, and then by swapping ids.
func (s *survey) climb(ctx context.Context) {
	w, src, n := s.worker(ctx, &s.work), generators.Seeded(s.options.Seed, uint64(s.cost.N)), s.cost.N
	try := func(in *model.Instance, samples int) int {
		if in == nil || !s.going() {
			return 0
		}
		if s.adjust != nil {
			s.adjust(in)
		}
		x := w.examine(in, effort{samples: samples, seed: uint64(w.work)})
		if len(x.found) == 0 && x.limit == "" {
			w.typify(x, 0)
		}
		s.take(x, false, false)
		return x.messages.Max
	}
	with := func(in *model.Instance, ids []int) *model.Instance {
		other := *in
		other.IDs = ids
		return &other
	}
	samples := len(Schedules()) * int(bit(n <= 1000))
	try(s.random(src, fmt.Sprint("path:", n)), samples)
	if n <= 100 {
		try(s.random(src, fmt.Sprint("complete:", n)), samples)
	}
	best := s.cost.Dearest
	if try(with(best, best.IDs), samples); best.IDs == nil {
		return
	}
	sorted := slices.Sorted(slices.Values(best.IDs))
	reversed := slices.Clone(sorted)
	slices.Reverse(reversed)
	families := [][]int{sorted, reversed}
	if s.claim.Worst != nil {
		families = append(families, s.claim.Worst(n))
	}
	for _, ids := range families {
		try(with(best, ids), samples)
	}
	best = s.cost.Dearest
	for height, ends := 0, w.work+estimateBudget; w.work < ends && s.going() && s.cost.Messages.Max != s.cost.Bound.Value; w.work += instanceWork {
		ids, i, j := slices.Clone(best.IDs), src.Choose(n), src.Choose(n)
		ids[i], ids[j] = ids[j], ids[i]
		if next := try(with(best, ids), 0); next >= height {
			best, height = with(best, ids), next
		}
	}
}
