package trees_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/protocols/internal/measure"
	"github.com/everyway-go/everyway/protocols/trees"
)

// §2.6.2: a path that is started from one end takes 2d, and all initiators cost 4n-4.
func TestMinFTreeReachesItsBounds(t *testing.T) {
	assert.Equal(t, measure.Exactly(8), measure.Prove(t, trees.MinFTree, measure.On{Graph: "path:5", Initiators: "0"}).Time)
	assert.Equal(t, measure.Span(3*9-3, 4*9-4), measure.Prove(t, trees.MinFTree, measure.On{Graph: "tree:9"}).Messages)
}
