package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// addJSON reads an array of numbers, or of objects as gh prints them.
func (b *belief) addJSON(text string) error {
	var items []jsontext.Value
	if err := json.Unmarshal([]byte(text), &items, jsontext.AllowInvalidUTF8(true)); err != nil {
		return fmt.Errorf("%s is not one JSON array: %w", quote(text), err)
	}
	for _, item := range items {
		if err := b.addItem(item); err != nil {
			return err
		}
	}
	return nil
}

// A pullObject is what gh pr list, gh search prs and gh api say of a pull
// request's identity. The same number in another repository is another pull
// request, so an object that says where it is from is taken at its word.
type pullObject struct {
	Number     jsontext.Value `json:"number"`
	URL        string         `json:"url"`
	HTMLURL    string         `json:"html_url"`
	Repository struct {
		NameWithOwner string `json:"nameWithOwner"`
	} `json:"repository"`
}

func (b *belief) addItem(item jsontext.Value) error {
	var pull pullObject
	if json.Unmarshal(item, &pull, jsontext.AllowInvalidUTF8(true)) != nil {
		pull = pullObject{Number: item}
	}
	digits, fraction, _ := strings.Cut(string(pull.Number), ".") // some programs write 7 as 7.0
	n, ok := schema.ParseNumber(digits)
	if !ok || strings.Trim(fraction, "0") != "" {
		return fmt.Errorf(`%s is not a pull request; give an array such as [123] or [{"number": 123}]`, quote(string(item)))
	}
	if name := pull.Repository.NameWithOwner; name != "" {
		repo, err := schema.ParseRepo(name, b.host)
		if err != nil {
			return fmt.Errorf("%s is not a repository; %w", quote(name), err)
		}
		if err := b.locate(repo, digits); err != nil {
			return err
		}
	}
	link := cmp.Or(pull.HTMLURL, pull.URL)
	if link == "" {
		return b.add(n)
	}
	if _, linked, ok := pullAt(link, b.host); ok && linked != n {
		return fmt.Errorf("%s is not the URL of number %d", quote(link), n)
	}
	return b.addURL(link)
}
