package cyclic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

func TestWorstRings(t *testing.T) {
	assert.Equal(t, []int{1, 5, 3, 6, 2, 7, 4, 8}, cyclic.Halving(8))
	assert.Equal(t, []int{1, 3, 2, 4, 5}, cyclic.Halving(5))
	assert.Equal(t, []int{1, 4, 5, 2, 6, 7, 3, 8, 9}, cyclic.Thirding(9))
	assert.Equal(t, []int{1, 5, 3, 7, 2, 6, 4, 8}, cyclic.BitReversal(8))
}

func TestPlay(t *testing.T) {
	ring := []int{4, 15, 7, 8, 5, 11, 9, 12}
	assert.Equal(t, [][]int{ring, {4, 7, 5, 9}, {4, 5}, {4}}, cyclic.Play(ring, cyclic.LeastWithin(1)), "Fig. 3.22")
	assert.Equal(t, [][]int{ring, {4, 5}, {4}}, cyclic.Play(ring, cyclic.LeastWithin(2)))
	assert.Equal(t, []int{7, 3}, cyclic.Play([]int{8, 7, 9, 3, 10, 6}, cyclic.LeastWithin(1))[1][:2], "Fig. 3.19")
}
