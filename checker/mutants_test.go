package checker

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/internal/depth"
)

// Each mutant is a plausible mistake in an engine.
var mutants = []struct{ name, file, right, wrong string }{
	{"ignores the futures", "commute.go", "w.futures.prependAll(c.inbox, ahead), 0)", "w.futures.prependAll(c.inbox, 0*ahead), 0)"},
	{"ignores the order of sends", "commute.go", "slices.SortStableFunc(sent, w.order)",
		"slices.SortFunc(sent, func(a, b letter) int { return int(a.port-b.port)*1000 + int(a.message-b.message) })"},
	{"ignores costs when commuting", "commute.go", "w.weigh2(a, b) == w.weigh2(first, second) &&", ""},
	{"ignores local invariants when commuting", "commute.go", "w.broken(p.node, p.local, o) == 0 &&", ""},
	{"ignores that an event can be disabled", "commute.go", "seconds == nil ||", ""},
	{"walks only one step", "commute.go", "(s.next != at || !shrinks)", "!shrinks"},
	{"takes any group as persistent", "persistent.go", "if !r.justified(c, aim{event: m.event, group: c}, r.explore(v, c, int32(i))) {",
		"if r.explore(v, c, int32(i)); m.event < 0 {"},
	{"takes any impulse as now or never", "persistent.go", "	return ok\n", "	return true\n"},
	{"believes every farewell", "oneshot.go", "event > alarm && b.believe(belief{true, b.letter(node, event)})", "event > alarm"},
	{"never confirms its beliefs", "oneshot.go", "	return confirmed\n", "	return confirmed || true\n"},
	{"forgets what the rivals would send", "oneshot.go", "out[p.to] = b.futures.union(out[p.to], b.futures.prependAll(b.bundle(p), 0))", "_ = p"},
	{"saturates only once", "symbolic.go", "again || slot <= i", "again"},
	{"takes only empty queues as final", "symbolic_finals.go", "case len(closed) > 0 && closed[0] == level:", "case len(closed) > 0 && closed[0] == level && b.value == 0:"},
	{"ignores fairness", "cycles.go", "			if leg == nil {\n				return nil\n			}\n", "			if leg == nil {\n				leg, end = c.walk(at, func(int, edge) bool { return true })\n			}\n"},
	{"takes every entity as deaf", "lockstep.go", "return !hears[p.to]", "return !hears[p.to] || len(t.turns[p.to]) > 1"},
}

// TestBrokenEnginesAreCaught compiles each mistake into the engines, and
// requires the comparison with naive search to fail.
func TestBrokenEnginesAreCaught(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			source, err := os.ReadFile(m.file)
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(source), m.right), "the mutant no longer applies")
			if !depth.Deep() {
				t.Skip("set EVERYWAY_DEEP to compile and run it")
			}
			original, err := filepath.Abs(m.file)
			require.NoError(t, err)
			mutated, overlay := filepath.Join(t.TempDir(), m.file), filepath.Join(t.TempDir(), "overlay.json")
			require.NoError(t, os.WriteFile(mutated, []byte(strings.Replace(string(source), m.right, m.wrong, 1)), 0o600))
			replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: mutated}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlay, replacements, 0o600))
			output, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-timeout=100s", "-overlay", overlay, "-run", "TestEnginesAgree", ".").CombinedOutput()
			require.Error(t, err, "the mutant survived")
			require.Regexp(t, `Messages:\s+seed \d+|panic: runtime error`, string(output)[:min(len(output), 4000)])
		})
	}
}
