package wire

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Three bytes of JSON can become a struct of hundreds, so no slice or map is
// left to grow with the answer. These are the most that GitHub sends.
const (
	MaxPage   = 100 // items of a connection
	maxErrors = 20_000
)

// A Page is one page of a GraphQL connection.
type Page[T any] struct {
	Nodes    Field[list[Field[T]]] `json:"nodes"`
	PageInfo Field[struct {
		HasNextPage Field[bool] `json:"hasNextPage"`
	}] `json:"pageInfo"`
}

// Complete reports whether the page's nodes are known to be all that there are.
func (p Page[T]) Complete() bool {
	more := p.PageInfo.Value.HasNextPage
	return p.Nodes.OK() && more.OK() && !more.Value
}

// A list is an array of at most [MaxPage] items.
type list[T any] []T

func (l *list[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	*l, err = decodeArray[T](dec, MaxPage)
	return err
}

func decodeArray[T any](dec *jsontext.Decoder, most int) (items []T, _ error) {
	if start, err := dec.ReadToken(); err != nil || start.Kind() != '[' {
		return nil, errors.New("not an array")
	}
	for dec.PeekKind() != ']' {
		if len(items) == most {
			return nil, errors.New("an array is longer than any that GitHub sends")
		}
		items = append(items, *new(T))
		if err := json.UnmarshalDecode(dec, &items[len(items)-1]); err != nil {
			return nil, err
		}
	}
	_, err := dec.ReadToken()
	return items, err
}

// Aliases stands in for a struct where a query has chosen the keys. It gives
// the [Field] for each alias, and any other key is skipped.
type Aliases map[string]json.UnmarshalerFrom

// UnmarshalJSONFrom decodes an object into the fields that a already has.
func (a Aliases) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if start, err := dec.ReadToken(); err != nil || start.Kind() != '{' {
		return errors.New("not an object")
	}
	for dec.PeekKind() != '}' {
		key, err := dec.ReadToken()
		if err != nil {
			return err
		}
		if field, wanted := a[key.String()]; wanted {
			err = json.UnmarshalDecode(dec, field)
		} else {
			err = dec.SkipValue()
		}
		if err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}
