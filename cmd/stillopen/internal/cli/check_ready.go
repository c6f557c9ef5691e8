package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

func noStanding(flag string) error {
	return config.Faultf(flag, "a cassette or a server knows only states; ask GitHub itself, or use --scenario to test with checks and reviews")
}

// weighStanding counts an open pull request's standing towards the exit status,
// and returns what to add to its line.
func weighStanding(sys System, out *listing, f facts.Fact) string {
	obstacles, unknowns := verify.Obstacles(f.Standing), verify.Unknowns(f.Standing)
	out.wrong = out.wrong || len(obstacles) > 0
	out.unsure = out.unsure || len(unknowns) > 0
	if f.Unpushed == github.Yes {
		say(sys.Stderr, fmt.Sprintf("%s has unpushed commits here, so its conflicts and checks are about older code", f.Ref))
	}
	if len(obstacles)+len(unknowns) == 0 {
		return ""
	}
	return "  " + strings.Join(slices.Concat(obstacles, unknowns), ", ")
}

// A readyLine is a line of check --ready --json.
type readyLine struct {
	Repo   schema.Repo   `json:"repo"`
	Number int           `json:"number"`
	State  github.State  `json:"state,omitzero"`
	Reason schema.Reason `json:"reason,omitzero"`

	// Only for an open one.
	Draft     any           `json:"draft,omitzero"` // true, false or "unknown"
	Conflicts github.YesNo  `json:"conflicts,omitzero"`
	Review    github.Review `json:"review,omitzero"`
	Checks    github.Checks `json:"checks,omitzero"`

	Branch string `json:"branch,omitzero"`
}

func readyLineOf(p github.Pull, branch string) readyLine {
	const unknown = "unknown"
	line := readyLine{Repo: p.Repo, Number: p.Number, State: p.State, Reason: p.Doubt, Branch: branch}
	if p.State != github.Open {
		return line
	}
	line.Draft = p.Standing.Draft == github.Yes
	if p.Standing.Draft == "" {
		line.Draft = unknown
	}
	line.Conflicts = cmp.Or(p.Standing.Conflicts, unknown)
	line.Review = cmp.Or(p.Standing.Review, unknown)
	line.Checks = cmp.Or(verify.ShownChecks(p.Standing.Checks), unknown)
	return line
}
