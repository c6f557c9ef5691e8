package schema

import (
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// How the tool presents itself.
const (
	ToolName = "list_pull_requests"

	ToolSummary = "List a repository's pull requests, and check with believedOpen which of those you remember are still open."

	ToolDescription = "Lists a GitHub repository's pull requests, and checks what you remember about them. " +
		"Call it before you report on, push to or merge a pull request: it may have been merged or closed since you last looked. " +
		"Pass the numbers that you believe are open as believedOpen. " +
		"Each is looked up afresh and comes back in exactly one of stillOpen, falsified (merged or closed) " +
		"or unverifiable (could not be checked: do not call it open or closed). " +
		"The list is one bounded page, newest first, so absence from it proves nothing. " +
		"For a pure check, use limit: 1."
)

// Input returns the schema of a [Request] to a server with the given default
// repository, which may be zero.
//
// A portable schema leaves out the constraint keywords that some model
// providers refuse. It is for showing only: a [Parser] enforces the full one.
func Input(defaultRepo Repo, portable bool) *jsonschema.Schema {
	s := derive[Request]()
	if defaultRepo.IsZero() {
		s.Required = []string{"repo"}
	} else {
		s.Properties["repo"].Description += " Default " + defaultRepo.String() + "."
	}
	s.Properties["state"].Enum = enum(Open, Closed, Merged, All)
	if portable {
		return s
	}
	fromOneTo(maxLimit, s.Properties["limit"])
	numbers := s.Properties["believedOpen"]
	numbers.MaxItems = new(MaxBelieved)
	numbers.UniqueItems = true
	fromOneTo(MaxNumber, numbers.Items)
	return s
}

func fromOneTo(most float64, integer *jsonschema.Schema) {
	integer.Minimum = new(1.0)
	integer.Maximum = &most
}

// Output returns the schema of a [Result].
func Output() *jsonschema.Schema {
	s := derive[Result]()
	belief := s.Properties["belief"].Properties
	belief["falsified"].Items.Properties["state"].Enum = enum("CLOSED", "MERGED")
	belief["unverifiable"].Items.Properties["reason"].Enum = enum(Reasons()...)
	reviewers := s.Properties["pullRequests"].Items.Properties["reviewRequests"].AnyOf[0]
	reviewers.Items.Properties["kind"].Enum = enum("bot", "mannequin", "team", "unknown", "user")
	return s
}

func derive[T any]() *jsonschema.Schema {
	s, err := jsonschema.For[T](&jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[Repo](): {Type: "string"}},
	})
	if err != nil {
		panic(err) // T is one of this package's types
	}
	simplify(s, reflect.TypeFor[T]())
	return s
}

// simplify rewrites s, which was derived from t, without the type arrays and
// additionalProperties that make some clients drop a tool. Only a pointer
// field that is always present stays nullable, by way of anyOf.
func simplify(s *jsonschema.Schema, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if len(s.Types) > 0 { // always ["null", TYPE]
		s.Type = s.Types[1]
		s.Types = nil
	}
	s.AdditionalProperties = nil
	if s.Items != nil {
		simplify(s.Items, t.Elem())
	}
	for i, name := range s.PropertyOrder {
		property := s.Properties[name]
		field := t.Field(i).Type
		simplify(property, field)
		if field.Kind() == reflect.Pointer && slices.Contains(s.Required, name) {
			s.Properties[name] = &jsonschema.Schema{
				Description: property.Description,
				AnyOf:       []*jsonschema.Schema{property, {Type: "null"}},
			}
			property.Description = ""
		}
	}
}

func enum[T ~string](values ...T) []any {
	list := make([]any, len(values))
	for i, v := range values {
		list[i] = string(v)
	}
	return list
}
