package tutorial

import (
	"testing"

	"github.com/everyway-go/everyway"
)

func TestEcho(t *testing.T) { everyway.Check(t, Echo) }
