package counterexamples

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/properties"
)

// Summary says what a check covered, and gives the verdict on each property.
func Summary(claim properties.Claim, r *checker.Report) string {
	var b strings.Builder
	line := func(applies bool, name, format string, args ...any) {
		if applies {
			fmt.Fprintf(&b, "  %-11s %s\n", name, fmt.Sprintf(format, args...))
		}
	}
	if r.ProvedUpTo > 0 {
		line(true, "proved", "every interleaving on every %s of up to %d nodes (%s)", claim.Network(), r.ProvedUpTo, count(r.Networks, "network"))
		line(true, "", "%s", generators.Covered(claim, r.ProvedUpTo))
	}
	engines := strings.Join(r.Engines, "; ")
	line(r.Searched > 0, "searched", "%s, %s, %s (%s)", count(r.Searched, "instance"), configurations(r.Configurations), count(r.Outcomes, "outcome"), engines)
	line(r.Searched == 0 && r.Configurations.Sign() > 0, "visited", "%s, but not all (%s)", configurations(r.Configurations), engines)
	line(r.Runs > 0, "sampled", "%s of %s of up to %d nodes", count(r.Runs, "execution"), count(r.Sampled, "instance"), r.SampledUpTo)
	if r.Searched+r.Sampled == 1 {
		seen := map[bool]string{true: " in the samples"}
		line(r.Messages.Known, "messages", "%s%s", span(r.Messages), seen[r.Searched == 0])
		line(r.Time.Known, "ideal time", "%s%s", span(r.Time), seen[r.Verdict != checker.Proved])
	}
	for _, mark := range r.Unreached {
		line(true, "never met", "%s", plain(mark, 300))
	}
	line(r.Limit != "", "stopped", "%s", plain(r.Limit, 300))
	b.WriteString("\n")
	for _, p := range r.Properties {
		verdict := string(p.Verdict)
		if p.Verdict == checker.Passed && r.ProvedUpTo > 0 {
			verdict = fmt.Sprintf("proved to n = %d, passed beyond", r.ProvedUpTo)
		}
		if p.Verdict != checker.Inconclusive || r.Verdict != checker.Violated {
			fmt.Fprintf(&b, "  %-12s  %s\n", verdict, plain(p.Property, 300))
		}
	}
	return b.String()
}

func count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func configurations(n *big.Int) string {
	if digits := n.String(); len(digits) > 15 {
		return fmt.Sprintf("%s.%s × 10^%d configurations", digits[:1], digits[1:3], len(digits)-1)
	}
	return count(int(n.Int64()), "configuration")
}

func span(r checker.Range) string {
	switch r.Max {
	case r.Min:
		return humanize.Comma(int64(r.Min))
	case checker.Unbounded:
		return humanize.Comma(int64(r.Min)) + " or more, without limit"
	}
	return humanize.Comma(int64(r.Min)) + " to " + humanize.Comma(int64(r.Max))
}
