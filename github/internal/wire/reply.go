package wire

import (
	"maps"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Reply is the part of an answer that is the same for every query.
type Reply struct {
	// Resolved means that there is a repository, and that the errors could be
	// read. Otherwise none of the answer's fields may be trusted.
	Resolved bool

	errors           []typedError
	documentationURL string
}

// Decode reads an answer. It fills in the fields of the repository that inside
// gives, and the other fields of the data that beside gives. Either may be nil.
func Decode(body []byte, inside, beside Aliases) Reply {
	repository := Field[Aliases]{Value: inside}
	data := Aliases{"repository": &repository}
	maps.Copy(data, beside)

	var answer struct {
		Data             Field[Aliases]   `json:"data"`
		Errors           Field[errorList] `json:"errors"`
		DocumentationURL Field[string]    `json:"documentation_url"`
	}
	answer.Data.Value = data
	if decode(body, &answer) != nil {
		return Reply{}
	}
	return Reply{
		Resolved:         answer.Data.OK() && repository.OK() && answer.Errors.sound(),
		errors:           answer.Errors.Value,
		documentationURL: answer.DocumentationURL.Value,
	}
}

// Repository is the path of the repository in an answer's data. A path is a
// JSON pointer, such as /repository/pr12/state.
const Repository jsontext.Pointer = "/repository"

// ErrorsAbout returns the paths of the errors that may be about the field at
// path: those at it, inside it or around it. An error that has no readable
// path may be about anything, and its path is "".
func (r Reply) ErrorsAbout(path jsontext.Pointer) (paths []jsontext.Pointer) {
	for _, e := range r.errors {
		if path.Contains(e.path) || e.path.Contains(path) {
			paths = append(paths, e.path)
		}
	}
	return paths
}

// typesAt returns the types of the errors whose path is exactly this one.
func (r Reply) typesAt(path jsontext.Pointer) (types []string) {
	for _, e := range r.errors {
		if e.path == path {
			types = append(types, e.kind)
		}
	}
	return types
}

type errorList []typedError

func (l *errorList) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	*l, err = decodeArray[typedError](dec, maxErrors)
	return err
}

// A typedError is what may be relied on in an entry of "errors": all but its message.
type typedError struct {
	kind      string
	path      jsontext.Pointer
	saml      bool
	undefined bool   // the server's schema lacks a field of the query,
	field     string // which has this name
}

// UnmarshalJSONFrom takes a malformed entry for an error of which nothing is known.
func (e *typedError) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var entry Field[struct {
		Type       Field[string]               `json:"type"`
		Path       Field[list[jsontext.Value]] `json:"path"`
		Extensions Field[struct {
			Code        Field[string] `json:"code"`
			FieldName   Field[string] `json:"fieldName"`
			SAMLFailure Field[bool]   `json:"saml_failure"`
		}] `json:"extensions"`
	}]
	err := entry.UnmarshalJSONFrom(dec)
	extensions := entry.Value.Extensions.Value
	*e = typedError{
		kind:      entry.Value.Type.Value,
		path:      pathOf(entry.Value.Path.Value),
		saml:      extensions.SAMLFailure.Value,
		undefined: extensions.Code.Value == "undefinedField",
		field:     extensions.FieldName.Value,
	}
	return err
}

// pathOf joins an error's steps, each of which is a key or an index.
func pathOf(steps []jsontext.Value) jsontext.Pointer {
	var path strings.Builder
	for _, step := range steps {
		token := string(step)
		if step.Kind() == '"' {
			_ = decode(step, &token) // a string always decodes
		}
		path.WriteString(string(jsontext.Pointer("").AppendToken(token)))
	}
	return jsontext.Pointer(path.String())
}

func (e typedError) inReviewer() bool {
	return strings.Contains(string(e.path)+"/", "/requestedReviewer/")
}
