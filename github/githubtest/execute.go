package githubtest

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

// A value is a GraphQL object. Each field holds a scalar, a value, a queryError,
// a slice of those, or a resolver that returns one of those.
type value map[string]any

type resolver func(args value) any

type queryError struct {
	Type       string            `json:"type,omitempty"`
	Path       []any             `json:"path,omitempty"`
	Message    string            `json:"message"`
	Extensions map[string]string `json:"extensions,omitempty"`
}

type response struct {
	Data   json.RawMessage `json:"data,omitempty"`
	Errors []queryError    `json:"errors,omitempty"`
}

func (g *GitHub) answer(query string, variables map[string]any, token string) response {
	doc, invalid := gqlparser.LoadQueryWithRules(g.schema, query, nil)
	if invalid != nil {
		return response{Errors: []queryError{{Message: invalid.Error()}}}
	}
	if len(doc.Operations) != 1 {
		return response{Errors: []queryError{{Message: "Expected one operation"}}}
	}
	operation := doc.Operations[0]
	variables, err := validator.VariableValues(g.schema, operation, variables)
	if err != nil {
		return response{Errors: []queryError{{Message: err.Error()}}}
	}

	g.mu.RLock()
	defer g.mu.RUnlock()
	if refusals := g.refusals(doc, token); refusals != nil {
		return response{Errors: refusals}
	}
	e := execution{schema: g.schema, variables: variables}
	e.write(g.root(token), operation.SelectionSet, nil)
	return response{Data: e.data.Bytes(), Errors: e.errors}
}

// An execution writes the selected fields in the order of the query.
type execution struct {
	schema    *ast.Schema
	variables map[string]any
	data      bytes.Buffer
	errors    []queryError
}

// write reports whether it wrote null.
func (e *execution) write(v any, set ast.SelectionSet, path []any) (null bool) {
	switch v := v.(type) {
	case queryError:
		v.Path = slices.Clone(path)
		e.errors = append(e.errors, v)
		e.data.WriteString("null")
		return true
	case []any:
		e.data.WriteByte('[')
		for i, item := range v {
			e.separate(i)
			e.write(item, set, append(path, i))
		}
		e.data.WriteByte(']')
		return false
	case value:
		return e.writeObject(v, set, path)
	default:
		e.data.Write(encode(v))
		return v == nil
	}
}

// writeObject writes null in place of an object that has a null where its type allows none.
func (e *execution) writeObject(v value, set ast.SelectionSet, path []any) (null bool) {
	start := e.data.Len()
	e.data.WriteByte('{')
	for i, field := range e.fields(v, set) {
		e.separate(i)
		e.data.WriteString(`"` + field.Alias + `":`)
		member := v[field.Name]
		if resolve, ok := member.(resolver); ok {
			member = resolve(field.ArgumentMap(e.variables))
		}
		wroteNull := e.write(member, field.SelectionSet, append(path, field.Alias))
		if wroteNull && field.Definition.Type.NonNull {
			e.data.Truncate(start)
			e.data.WriteString("null")
			return true
		}
	}
	e.data.WriteByte('}')
	return false
}

func (e *execution) separate(i int) {
	if i > 0 {
		e.data.WriteByte(',')
	}
}

// fields flattens the fragments that apply to v.
func (e *execution) fields(v value, set ast.SelectionSet) (fields []*ast.Field) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			fields = append(fields, s)
		case *ast.FragmentSpread:
			fields = append(fields, e.fields(v, s.Definition.SelectionSet)...)
		case *ast.InlineFragment:
			types := e.schema.GetPossibleTypes(e.schema.Types[s.TypeCondition])
			if slices.ContainsFunc(types, func(t *ast.Definition) bool { return t.Name == v["__typename"] }) {
				fields = append(fields, e.fields(v, s.SelectionSet)...)
			}
		}
	}
	return fields
}

// encode returns v as GitHub writes JSON: compact, with HTML left alone.
func encode(v any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err) // v is the fake's own data
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}
