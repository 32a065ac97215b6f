// Package depth lets the tests run quickly by day and deeply by night.
package depth

import "os"

// Deep reports whether EVERYWAY_DEEP is set.
func Deep() bool { return os.Getenv("EVERYWAY_DEEP") != "" }

// Pick gives deep in deep mode, and otherwise quick.
func Pick(quick, deep int) int {
	if Deep() {
		return deep
	}
	return quick
}
