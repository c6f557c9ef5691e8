package install

import (
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An entry is a server or a hook as it was found, whoever wrote it.
type entry struct {
	json jsontext.Value

	// personal is set if it has something that JSON cannot show and an edit would lose, such as a comment.
	personal bool
}

// decode reports whether v can hold all of the entry.
func (e entry) decode(v any) bool {
	return !e.personal && json.Unmarshal(e.json, v, json.RejectUnknownMembers(true)) == nil
}

// script returns what the entry runs, as far as that can be told.
func (e entry) script() string {
	var keys struct {
		Command    string   `json:"command"`
		Args       []string `json:"args"`
		Bash       string   `json:"bash"`
		PowerShell string   `json:"powershell"`
	}
	_ = json.Unmarshal(e.json, &keys, jsontext.AllowDuplicateNames(true)) // it may have any shape
	return strings.Join([]string{keys.Command + " " + strings.Join(keys.Args, " "), keys.Bash, keys.PowerShell}, "\n")
}

// absentOr reports whether a key of an old entry is left out, or has the value that setup gives it.
func absentOr[T any](old, want T) bool {
	return reflect.ValueOf(old).IsZero() || reflect.DeepEqual(old, want)
}

// passesOnOnly reports whether an old entry's env only passes on variables, and only such as setup does.
func passesOnOnly(old, want map[string]string) bool {
	for name, value := range old {
		forms := []string{"$" + name, "${" + name + "}", "${" + name + ":-}", "${env:" + name + "}"}
		wanted := want[name] != "" || len(want) > 0 && isFlagVariable(name)
		if !wanted || !slices.Contains(forms, value) {
			return false
		}
	}
	return true
}

// isFlagVariable reports whether a variable could set a flag, if only one of another release.
func isFlagVariable(name string) bool { return strings.HasPrefix(name, "STILLOPEN_") }

// same reports whether two entries would be written alike.
func same[T any](a, b T) bool { return marshal(a) == marshal(b) }

// marshal is for this package's own values, which are always valid.
func marshal(v any, options ...json.Options) string {
	text, _ := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), json.JoinOptions(options...))
	return string(text)
}
