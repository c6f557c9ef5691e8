package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// maxAliased bounds how many values aliases may stand for. The library's own
// bound is a ratio, which would refuse many repositories that share one list.
const maxAliased = 1 << 20

func readYAML(data []byte) (*yaml.Node, error) {
	// The library takes no %YAML directive but 1.1. The versions differ in the
	// types that they guess for scalars, which no [reader] goes by.
	directive := regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n|%.*\n)*%YAML[ \t]+1\.)2\b`)
	data = directive.ReplaceAll(data, []byte("${1}1"))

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
	// Loading it whole finds repeated keys, and aliases that loop or multiply.
	if err := top.Load(new(any), yaml.WithUniqueKeys(), yaml.WithPlugin(loaderlimits.New(loaderlimits.AliasValue(maxAliased)))); err != nil {
		return nil, yamlSlip(top.Line, err)
	}
	return top, nil
}

func syntaxSlip(data []byte, err error) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return yamlSlip(1, err)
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

// yamlSlip words the library's first complaint. line serves if that gives none.
func yamlSlip(line int, err error) error {
	message := err.Error()
	if bad, ok := errors.AsType[*yaml.LoadError](err); ok {
		line = cmp.Or(bad.Mark.Line, line)
		message = bad.Message
	}
	return slip(line, "this is not valid YAML: %.200s", message)
}
