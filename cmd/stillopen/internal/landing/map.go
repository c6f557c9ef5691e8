package landing

import (
	"slices"
	"time"

	"stillopen/github"
	"stillopen/schema"
)

// A Map is what is known of the ways through one repository's branches.
// Whatever it lacks is in doubt.
type Map struct {
	Repo  schema.Repo
	Names Names

	// What GitHub says.
	branches map[github.Branch]github.BranchPulls
	Details  map[int]github.Pull // by number: each with its History and Stacked

	// What the clone shows.
	InTrunk map[int]bool  // by number: a long-lived branch has its work
	InHead  map[Pair]bool // the head of one pull request has the work of another
}

// A Pair is the number of a pull request, and that of one of its base's.
type Pair struct{ Child, Parent int }

// NewMap returns a Map that knows only the names of long-lived branches.
func NewMap(repo schema.Repo, names Names) *Map {
	return &Map{
		Repo: repo, Names: names,
		branches: map[github.Branch]github.BranchPulls{}, Details: map[int]github.Pull{},
		InTrunk: map[int]bool{}, InHead: map[Pair]bool{},
	}
}

// key gives one value for all the spellings of a branch's repository.
func key(b github.Branch) github.Branch {
	b.Repo = schema.Ref{Repo: b.Repo}.Key().Repo
	return b
}

// Add takes in GitHub's answer about a branch.
func (m *Map) Add(b github.Branch, pulls github.BranchPulls) { m.branches[key(b)] = pulls }

// Needs reports whether to ask GitHub about a branch could add anything.
func (m *Map) Needs(b github.Branch) bool {
	_, known := m.branches[key(b)]
	return !known && b.Name != "" && !b.Repo.IsZero() && !m.Names.LongLived(b.Name)
}

// Branch returns what is known of a branch.
func (m *Map) Branch(b github.Branch) Branch {
	pulls, known := m.branches[key(b)]
	named := m.Names.LongLived(b.Name)
	gone := b.Repo.IsZero() && b.Name != "" // with its fork, so it can have no more pull requests
	if !known && !named && !gone {
		pulls.Doubtful = true
	}
	return Branch{BranchPulls: pulls, Named: named}
}

// LongLived reports whether the repository's branch of that name is known to be long-lived.
func (m *Map) LongLived(name string) bool { return m.named(name).LongLived() }

// InRepo returns the repository's own branch of that name.
func (m *Map) InRepo(name string) github.Branch { return github.Branch{Repo: m.Repo, Name: name} }

func (m *Map) named(name string) Branch { return m.Branch(m.InRepo(name)) }

// Route returns p, and the pull requests through which its work may have gone
// on, as far as m shows. These are the ones that [Map.Place] looks at.
func (m *Map) Route(p github.Pull) []github.Pull {
	route := []github.Pull{p}
	for i := 0; i < len(route); i++ {
		next := slices.Concat(m.Parents(route[i]), m.successors(route[i]))
		if len(m.Parents(route[i])) > 0 {
			next = append(next, m.named(route[i].Base).in(github.Open)...)
		}
		for _, q := range next {
			if !slices.ContainsFunc(route, func(seen github.Pull) bool { return seen.Number == q.Number }) {
				route = append(route, q)
			}
		}
	}
	return route
}

// Parents returns the pull requests that have merged p's base into another
// branch, the earliest first. A long-lived base has none that matter.
func (m *Map) Parents(p github.Pull) []github.Pull {
	base := m.named(p.Base)
	if base.LongLived() || p.State == github.Closed {
		return nil
	}
	parents := base.in(github.Merged)
	slices.SortFunc(parents, func(a, b github.Pull) int { return a.Ended.Compare(b.Ended) })
	return parents
}

// successors returns the open or merged pull requests that came from a merged one's branch after it.
func (m *Map) successors(p github.Pull) []github.Pull {
	own := m.Branch(p.From)
	if p.State != github.Merged || own.LongLived() || m.LongLived(p.Base) {
		return nil
	}
	return slices.DeleteFunc(own.Newer(p), func(q github.Pull) bool { return q.State == github.Closed })
}

// A merge takes the head as it was some seconds before, so a child that merged
// just ahead of its parent may have been left out.
const safeGap = 10 * time.Second

// TookAlong reports whether a parent is shown to have merged with p's work in it.
func (m *Map) TookAlong(parent, p github.Pull) bool {
	history := m.Details[parent.Number].History
	byTimes := p.State == github.Merged &&
		parent.Created.Before(p.Ended) &&
		parent.Ended.Sub(p.Ended) >= safeGap &&
		history.Known && history.ForcePushed.Before(p.Ended)
	return byTimes || m.InHead[Pair{p.Number, parent.Number}]
}
