// Package scenario reads a scenario file, and answers as GitHub would if the
// file were true. docs/testing.md has the format.
//
// It only writes the status and the body that GitHub would send. Package github
// turns those into verdicts and errors, as it does with a real answer.
package scenario

import (
	"cmp"
	"slices"
	"strings"

	"stillopen/schema"
)

// A World is the content of one file. It never changes.
type World struct {
	First schema.Repo // in the order of the file

	repos map[string]repository // by key
}

// A repository has pull requests, or a code that its calls fail with.
type repository struct {
	pulls   []*pull // highest number first
	failure schema.Code
}

// A File is a scenario as it was read.
type File struct {
	Name string // only its extension matters
	Data []byte
	Host string // for the URLs that are made up
}

// Parse reads the whole file or refuses it, with an error that starts with the
// number of a line.
func Parse(f File) (*World, error) {
	top, err := readTree(f.Name, f.Data)
	if err != nil {
		return nil, err
	}
	if len(top.members) == 0 {
		return nil, top.slip("it names no repository; start with a line such as acme/board: [{number: 12}]")
	}
	w := &World{repos: map[string]repository{}}
	for _, m := range top.members {
		repo, err := schema.ParseRepo(m.key.text, "")
		if err != nil {
			return nil, m.key.slip("%s is not a repository; %v", m.key, err)
		}
		if _, twice := w.repos[repo.Key()]; twice {
			return nil, m.key.slip("%s is given twice; keep one", m.key)
		}
		w.repos[repo.Key()], err = readRepository(m.value, "https://"+f.Host+"/"+repo.String())
		if err != nil {
			return nil, err
		}
		w.First = cmp.Or(w.First, repo)
	}
	return w, nil
}

func readRepository(v *value, url string) (repository, error) {
	if v.kind != list {
		code := schema.Code(strings.ToLower(v.text))
		if !slices.Contains(failures(), code) {
			return repository{}, v.slip("a repository has a list of pull requests, [] if it has none, or one of the codes %s; this is %s", join(failures()), v)
		}
		return repository{failure: code}, nil
	}
	var r repository
	lines := map[int]int{} // of each number
	for _, item := range v.items {
		p, err := readPull(item)
		if err != nil {
			return r, err
		}
		if first, twice := lines[p.Number]; twice {
			return r, item.get("number").slip("%d is on line %d already; keep one", p.Number, first)
		}
		lines[p.Number] = item.get("number").line
		p.makeUp(url)
		r.pulls = append(r.pulls, p)
	}
	slices.SortFunc(r.pulls, func(a, b *pull) int { return cmp.Compare(b.Number, a.Number) })
	return r, nil
}

// find returns nil if there is no such pull request.
func (r repository) find(number int) *pull {
	i, found := slices.BinarySearchFunc(r.pulls, number, func(p *pull, n int) int { return cmp.Compare(n, p.Number) })
	if !found {
		return nil
	}
	return r.pulls[i]
}
