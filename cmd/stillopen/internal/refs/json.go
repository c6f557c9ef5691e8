package refs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/text"
)

// isJSON reports whether input, which is not blank and not all words, is meant as JSON.
func isJSON(input string) bool {
	input = strings.TrimSpace(input)
	if input[0] == '{' || input[0] == '[' && linkText(input) == 0 {
		return true
	}
	// jq can print a number or a string before the first array or object.
	dec := newDecoder(input)
	for {
		if err := dec.SkipValue(); err != nil {
			return errors.Is(err, io.EOF) && strings.ContainsAny(input, "[{")
		}
	}
}

// newDecoder leaves it to addValue to refuse a repeated name, since looking for one
// takes memory for each of an object's names. It reads a [bytes.Buffer] in place.
func newDecoder(input string) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBufferString(input), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// addJSON reads values in a row. Arrays only group them, however they nest.
func (l *List) addJSON(input string) error {
	input = strings.TrimSpace(input)
	dec := newDecoder(input)
	for {
		var value jsontext.Value
		var err error
		if kind := dec.PeekKind(); kind == '[' || kind == ']' {
			_, err = dec.ReadToken()
		} else {
			value, err = dec.ReadValue()
		}
		switch {
		case err == io.EOF: //nolint:errorlint // only the end between two values is a clean one
			return nil
		case err != nil:
			return fmt.Errorf("%s is not whole JSON: %w", text.Quote(input), err)
		case value == nil:
			continue
		case len(value) > maxItem:
			return fmt.Errorf("%s is a JSON item of over 2 MiB; send only each pull request's number and URL", text.Quote(string(value)))
		}
		if err := l.addValue(value); err != nil {
			return err
		}
	}
}

// A pullObject is what gh pr list, gh search prs and gh api say of a pull
// request's identity.
type pullObject struct {
	Number     jsontext.Value `json:"number"`
	URL        string         `json:"url"`
	HTMLURL    string         `json:"html_url"`
	Repo       jsontext.Value `json:"repo,case:ignore"`
	Repository jsontext.Value `json:"repository,case:ignore"`

	Others map[string]jsontext.Value `json:",embed"`
}

func (l *List) addValue(value jsontext.Value) error {
	if value.Kind() != '{' {
		return l.addWord(wordOf(value))
	}
	var pull pullObject
	if err := json.Unmarshal(value, &pull, jsontext.AllowInvalidUTF8(true)); errors.Is(err, jsontext.ErrDuplicateName) {
		return fmt.Errorf("in %s: %.200w", text.Quote(string(value)), err)
	} else if err != nil {
		return fmt.Errorf("in %s: a URL must be a string", text.Quote(string(value)))
	}
	if err := l.addRecord(pull.record()); err != nil {
		return fmt.Errorf("in %s: %w", text.Quote(string(value)), err)
	}
	return nil
}

func (p pullObject) record() record {
	var number string
	if p.Number != nil && p.Number.Kind() != 'n' {
		number = cmp.Or(wordOf(p.Number), `""`) // a blank number is refused, where a missing one is not
	}
	r := record{
		pulls: filled(number, cmp.Or(p.HTMLURL, p.URL)), // in a search's result, url is that of an issue
		repos: filled(repoOf(p.Repo), repoOf(p.Repository)),
	}
	for _, key := range slices.Sorted(maps.Keys(p.Others)) {
		if value := p.Others[key]; value.Kind() == '"' {
			r.others = append(r.others, wordOf(value))
		}
	}
	return r
}

// wordOf returns a string's content, and any other value as it is written.
func wordOf(value jsontext.Value) string {
	var word string
	if value.Kind() == '"' && json.Unmarshal(value, &word, jsontext.AllowInvalidUTF8(true)) == nil {
		return strings.TrimSpace(word)
	}
	if digits, fraction, _ := strings.Cut(string(value), "."); value.Kind() == '0' && strings.Trim(fraction, "0") == "" {
		return digits // some programs write 7 as 7.0
	}
	return string(value)
}

// repoOf returns the repository that a string or an object names, perhaps
// without its owner, or "".
func repoOf(value jsontext.Value) string {
	if value.Kind() == '"' {
		return wordOf(value)
	}
	var repo struct {
		NameWithOwner string         `json:"nameWithOwner"`
		FullName      string         `json:"full_name"` // the REST API's word for it
		Name          string         `json:"name"`
		Owner         jsontext.Value `json:"owner"` // a login, or an object with one
	}
	_ = json.Unmarshal(value, &repo, jsontext.AllowInvalidUTF8(true)) // any other value names none
	var owner map[string]jsontext.Value
	if json.Unmarshal(repo.Owner, &owner, jsontext.AllowInvalidUTF8(true)) == nil {
		repo.Owner = owner["login"]
	}
	if repo.Owner.Kind() == '"' && repo.Name != "" {
		repo.Name = wordOf(repo.Owner) + "/" + repo.Name
	}
	return cmp.Or(repo.NameWithOwner, repo.FullName, repo.Name)
}

func filled(words ...string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}
