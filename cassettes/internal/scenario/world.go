// Package scenario reads a scenario file, and answers as GitHub would if the
// file were true. docs/testing.md has the format.
//
// For the tool it only writes the status and the body that GitHub would send.
// Package github turns those into verdicts and errors, as it does with a real answer.
package scenario

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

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

// Parse reads the whole file or refuses it, with an error that starts with the
// number of a line.
func Parse(f File) (*World, error) {
	top, err := f.read()
	if err != nil {
		return nil, err
	}
	var members []value
	if top.Kind == yaml.MappingNode {
		members, err = valueOf(top).members()
	}
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, slip(top.Line, "it names no repository; "+howToStart)
	}
	w := &World{repos: map[string]repository{}}
	for _, member := range members {
		repo, err := schema.ParseRepo(member.key, "")
		if err != nil {
			return nil, slip(member.line, "%.140q is not a repository; %v", member.key, err)
		}
		if _, twice := w.repos[repo.Key()]; twice {
			return nil, slip(member.line, "%q is given twice; keep one", member.key)
		}
		w.repos[repo.Key()], err = readRepository(member, "https://"+f.Host+"/"+repo.String())
		if err != nil {
			return nil, err
		}
		w.First = cmp.Or(w.First, repo)
	}
	return w, nil
}

func readRepository(v value, url string) (repository, error) {
	items, isList := v.items()
	if !isList {
		code := schema.Code(strings.ToLower(v.node.Value))
		if !slices.Contains(failures(), code) {
			return repository{}, slip(v.line, "a repository has a list of pull requests, [] if it has none, or one of the codes %s; this is %s", join(failures()), v)
		}
		return repository{failure: code}, nil
	}
	var r repository
	lines := map[int]int{} // of each number
	for _, item := range items {
		p, err := readPull(item)
		if err != nil {
			return repository{}, err
		}
		if first, twice := lines[p.Number]; twice {
			return repository{}, item.slip("number: %d is on line %d already; keep one", p.Number, first)
		}
		lines[p.Number] = item.line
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
