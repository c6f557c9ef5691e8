package github

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"stillopen/github/internal/wire"
)

// branchData has the fields of an answer that are about one branch.
type branchData struct {
	open, ended pullPage
	based       wire.Field[count]
	fork        wire.Field[repositoryRow]
}

// readBranch adds what the answer says of the i'th branch. Any piece that
// cannot be read is a doubt, and the rows that can be read are kept beside it.
func (a *searchAnswer) readBranch(i int, data branchData) {
	as := aliasesOf(i)
	open, ended := data.open.Value, data.ended.Value
	branch := a.search.Branches[i]
	b := branchReader{answer: a, branch: branch, inFork: a.search.inFork(branch), forkID: data.fork.Value.ID.Value}
	b.readList(as.open, open, true)
	b.readList(as.ended, ended, false)

	bases := data.based.Value.TotalCount
	readable := open.Complete() && ended.Nodes.OK() && bases.OK() && (!b.inFork || b.forkID != "")
	a.found.Branches = append(a.found.Branches, BranchPulls{
		Pulls:    b.pulls,
		Doubtful: b.doubtful || !readable || b.hasErrors(as),
		CutOff:   !ended.Complete(),
		BaseOf:   bases.Value,
	})
	crowded := a.search.page < wire.MaxPage && (hasMore(open) || hasMore(ended))
	if b.spoiled || crowded {
		a.lostBranches = append(a.lostBranches, i)
	}
}

func hasMore(page wire.Page[pullRow]) bool { return page.PageInfo.Value.HasNextPage.Value }

// A branchReader picks one branch's pull requests out of all that have its name.
type branchReader struct {
	answer *searchAnswer
	branch Branch
	inFork bool
	forkID string // "" if the token cannot see the fork

	pulls    []Pull
	doubtful bool
	spoiled  bool // an optional field has nulled a row
}

// readList reads the list of open pull requests, or that of ended ones.
func (b *branchReader) readList(alias string, page wire.Page[pullRow], open bool) {
	for i, row := range page.Nodes.Value {
		path := rowPath(alias, i)
		if b.answer.spoiled(row, path) {
			b.spoiled = true
		}
		switch b.whose(row.Value) {
		case theirs:
		case forkless:
			// A fork that we can see is neither deleted nor hidden, so this should
			// be a stranger's. But to be wrong about an open one would block a push.
			b.doubtful = b.doubtful || open
		case unreadable:
			b.doubtful = true
		case ours:
			b.add(b.answer.pull(row.Value, path), open)
		}
	}
}

// add keeps a pull request that is in the right list. One that has ended is of
// no use without its head and its base, which tell whether the branch carries it.
func (b *branchReader) add(pull Pull, open bool) {
	usable := open && pull.State == Open || !open && pull.HasEnded() && pull.Head != "" && pull.Base != ""
	if !usable {
		b.doubtful = true
		return
	}
	pull.From = b.branch // as the caller spells it, which may be a fork's old name
	b.pulls = append(b.pulls, pull)
}

type ownership int

const (
	unreadable ownership = iota
	ours
	theirs
	forkless // from a fork that is deleted or hidden
)

// whose tells whose a row is. Forks are compared by id, which survives a rename.
func (b *branchReader) whose(row pullRow) ownership {
	var here bool
	switch id := row.HeadRepository.Value.ID.Value; {
	case !b.inFork && row.IsCrossRepository.OK():
		here = !row.IsCrossRepository.Value
	case b.inFork && row.HeadRepository.Null():
		return forkless
	case b.inFork && id != "":
		here = id == b.forkID
	default:
		return unreadable
	}
	switch {
	case !here:
		return theirs
	case row.HeadRefName.Value != b.branch.Name || row.Doubt() != "":
		return unreadable
	default:
		return ours
	}
}

// hasErrors reports whether an error may have hidden one of the branch's pull
// requests. One in an optional field cannot. Nor can one in a row's head
// repository, unless that is how the branch's rows are told.
func (b *branchReader) hasErrors(as branchAliases) bool {
	matters := func(path jsontext.Pointer) bool {
		return fieldsOn(path)&b.answer.search.fields == 0 && (b.inFork || path.LastToken() != "headRepository")
	}
	for _, alias := range []string{as.open, as.ended, as.based} {
		if slices.ContainsFunc(b.answer.reply.ErrorsAbout(wire.Repository.AppendToken(alias)), matters) {
			return true
		}
	}
	return false
}
