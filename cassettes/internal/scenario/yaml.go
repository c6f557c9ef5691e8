package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"

	"go.yaml.in/yaml/v4"
)

const maxTagDirectives = 100

func readYAML(data []byte) (*yaml.Node, error) {
	// The library takes no %YAML directive but 1.1. The versions differ in the
	// types that they guess for scalars, which no [reader] goes by.
	directive := regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n|%.*\n)*%YAML[ \t]+1\.)2\b`)
	data = directive.ReplaceAll(data, []byte("${1}1"))

	// The library compares each %TAG directive with every other.
	if bytes.Count(data, []byte("\n%TAG")) > maxTagDirectives {
		return nil, slip(1, "it has over %d %%TAG directives; take them out, since a scenario needs none", maxTagDirectives)
	}

	var documents []yaml.Node
	if err := yaml.Load(data, &documents, yaml.WithAllDocuments()); err != nil {
		return nil, syntaxSlip(data, err)
	}
	var top *yaml.Node
	for _, document := range documents {
		switch content := document.Content[0]; {
		case valueOf(content).isNull(): // a "---" with nothing after it
		case top != nil:
			return nil, slip(document.Line, "a second document starts here; take out the --- and keep all repositories in one")
		default:
			top = content
		}
	}
	if top == nil {
		return nil, slip(1, "it names no repository; "+howToStart)
	}
	return new(expander).expand(top, 0, 0)
}

func syntaxSlip(data []byte, err error) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return slip(1, "this is not valid YAML: %.200v", err)
	}
	line := cmp.Or(bad.Mark.Line, lineAt(data, bad.Mark.Index))
	line = min(line, lineAt(data, len(data)-1)) // the end of the file is on its last line
	if text := bytes.Split(data, []byte("\n"))[line-1]; bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte("\t")) {
		return slip(line, "YAML cannot be indented with tabs; use spaces")
	}
	if began := bad.ContextMark.Line; began != 0 && began != line {
		// A bracket or a quote that is left open is noticed only on a later line.
		return slip(line, "this is not valid YAML: %.200s, %s that starts on line %d", bad.Message, bad.ContextMsg, began)
	}
	return slip(line, "this is not valid YAML: %.200s", bad.Message)
}
