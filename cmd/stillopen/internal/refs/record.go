package refs

import (
	"errors"
	"fmt"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// A record is a JSON object or a table's row.
type record struct {
	pulls  []string // words that each name its pull request
	repos  []string // words that each name its repository
	others []string // values that are never read as its number
}

// addRecord adds r's pull request, if all of its words agree on which that is.
func (l *List) addRecord(r record) error {
	var e entry
	for _, word := range r.pulls {
		named, err := l.readWord(wholeNumber(word))
		switch {
		case err != nil:
			return err
		case e.Number != 0 && e.Number != named.Number:
			return fmt.Errorf("%s and %s are different pull requests; leave out the one that is not meant", text.Quote(r.pulls[0]), text.Quote(word))
		}
		e.Number = named.Number
		e.home = e.home || named.home
		if err := e.place(named.Repo); err != nil {
			return err
		}
	}
	if e.Number == 0 {
		return errors.New("it has no number and no URL")
	}
	for _, name := range r.repos {
		if !strings.Contains(name, "/") && len(name) <= schema.MaxRepoName {
			e.repoName = name
			continue
		}
		repo, err := schema.ParseRepo(name, l.host)
		if err != nil {
			return fmt.Errorf("%s is not a repository; %w", text.Quote(name), err)
		}
		if err := e.place(repo); err != nil {
			return err
		}
		e.home = true
	}
	if e.Repo.IsZero() {
		e.Repo, e.home = l.linkedRepo(r.others, e.Number)
	}
	l.add(e)
	return nil
}

// linkedRepo looks among values for the URL of a pull request with this number,
// as in a column named "link", and returns its repository.
func (l *List) linkedRepo(values []string, number int) (_ schema.Repo, found bool) {
	for _, value := range values {
		if len(value) > maxWord || !strings.Contains(value, "/") {
			continue // parsing is costly, and could not help
		}
		if ref, ok := ParseURL(value, l.host); ok && ref.Number == number {
			return ref.Repo, true
		}
	}
	return schema.Repo{}, false
}

// place puts e in repo, unless that is zero.
func (e *entry) place(repo schema.Repo) error {
	if e.Repo.IsZero() {
		e.Repo = repo
	} else if !repo.IsZero() && repo.Key() != e.Repo.Key() {
		return fmt.Errorf("it is said to be in both %s and %s; leave out the one that is not meant", e.Repo, repo)
	}
	return nil
}

// wholeNumber reads 7.0 as 7, as some programs write it. It leaves 16.000, which may mean 16,000.
func wholeNumber(word string) string {
	if digits, ok := strings.CutSuffix(word, ".0"); ok && strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return word
}
