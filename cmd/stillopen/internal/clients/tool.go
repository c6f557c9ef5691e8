package clients

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/agent"
)

// toolCall reads a call of any client's. The input and the result are the tool's
// own and can have any shape, so what is not understood is passed over.
func toolCall(name string, input, result jsontext.Value) agent.ToolCall {
	var in struct {
		Command     jsontext.Value `json:"command"`
		Owner       jsontext.Value `json:"owner"`
		Repo        jsontext.Value `json:"repo"`
		Number      jsontext.Value `json:"pullNumber"`
		OlderNumber jsontext.Value `json:"pull_number"`
	}
	_ = json.Unmarshal(unwrap(input), &in, lenient()) // what is no object has none of these

	call := agent.ToolCall{
		Name:   name,
		Owner:  textOf(in.Owner),
		Repo:   textOf(in.Repo),
		Number: cmp.Or(numberOf(in.Number), numberOf(in.OlderNumber)),
		Result: func() string { return textOf(unwrap(result)) },
	}
	switch {
	case name == "Bash" && unwrap(input).Kind() == '"': // Copilot's input can be a plain string
		call.Command = textOf(input)
	case name != codexPatchTool:
		call.Command = textOf(in.Command)
	}
	return call
}

// unwrap returns the object or array that a string holds as JSON, or else v itself.
func unwrap(v jsontext.Value) jsontext.Value {
	if v.Kind() != '"' {
		return v
	}
	inner := jsontext.Value(textOf(v))
	if kind := inner.Kind(); (kind == '{' || kind == '[') && inner.IsValid(lenient()) {
		return inner
	}
	return v
}

// textOf returns the strings in v, at any depth, each on a line. It leaves out the names of members.
func textOf(v jsontext.Value) string {
	var lines []string
	dec := jsontext.NewDecoder(bytes.NewBuffer(v), lenient())
	for {
		token, err := dec.ReadToken()
		if err != nil {
			return strings.Join(lines, "\n")
		}
		within, count := dec.StackIndex(dec.StackDepth())
		isName := within == '{' && count%2 == 1
		if token.Kind() == '"' && !isName {
			lines = append(lines, token.String())
		}
	}
}

// numberOf returns the positive number that v is, with or without quotes, or else 0.
func numberOf(v jsontext.Value) int {
	n, err := strconv.ParseUint(strings.Trim(string(v), `"`), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}
