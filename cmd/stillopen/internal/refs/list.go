package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// The most that one command checks.
const (
	MaxRefs  = 1000
	MaxRepos = 50
)

// The limits on input. Parsing a word, an item or a row takes many times its size, so these bound the memory used.
const (
	maxInputMiB = 16       // gh can print whole descriptions beside each number
	maxWord     = 64 << 10 // bytes
	maxItem     = 2 << 20  // bytes of a JSON value
	maxCells    = 20_000   // in a row; a spreadsheet has at most 16,384
	maxTitles   = 100      // lines above a table's header
)

// A List collects the references that one command was given. Every reader hands
// them to [List.add] one at a time, so its size does not grow with the input.
type List struct {
	host    string
	entries []entry        // distinct, in the order given
	seen    map[entry]bool // the same, in lower case

	// homes holds the first two repositories that URLs, objects and rows name.
	// A bare number beside them is from the same place, if that is one place.
	homes []schema.Repo
}

// NewList returns an empty List that takes URLs on host.
func NewList(host string) *List { return &List{host: host, seen: map[entry]bool{}} }

// Empty reports whether l has no reference.
func (l *List) Empty() bool { return len(l.entries) == 0 }

// An entry is a reference, as it was given.
type entry struct {
	schema.Ref
	home bool // bare numbers in the same list belong to its repository, as with a URL

	repoName string // its repository without the owner, if that is all that was given
}

func (l *List) add(e entry) {
	if e.home && len(l.homes) < 2 && !slices.ContainsFunc(l.homes, func(r schema.Repo) bool { return r.Key() == e.Repo.Key() }) {
		l.homes = append(l.homes, e.Repo)
	}
	// A pull request may be given with or without its repository, and with or
	// without a repoName. Past four times the limit, Resolve is sure to refuse.
	key := entry{Ref: e.Key(), repoName: strings.ToLower(e.repoName)}
	if !l.seen[key] && len(l.entries) <= 4*MaxRefs {
		l.seen[key] = true
		l.entries = append(l.entries, e)
	}
}

// Resolve returns the distinct references in the order given, each with its
// repository in one spelling. It calls defaultRepo only if a number needs it.
func (l *List) Resolve(defaultRepo func() (schema.Repo, error)) (list []schema.Ref, _ error) {
	home, err := l.home(defaultRepo)
	if err != nil {
		return nil, err
	}
	spellings := map[string]schema.Repo{}
	for _, e := range l.entries {
		repo := cmp.Or(e.Repo, home)
		if e.repoName != "" && !strings.EqualFold(e.repoName, repo.Name) {
			return nil, fmt.Errorf("%d is said to be in %s, which is not %s; give its repository as OWNER/NAME", e.Number, text.Quote(e.repoName), repo)
		}
		ref := schema.Ref{Repo: cmp.Or(spellings[repo.Key()], repo), Number: e.Number}
		spellings[repo.Key()] = ref.Repo
		switch {
		case slices.Contains(list, ref):
		case len(list) == MaxRefs:
			return nil, fmt.Errorf("more than 1,000 pull requests, from %s on; check them 1,000 at a time", text.Quote(ref.String()))
		case len(spellings) > MaxRepos:
			return nil, fmt.Errorf("more than %d repositories, from %s on; check them %[1]d at a time", MaxRepos, text.Quote(ref.String()))
		default:
			list = append(list, ref)
		}
	}
	return list, nil
}

// home returns the repository of the bare numbers, if there are any.
func (l *List) home(defaultRepo func() (schema.Repo, error)) (schema.Repo, error) {
	bare := slices.IndexFunc(l.entries, func(e entry) bool { return e.Repo.IsZero() })
	switch {
	case bare < 0:
		return schema.Repo{}, nil
	case len(l.homes) == 0:
		return defaultRepo()
	case len(l.homes) == 1:
		return l.homes[0], nil
	default:
		return schema.Repo{}, fmt.Errorf(`"%d" could be in %s or in %s; write it as OWNER/NAME#%[1]d`, l.entries[bare].Number, l.homes[0], l.homes[1])
	}
}
