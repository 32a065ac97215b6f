package canon_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model/internal/canon"
)

func TestMain(m *testing.M) { seeded.Main(m) }

type tree struct {
	flag     bool
	number   int64
	text     string
	pair     [2]string
	list     []int8
	children []tree
	named    map[string]*tree
	boxed    any
}

func drawTree(t *rapid.T, depth int) (v tree) {
	small := func() int { return rapid.IntRange(0, 2).Draw(t, "") }
	texts := []string{"", "a", "aa"}
	switch rapid.IntRange(0, 4+3*min(depth, 1)).Draw(t, "") {
	case 0:
		v.flag, v.number = small() == 1, int64(small())
	case 1:
		v.text, v.pair = texts[small()], [2]string{texts[small()], texts[small()]}
	case 2:
		v.list = [][]int8{nil, {}, {0}}[small()]
	case 3:
		v.boxed = []any{0, int8(0), []int{0}}[small()]
	case 5:
		v.children = []tree{drawTree(t, depth-1), drawTree(t, depth-1)}[:small()]
	case 6:
		v.named = map[string]*tree{texts[small()]: new(drawTree(t, depth-1)), texts[small()]: nil}
	case 7:
		v.boxed = new(drawTree(t, depth-1))
	}
	return v
}

func scribble(v *tree) {
	if v == nil {
		return
	}
	v.number += 10
	for i := range v.list {
		v.list[i]++
	}
	for i := range v.children {
		scribble(&v.children[i])
	}
	for _, child := range v.named {
		scribble(child)
	}
	clear(v.named)
	switch boxed := v.boxed.(type) {
	case *tree:
		scribble(boxed)
	case []int:
		boxed[0]++
	}
}

func TestEncodingAgreesWithDeepEqual(t *testing.T) {
	var codec canon.Codec
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			a, b := drawTree(t, 2), drawTree(t, 2)
			require.Equal(t, reflect.DeepEqual(a, b), codec.Equal(&a, &b))
			require.Equal(t, reflect.DeepEqual(a, b), codec.Equal(a, b))
		}
	})
}

func TestACloneIsEqualAndSharesNothing(t *testing.T) {
	var codec canon.Codec
	rapid.Check(t, func(t *rapid.T) {
		original := drawTree(t, 3)
		before := canon.Printers{}.Describe(original)
		clone, err := codec.Clone(&original)
		require.NoError(t, err)
		require.Equal(t, &original, clone)
		scribble(clone.(*tree))
		require.Equal(t, before, canon.Printers{}.Describe(original))
	})
}

func TestFloatsAreComparedByTheirBits(t *testing.T) {
	var codec canon.Codec
	assert.True(t, codec.Equal(math.NaN(), math.NaN()))
	assert.False(t, codec.Equal(0.0, math.Copysign(0, -1)))
}

func TestWhatCannotBeCopiedIsRefusedByFieldName(t *testing.T) {
	type state struct {
		inner struct{ done chan int }
	}
	list, loop := []int8{1, 2, 3}, &tree{}
	loop.boxed = loop
	for text, v := range map[string]any{
		"state.inner.done is a channel":                      &state{inner: struct{ done chan int }{}},
		"tree.boxed is a func":                               &tree{boxed: func() {}},
		"tree.children[0].list shares memory with tree.list": &tree{list: list, children: []tree{{list: list[2:]}}},
		"tree.boxed shares memory with tree":                 loop,
		"tree.boxed is an error":                             &tree{boxed: assert.AnError},
		"keys hold pointers":                                 &tree{boxed: map[*int]bool{}},
		"has a key that holds a pointer":                     &tree{boxed: map[any]bool{new(int): true}},
	} {
		_, err := new(canon.Codec).Append(nil, v)
		require.ErrorContains(t, err, text)
		if _, err := new(canon.Codec).Clone(v); !strings.HasSuffix(text, "tree.list") { // a copy simply shares nothing
			require.ErrorContains(t, err, text)
		}
	}
}
