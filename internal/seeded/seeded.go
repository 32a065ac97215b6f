// Package seeded makes the project's own rapid tests repeatable.
package seeded

import (
	"flag"
	"os"
	"testing"

	_ "pgregory.net/rapid" // registers the flags

	"github.com/everyway-go/everyway/internal/depth"
)

// Main is a TestMain. Quick runs use a fixed seed; deep ones a fresh seed and
// many more cases. Flags on the command line still win.
func Main(m *testing.M) {
	settings := map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"}
	if depth.Deep() {
		settings = map[string]string{"rapid.checks": "3000", "rapid.nofailfile": "true"}
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
