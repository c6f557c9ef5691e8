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

// A List collects the references that one command was given.
type List struct {
	host string
	refs []Ref // in the order given
	seen map[Ref]bool

	// homes holds the first two repositories that URLs, objects and rows name.
	// A bare number beside them is from the same place, if that is one place.
	homes []schema.Repo

	named []entry // those with a repoName, which Resolve compares with their repository
}

// NewList returns an empty List that takes URLs on host.
func NewList(host string) *List { return &List{host: host, seen: map[Ref]bool{}} }

// Empty reports whether l has no reference.
func (l *List) Empty() bool { return len(l.refs) == 0 }

// An entry is a reference, as it was given.
type entry struct {
	Ref
	home bool // bare numbers in the same list belong to its repository, as with a URL

	repoName string // its repository without the owner, if that is all that was given
}

func (l *List) add(entries []entry) error {
	for _, e := range entries {
		if e.home && len(l.homes) < 2 && !slices.ContainsFunc(l.homes, func(r schema.Repo) bool { return r.Key() == e.Repo.Key() }) {
			l.homes = append(l.homes, e.Repo)
		}
		if e.repoName != "" {
			l.named = append(l.named, e)
		}
		if key := e.Key(); !l.seen[key] {
			l.seen[key] = true
			l.refs = append(l.refs, e.Ref)
		}
		// Twice the limit, since Resolve may find that "7" and "acme/board#7" are one.
		if len(l.refs) > 2*MaxRefs {
			return tooMany(l.refs[MaxRefs])
		}
	}
	return nil
}

func tooMany(first Ref) error {
	return fmt.Errorf("more than 1,000 pull requests, from %s on; check them 1,000 at a time", text.Quote(first.String()))
}

// Resolve returns the distinct references in the order given, each with its
// repository in one spelling. It calls defaultRepo only if a number needs it.
func (l *List) Resolve(defaultRepo func() (schema.Repo, error)) (list []Ref, _ error) {
	home, err := l.home(defaultRepo)
	if err != nil {
		return nil, err
	}
	for _, e := range l.named {
		if repo := cmp.Or(e.Repo, home); !strings.EqualFold(e.repoName, repo.Name) {
			return nil, fmt.Errorf("%d is said to be in %s, which is not %s; give its repository as OWNER/NAME", e.Number, text.Quote(e.repoName), repo)
		}
	}
	spellings := map[string]schema.Repo{}
	for _, ref := range l.refs {
		repo := cmp.Or(ref.Repo, home)
		ref.Repo = cmp.Or(spellings[repo.Key()], repo)
		spellings[repo.Key()] = ref.Repo
		switch {
		case slices.Contains(list, ref):
		case len(list) == MaxRefs:
			return nil, tooMany(ref)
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
	bare := slices.IndexFunc(l.refs, func(r Ref) bool { return r.Repo.IsZero() })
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
