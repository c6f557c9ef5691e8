package cassettes

import (
	"errors"
	"slices"

	"go.yaml.in/yaml/v4"
	"gopkg.in/dnaeon/go-vcr.v4/pkg/cassette"
)

// A draft is a cassette's text, laid out so that it ends where the next interaction goes.
type draft struct {
	text    []byte
	entries int
}

// newDraft decodes a cassette and encodes it again, however an editor has laid
// it out. Comments and unknown keys are kept. For an empty file, as mktemp
// leaves it, it begins a cassette with the given origin.
func newDraft(text []byte, origin string) (draft, error) {
	if len(text) == 0 {
		head, err := dump(header{Version: cassette.CassetteFormatVersion, Format: formatVersion, Origin: origin})
		return draft{text: append(head, "interactions:\n"...)}, err
	}
	entries, doc, err := parse(text)
	if err != nil {
		return draft{}, err
	}
	if err := putInteractionsLast(doc.Content[0]); err != nil {
		return draft{}, err
	}
	text, err = dump(doc)
	return draft{text, len(entries)}, err
}

func putInteractionsLast(top *yaml.Node) error {
	key := &yaml.Node{Kind: yaml.ScalarNode, Value: "interactions"}
	list := new(yaml.Node)
	for i := 0; i < len(top.Content); i += 2 {
		if top.Content[i].Value == key.Value {
			key = top.Content[i]
			list = top.Content[i+1]
			top.Content = slices.Delete(top.Content, i, i+2)
			break
		}
	}
	if list.Kind == yaml.AliasNode {
		return errors.New("its interactions are an alias, and cannot be added to")
	}
	if len(list.Content) == 0 {
		list = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"} // a bare "interactions:", since no item can follow "[]"
	}
	top.Style = 0 // indented lines, not {…} or […]
	list.Style = 0
	top.Content = append(top.Content, key, list)
	return nil
}

// with returns d with e at its end.
func (d draft) with(e entry) (draft, error) {
	e.ID = d.entries
	more, err := dump([]entry{e})
	switch {
	case err != nil:
		return draft{}, err
	case len(d.text)+len(more) > maxSize:
		return draft{}, errTooLarge
	}
	return draft{slices.Concat(d.text, more), d.entries + 1}, nil
}
