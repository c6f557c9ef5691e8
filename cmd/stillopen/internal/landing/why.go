package landing

import (
	"fmt"
	"strings"

	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
)

// Why says what became of the work, in a phrase that starts with a verb. If
// that is unknown, it says what would settle it. show makes a branch's name safe
// for its reader.
func (p Place) Why(show func(name string) string) string {
	steps := []string{into(p.Path[0], show)}
	for _, next := range p.Path[1:] {
		steps = append(steps, fmt.Sprintf("%s %s", next.Ref, into(next, show)))
	}
	why := strings.Join(steps, ", then ")

	const fetch = "; `stillopen stranded --fetch` in a clone can show whether it did"
	switch p.cause {
	case inTrunk:
		return why + ", and the clone shows its work on a long-lived branch"
	case inStack:
		return why + ", in a stack that GitHub merges as one"
	case deadBase:
		return why + ", which goes nowhere: it is the branch of " + phrase.Ending(p.other)
	case deletedBase:
		return why + ": GitHub closed it when that branch was deleted"
	case unsureParent:
		return fmt.Sprintf("%s, and %s may not have taken it along from there%s", why, p.other.Ref, fetch)
	case otherHead:
		return fmt.Sprintf("%s, which goes nowhere, but %s came from the same branch and may hold its work; compare the two, or run `stillopen stranded --fetch` in a clone once that has merged", why, p.other.Ref)
	case noParent:
		return why + ", which no pull request takes further; if that branch is long-lived, say so with --long-lived or `git config stillopen.longLived`"
	case poorAnswer:
		return why + ", and GitHub's answer about what came next was incomplete; try again, or run `stillopen stranded --fetch` in a clone"
	case tooManySteps:
		return fmt.Sprintf("%s, and was followed no further; `stillopen stranded %d` goes on from there", why, p.Path[len(p.Path)-1].Number)
	default:
		return why
	}
}

func into(p github.Pull, show func(string) string) string {
	switch p.State {
	case github.Open:
		return "would merge into " + show(p.Base)
	case github.Merged:
		return "merged into " + show(p.Base)
	default:
		return "did not merge into " + show(p.Base)
	}
}
