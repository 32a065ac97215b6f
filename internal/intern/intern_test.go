package intern_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/internal/intern"
)

func TestMemosAgreeWithAMap(t *testing.T) {
	for _, memo := range []interface {
		Get(a, b int32) (int32, bool)
		Put(a, b, value int32) int32
	}{new(intern.Memo), new(intern.Chains)} {
		r, twin := rand.New(rand.NewPCG(1, 2)), map[[2]int32]int32{}
		for i := range int32(700_000) {
			a, b := r.Int32N(60_000), r.Int32N(20)-3
			want, known := twin[[2]int32{a, b}]
			if got, ok := memo.Get(a, b); ok != known || got != want {
				t.Fatalf("%T: (%d, %d) is %d, %t instead of %d, %t", memo, a, b, got, ok, want, known)
			}
			if !known {
				twin[[2]int32{a, b}] = memo.Put(a, b, i)
			}
		}
	}
}

func TestListsAgreeWithAMap(t *testing.T) {
	var lists intern.Lists
	r, twin, all := rand.New(rand.NewPCG(1, 2)), map[string]int32{"[]": 0}, [][]int32{nil}
	for i := range 100_000 {
		list := make([]int32, r.IntN(7)+5000*max(1-i%5000, 0))
		for j := range list {
			list[j] = r.Int32N(6) - 1
		}
		want, known := twin[fmt.Sprint(list)]
		if !known {
			want, all = int32(len(all)), append(all, list)
			twin[fmt.Sprint(list)] = want
		}
		id, added := lists.Add(list...)
		require.True(t, id == want && added != known)
	}
	for id, list := range all {
		require.True(t, slices.Equal(list, lists.Get(int32(id))))
	}
}
