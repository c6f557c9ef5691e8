package refs

import (
	"errors"
	"fmt"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// addRecord reads a JSON object or a table's row: some words that each name
// its pull request, and some that each name its repository. They must agree.
// Its other values are never read as its number.
func (l *List) addRecord(pulls, repos, others []string) error {
	var record entry
	for _, word := range pulls {
		e, err := l.readWord(wholeNumber(word))
		switch {
		case err != nil:
			return err
		case record.Number != 0 && e.Number != record.Number:
			return fmt.Errorf("%s and %s are different pull requests; leave out the one that is not meant", text.Quote(pulls[0]), text.Quote(word))
		}
		record.Number = e.Number
		record.home = record.home || e.home
		if err := record.place(e.Repo); err != nil {
			return err
		}
	}
	if record.Number == 0 {
		return errors.New("it has no number and no URL")
	}
	for _, name := range repos {
		if !strings.Contains(name, "/") {
			record.repoName = name
			continue
		}
		repo, err := schema.ParseRepo(name, l.host)
		if err != nil {
			return fmt.Errorf("%s is not a repository; %w", text.Quote(name), err)
		}
		if err := record.place(repo); err != nil {
			return err
		}
		record.home = true
	}
	for _, value := range others { // its own URL gives its repository, even in a column such as "link"
		if !record.Repo.IsZero() || len(value) > maxWord || !strings.Contains(value, "/") {
			continue // parsing is costly, and could not help
		}
		if ref, ok := ParseURL(value, l.host); ok && ref.Number == record.Number {
			record.Repo = ref.Repo
			record.home = true
		}
	}
	l.add(record)
	return nil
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
