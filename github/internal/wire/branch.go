package wire

import (
	"strings"
)

// Pulls is what an answer says of a [Branch]. The fields are those of
// github.BranchPulls.
type Pulls struct {
	Pulls            []Pull
	Doubtful, CutOff bool
	BaseOf           int
}

// ReadBranch reads the answer to b's [BranchQuery], and returns nil unless the
// repository was resolved.
//
// All that the query selects bears on the outcome, so any error and any piece
// that cannot be read is a doubt. The rows that can be read are kept beside it.
func ReadBranch(body []byte, b Branch) (*Pulls, Faults) {
	s := newScanner(body)
	var open, ended, based pullList
	var numbered pullRow
	var fork, forkID value
	r := s.reply(func(key string) {
		switch {
		case key == "open":
			open.read(s)
		case key == "ended":
			ended.read(s)
		case key == "based":
			based.read(s)
		case b.Number != 0 && aliased(key) == b.Number:
			numbered.read(s)
		}
	}, func(key string) {
		if key == "fork" {
			s.field(&fork, "id", &forkID)
		}
	})
	if !r.resolved {
		return nil, r.faults()
	}

	p := &Pulls{BaseOf: len(based.rows)}
	p.doubtUnless(len(r.errors) == 0)
	p.doubtUnless(b.Name == "" || based.numbered())
	if b.Number != 0 {
		p.add(numbered.pull(b.Number, kindsByNumber(r.errors)[b.Number]))
	} else {
		h := head{name: b.Name, inFork: b.fromFork()}
		if fork == anObject {
			h.forkID = forkID.text()
		}
		p.doubtUnless(open.page.complete() && ended.page.listed() && (!h.inFork || h.forkID != ""))
		p.addListed(h, open, true)
		p.addListed(h, ended, false)
		p.CutOff = !ended.page.complete()
	}
	return p, r.faults()
}

func (p *Pulls) doubtUnless(sure bool) { p.Doubtful = p.Doubtful || !sure }

// addListed adds h's rows of the open list, or of the ended one.
func (p *Pulls) addListed(h head, list pullList, open bool) {
	if !list.page.listed() {
		return
	}
	for _, row := range list.rows {
		switch h.owns(row) {
		case theirs:
		case forkless:
			// A fork that we can see is neither deleted nor hidden, so this should
			// be a stranger's. But to be wrong about an open one would block a push.
			p.doubtUnless(!open)
		case unreadable:
			p.Doubtful = true
		case ours:
			if pull := row.pull(row.number.positive(), nil); (pull.State == "OPEN") == open {
				p.add(pull)
			} else {
				p.Doubtful = true
			}
		}
	}
}

// add adds a pull request of the branch. One that has ended is of no use
// without what tells whether the branch carries it.
func (p *Pulls) add(pull Pull) {
	if pull.State == "OPEN" || isOid(pull.HeadOid) && pull.Base != "" {
		p.Pulls = append(p.Pulls, pull)
	} else {
		p.Doubtful = true
	}
}

// isOid reports whether s names a commit in full, by SHA-1 or SHA-256.
func isOid(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

// A head is where a branch's pull requests come from.
type head struct {
	name   string
	inFork bool
	forkID string // "" if the token cannot see the fork
}

type ownership int

const (
	unreadable ownership = iota
	ours
	theirs
	forkless // from a fork that is deleted or hidden
)

// owns tells whose a row is. Forks are compared by id, which survives a rename.
func (h head) owns(row pullRow) ownership {
	var here bool
	switch id := row.headID.text(); {
	case !h.inFork && row.isCrossRepository.isBool():
		here = row.isCrossRepository == "false"
	case h.inFork && row.headRepository == null:
		return forkless
	case h.inFork && row.headRepository == anObject && id != "":
		here = id == h.forkID
	default:
		return unreadable
	}
	switch {
	case !here:
		return theirs
	case row.headRefName.text() != h.name:
		return unreadable
	default:
		return ours
	}
}
