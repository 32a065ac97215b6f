// Everyway verifies the message-passing protocols of its catalogue.
package main

import (
	"github.com/everyway-go/everyway/cli"
	"github.com/everyway-go/everyway/protocols"
)

func main() { cli.Main(protocols.All()...) }
