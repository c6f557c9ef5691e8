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
	host string
	refs []schema.Ref // distinct, in the order given

	// repoNames has a key for each of refs. Its value is the names, without an owner, that were
	// given for the repository. Two different ones are enough for Resolve to find a wrong one.
	repoNames map[schema.Ref][]string

	// homes holds the first two repositories that URLs, objects and rows name.
	// A bare number beside them is from the same place, if that is one place.
	homes []schema.Repo
}

// NewList returns an empty List that takes URLs on host.
func NewList(host string) *List { return &List{host: host, repoNames: map[schema.Ref][]string{}} }

// Empty reports whether l has no reference.
func (l *List) Empty() bool { return len(l.refs) == 0 }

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
	// Resolve may find that "7" and "acme/board#7" are one, but past twice the limit it is sure to refuse.
	if len(l.refs) > 2*MaxRefs {
		return
	}
	key := e.Key()
	names, seen := l.repoNames[key]
	if !seen {
		l.refs = append(l.refs, e.Ref)
	}
	if e.repoName != "" && (len(names) == 0 || len(names) == 1 && !strings.EqualFold(names[0], e.repoName)) {
		names = append(names, e.repoName)
	}
	l.repoNames[key] = names
}

// Resolve returns the distinct references in the order given, each with its
// repository in one spelling. It calls defaultRepo only if a number needs it.
func (l *List) Resolve(defaultRepo func() (schema.Repo, error)) (list []schema.Ref, _ error) {
	home, err := l.home(defaultRepo)
	if err != nil {
		return nil, err
	}
	spellings := map[string]schema.Repo{}
	for _, ref := range l.refs {
		repo := cmp.Or(ref.Repo, home)
		for _, name := range l.repoNames[ref.Key()] {
			if !strings.EqualFold(name, repo.Name) {
				return nil, fmt.Errorf("%d is said to be in %s, which is not %s; give its repository as OWNER/NAME", ref.Number, text.Quote(name), repo)
			}
		}
		ref.Repo = cmp.Or(spellings[repo.Key()], repo)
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
	bare := slices.IndexFunc(l.refs, func(r schema.Ref) bool { return r.Repo.IsZero() })
	switch {
	case bare < 0:
		return schema.Repo{}, nil
	case len(l.homes) == 0:
		return defaultRepo()
	case len(l.homes) == 1:
		return l.homes[0], nil
	default:
		return schema.Repo{}, fmt.Errorf(`"%d" could be in %s or in %s; write it as OWNER/NAME#%[1]d`, l.refs[bare].Number, l.homes[0], l.homes[1])
	}
}
