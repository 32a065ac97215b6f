// Package rapidgen offers the generators as rapid generators, for tests.
// Importing it registers rapid's flags.
package rapidgen

import (
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Source answers a generator's choices with rapid's draws, so that rapid can
// replay and shrink them.
func Source(t *rapid.T) properties.Source { return source{t} }

type source struct{ t *rapid.T }

func (s source) Choose(n int) int     { return rapid.IntRange(0, n-1).Draw(s.t, "choice") }
func (s source) Vary(_, many int) int { return s.Choose(many) }

// Instance draws instances of up to about maxNodes nodes that meet the claim's
// restrictions.
func Instance(c properties.Claim, maxNodes int) *rapid.Generator[*model.Instance] {
	return rapid.Custom(func(t *rapid.T) *model.Instance {
		for range 100 {
			if in := generators.Draw(Source(t), c, rapid.IntRange(2, max(maxNodes, 2)).Draw(t, "n")); in != nil {
				return in
			}
		}
		t.Skip("no network was admitted")
		return nil
	})
}

// Network draws networks of up to about maxNodes nodes, with their port order,
// labels and weights, that meet the restrictions.
func Network(r properties.Restrictions, maxNodes int) *rapid.Generator[*model.Network] {
	instances := Instance(properties.Claim{Spec: properties.Spec{Restrictions: r}}, maxNodes)
	return rapid.Map(instances, func(in *model.Instance) *model.Network { return in.Network })
}
