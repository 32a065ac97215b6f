package view_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
	"github.com/everyway-go/everyway/model"
)

type entry struct {
	host, event string
	clock       map[string]int
}

// parseLog reads a log as ShiViz does, with the pattern on its first line.
func parseLog(t *testing.T, log string) (entries []entry) {
	t.Helper()
	parts := strings.SplitN(log, "\n", 3)
	require.Empty(t, parts[1], "there is one execution")
	for _, match := range regexp.MustCompile("(?m)^"+parts[0]+"$").FindAllStringSubmatch(parts[2], -1) {
		e := entry{host: match[1], event: match[3]}
		require.NoError(t, json.Unmarshal([]byte(match[2]), &e.clock))
		entries = append(entries, e)
	}
	require.Equal(t, 2*len(entries), strings.Count(parts[2], "\n"), "every line belongs to an entry")
	return entries
}

func TestTheClocksOfShout(t *testing.T) {
	entries := parseLog(t, written(t, view.ShiViz, fromCorpus(t, "shout.as-printed")))
	var got [][3]int
	for _, e := range entries {
		got = append(got, [3]int{e.clock["node0"], e.clock["node1"], e.clock["node2"]})
	}
	assert.Equal(t, [][3]int{
		{1, 0, 0}, {0, 1, 0}, {0, 0, 1},
		{2, 0, 0}, {2, 2, 0}, {3, 2, 0}, {2, 0, 2}, {4, 2, 2}, {2, 3, 2},
		{2, 3, 3}, // the No that overtakes carries the later clock of node 1
		{2, 3, 4},
	}, got)
	assert.Equal(t, "node 0 is asleep", entries[0].event)
	assert.Contains(t, entries[10].event, "8. node 2 gets question from 1: ignores it [Violated: termination. deadlock")
}

// pasts gives the steps that happen before each step, itself included. It tells
// messages apart by their text, where the log goes by their positions.
func pasts(c *counterexamples.Counterexample) []map[int]bool {
	type letter struct {
		node int
		port model.Port
		text string
	}
	senders := map[letter][]int{}
	var pasts []map[int]bool
	for i, s := range c.Steps {
		past := map[int]bool{i: true}
		for j, earlier := range c.Steps[:i] {
			if earlier.Node == s.Node {
				maps.Copy(past, pasts[j])
			}
		}
		if s.Kind == model.Delivery {
			l := letter{s.Node, s.Port, model.Describe(s.Message)}
			maps.Copy(past, pasts[senders[l][0]])
			senders[l] = slices.Delete(senders[l], 0, 1)
		}
		for _, send := range s.Effect.Sends {
			node, port := c.Instance.Peer(s.Node, send.Port)
			l := letter{node, port, model.Describe(send.Message)}
			senders[l] = append(senders[l], i)
		}
		pasts = append(pasts, past)
	}
	return pasts
}

func TestAClockCountsTheEventsThatHappenBefore(t *testing.T) {
	for name, c := range samples(t) {
		t.Run(name, func(t *testing.T) {
			n := c.Instance.Nodes()
			entries := parseLog(t, written(t, view.ShiViz, c))
			require.Len(t, entries, n+len(c.Steps))
			for i, past := range pasts(c) {
				want := map[string]int{}
				for j := range past {
					host := fmt.Sprint("node", c.Steps[j].Node)
					want[host] = max(want[host], 1) + 1 // the initial status is an event too
				}
				assert.Equal(t, fmt.Sprint("node", c.Steps[i].Node), entries[n+i].host)
				assert.Equal(t, want, entries[n+i].clock, "step %d", i+1)
			}
		})
	}
}
