package github

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A reply is the body of an answer, taken apart only as far as its shape
// allows, so that one malformed piece spoils no other.
type reply struct {
	repository       object // the list, and each lookup by alias; nil if there is none
	errors           []typedError
	documentationURL string
}

// A typedError is what may be relied on in an entry of "errors".
type typedError struct {
	kind string   // its type; "" if it has none
	path []string // nil unless it is an array of strings
	saml bool
}

// decode never fails: what is not the expected JSON comes back as missing.
func decode(body []byte) reply {
	top := members(body)
	r := reply{documentationURL: str(top["documentation_url"])}
	var entries []jsontext.Value
	if list, ok := top["errors"]; ok && json.Unmarshal(list, &entries, lenient()) != nil {
		return r // with the errors unreadable, no row can be trusted
	}
	for _, entry := range entries {
		r.errors = append(r.errors, decodeError(members(entry)))
	}
	r.repository = members(members(top["data"])["repository"])
	return r
}

func decodeError(entry object) typedError {
	e := typedError{
		kind: str(entry["type"]),
		saml: members(entry["extensions"])["saml_failure"].Kind() == 't',
	}
	if json.Unmarshal(entry["path"], &e.path) != nil {
		e.path = nil
	}
	return e
}

// An object holds the undecoded members of a JSON object, by exact name.
type object map[string]jsontext.Value

// members splits v, and returns nil if v is not one valid JSON object. A name
// that occurs twice gets a value that is not JSON, so neither is believed.
func members(v jsontext.Value) object {
	s := splitter{source: v}
	if v.Kind() != '{' || json.Unmarshal(v, &s, lenient()) != nil {
		return nil
	}
	return s.members
}

// A splitter decodes an object into slices of its source, and copies nothing.
type splitter struct {
	source  jsontext.Value
	members object
}

func (s *splitter) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	s.members = object{}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	for {
		token, err := dec.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		name := token.String()
		value, err := dec.ReadValue()
		if err != nil {
			return err
		}
		end := int(dec.InputOffset())
		if _, twice := s.members[name]; twice {
			s.members[name] = jsontext.Value("?")
		} else {
			s.members[name] = s.source[end-len(value) : end]
		}
	}
}

// str returns the string that v holds, or "" if v is not a string.
func str(v jsontext.Value) string {
	if v.Kind() != '"' {
		return ""
	}
	s, err := jsontext.AppendUnquote(nil, v)
	if err != nil {
		return ""
	}
	return string(s)
}

// lenient keeps a flaw inside one value from failing the decoding of the whole.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}
