package claims

import "stillopen/cmd/stillopen/internal/prose"

// A record gathers what is said of one thing: a reference, a list of them,
// whatever a label introduces, or a pull request that the text does not name.
type record struct {
	said    Set // and not denied since
	denied  Set // and not said since
	implied Set // by its label, heading or lead-in
}

func (r *record) state(claims Set) {
	if claims.Has(Open) {
		r.deny(SetOf(Merged))
	}
	r.said |= claims
	r.denied &^= claims
}

// deny withdraws claims, but not Open or an ending: one that is "not a draft" is
// open all the same, and one that is "closed, not merged" has ended.
func (r *record) deny(claims Set) {
	claims &^= SetOf(Open) | internal
	r.said &^= claims
	r.denied |= claims
}

// join returns what r and other say together. What either denies is not claimed.
func (r record) join(other record) record {
	return record{said: r.said | other.said, denied: r.denied | other.denied, implied: r.implied | other.implied}
}

// claims returns what r comes to. Its own words decide whether it is open, and
// only failing that its heading. An ending outweighs all words for open.
func (r record) claims() Set {
	implied := r.implied
	if r.said&SetOf(Open, ended) != 0 {
		implied &^= SetOf(Open, Merged, ended)
	}
	claims := (r.said | implied) &^ r.denied
	if claims.Has(ended) {
		claims &^= whileOpen
	}
	return claims
}

// whileOpen has the claims that an ending withdraws.
const whileOpen Set = 1<<Open | 1<<Ready

// A place is one reference in the text.
type place struct {
	*prose.Reference
	near prose.Repos
	own  record  // of it alone, as in "#1 (draft) and #2"
	list *record // of the list that it is in, even if it is the only one there
}

func (p *place) record() record {
	if p.list == nil { // it is in a quotation
		return p.own
	}
	return p.own.join(*p.list)
}

// A listed is a reference or a list of them, as one word of a clause.
type listed struct {
	*record
	refs  []*prose.Reference
	leads bool // only fillers come before it in its clause
	grip  grip // how surely later words with no subject of their own are about it
}
