package facts

import (
	"context"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/github"
)

// Why it is not known whether commits are left behind, and what would settle it.
const (
	lacksHead  = "the clone lacks the commit that was merged; `stillopen stranded --fetch` gets it"
	lacksBase  = "the clone has no copy of the base, so what was merged in may be the base's; `stillopen stranded --fetch` gets it"
	tooShallow = "the clone is too shallow to tell; `git fetch --unshallow` would settle it"
	poorAnswer = "GitHub's answer about the branches that hold them was incomplete; try again"
	rewritten  = "it was rewritten, and no long-lived branch is shown to have all its work; " +
		"run `stillopen stranded --fetch`, and if this stays, compare it with the base"
)

// doubtOf returns "" for no error.
func doubtOf(err error) string {
	if err == nil {
		return ""
	}
	return "the clone could not be read: " + err.Error()
}

// A stray is a copy of a merged pull request's branch that holds more than was merged, or may.
type stray struct {
	tip     string
	carries bool

	commits []git.Commit    // that came after the merged head
	holders []github.Branch // other branches that may have them
	doubt   string          // why commits are not known
}

// movedCopies returns the copies of a pull request's branch that are not at its head.
func (s *survey) movedCopies(ctx context.Context, fact *Fact) []branchCopy {
	var copies []branchCopy
	if fact.branch != nil {
		copies = append(copies, branchCopy{git.Branch{Tip: fact.branch.push.Tip}, true})
	}
	// A push replaces the remote's copy, so what it leaves out is meant to go.
	beingPushed := fact.branch != nil && fact.branch.beingPushed
	superseded := len(s.m.Branch(fact.From).Newer(fact.Pull)) > 0 // the other copies are that one's
	if !beingPushed && !superseded && !s.m.Names.LongLived(fact.From.Name) {
		copies = append(copies, s.clone.copies(ctx, fact.Pull)...)
	}
	var moved []branchCopy
	for _, c := range copies {
		repeat := slices.ContainsFunc(moved, func(other branchCopy) bool { return other.Tip == c.Tip && other.sure })
		if !repeat && !isHead(fact.Pull, c.Tip) {
			moved = append(moved, c)
		}
	}
	return moved
}

func (s *survey) straysOf(ctx context.Context, fact *Fact) []stray {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	var strays []stray
	for _, c := range s.movedCopies(ctx, fact) {
		st, err := s.examine(ctx, fact.Pull, c.Tip)
		if err != nil {
			st.doubt = doubtOf(err)
		}
		ours := c.sure || st.carries
		if ours && (len(st.commits) > 0 || st.doubt != "") {
			strays = append(strays, st)
		}
	}
	return strays
}

// examine is the table for how a copy stands to the head that was merged.
func (s *survey) examine(ctx context.Context, p github.Pull, tip string) (st stray, _ error) {
	st.tip = tip
	head, err := s.clone.Find(ctx, p.Head)
	if err != nil {
		return st, err
	}
	if head == "" {
		return s.doubtUnlessLanded(ctx, st, lacksHead)
	}
	if behind, err := s.clone.Holds(ctx, head, tip); behind || err != nil {
		return st, err
	}
	ln, err := s.clone.lineOf(ctx, tip, p.From.Name, []github.Pull{p})
	if err != nil {
		return st, err
	}
	if st.carries, err = ln.carries(ctx, p); err != nil {
		return st, err
	}
	meetsBase := len(ln.Bases) > 0
	cutShort := !meetsBase && s.clone.IsShallow(ctx)
	ahead, err := s.clone.Holds(ctx, tip, head)
	var since []git.Commit // what it has gained, from anywhere but a long-lived branch
	if ahead {
		since, err = s.clone.Beyond(ctx, []string{tip}, append(s.longLivedTips(), head))
	}
	mayHaveMergedBase := !meetsBase && slices.ContainsFunc(since, git.Commit.IsMerge)
	switch {
	case err != nil:
		return st, err
	case ahead && !mayHaveMergedBase:
		st.commits = slices.DeleteFunc(since, git.Commit.IsMerge)
		st.holders, err = s.holdersOf(ctx, st.commits, p)
		return st, err
	case cutShort:
		return s.doubtUnlessLanded(ctx, st, tooShallow)
	case ahead:
		return s.doubtUnlessLanded(ctx, st, lacksBase)
	case st.carries:
		return s.doubtUnlessLanded(ctx, st, rewritten)
	default: // it is new work under an old name
		return st, nil
	}
}

// doubtUnlessLanded is for a copy in which the late commits cannot be told from the merged ones.
func (s *survey) doubtUnlessLanded(ctx context.Context, st stray, doubt string) (stray, error) {
	longLived := s.longLivedTips()
	if len(longLived) == 0 { // so its work cannot be told from the rest of history
		st.doubt = doubt
		return st, nil
	}
	work, err := s.clone.Beyond(ctx, []string{st.tip}, longLived)
	if err != nil {
		return st, err
	}
	lacking, err := s.clone.Lacks(ctx, s.trunk(ctx), st.tip, work)
	if len(lacking.Commits) > 0 {
		st.doubt = doubt
	}
	return st, err
}

// longLivedTips is wider than the trunk: it has local branches and those of other remotes too.
func (s *survey) longLivedTips() []string {
	return s.clone.Tips(func(b git.Branch) bool { return s.m.LongLived(b.Name) })
}

// holdersOf returns the other branches on which a remote has any of some commits, or a pick of one.
func (s *survey) holdersOf(ctx context.Context, commits []git.Commit, p github.Pull) ([]github.Branch, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	mayHold := func(b git.Branch) bool { return b.Remote != "" && !s.m.LongLived(b.Name) }
	theirs, err := s.clone.Beyond(ctx, s.clone.Tips(mayHold), s.longLivedTips())
	stamps := map[git.Stamp]bool{}
	for _, c := range commits {
		stamps[c.Stamp] = true
	}
	holds := map[string]bool{}
	for _, c := range theirs { // each comes after its parents
		holds[c.ID] = stamps[c.Stamp] || slices.ContainsFunc(c.Parents, func(parent string) bool { return holds[parent] })
	}
	var holders []github.Branch
	for i, dest := range s.clone.destinations(ctx) {
		b := s.clone.All[i]
		isOwn := b.Name == p.From.Name && (p.From.Repo.IsZero() || dest.Repo.Key() == p.From.Repo.Key())
		if mayHold(b) && holds[b.Tip] && !isOwn && !dest.Repo.IsZero() {
			holders = append(holders, github.Branch{Repo: dest.Repo, Name: b.Name})
		}
	}
	return holders, err
}
