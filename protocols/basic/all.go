package basic

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{
		FloodingAll, Flooding, HyperFlood, KBcast, WFlood, Shout, ShoutPlus, MultipleSPT, MultiShout, TDCast,
		HeartbeatElection, WaveEcho,
	}
}
