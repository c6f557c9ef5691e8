package claims

import (
	"slices"

	"stillopen/schema"
)

// ByPull makes one of all the mentions of each pull request. Each must have its repository.
func ByPull(mentions []Mention) []Mention {
	var joined []Mention
	index := map[schema.Ref]int{}
	for _, m := range mentions {
		i, seen := index[m.Key()]
		if !seen {
			index[m.Key()] = len(joined)
			joined = append(joined, m)
			continue
		}
		joined[i].Claims |= m.Claims
		joined[i].MayBeIssue = joined[i].MayBeIssue && m.MayBeIssue
	}
	return joined
}

// ByLine is [ByPull] for each line. It reuses the memory of mentions.
func ByLine(mentions []Mention) []Mention {
	joined := mentions[:0]
	for len(mentions) > 0 {
		end := slices.IndexFunc(mentions, func(m Mention) bool { return m.Line != mentions[0].Line })
		if end < 0 {
			end = len(mentions)
		}
		joined = append(joined, ByPull(mentions[:end])...)
		mentions = mentions[end:]
	}
	return joined
}
