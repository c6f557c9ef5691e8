package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// variables sets the flags that were not given from STILLOPEN_ variables.
type variables struct {
	getenv func(string) string
	used   []string // flag names
}

func variableFor(flag string) string {
	return "STILLOPEN_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func (v *variables) resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	value := strings.TrimSpace(v.getenv(variableFor(flag.Name)))
	if value == "" || flag.Name == "help" { // CI systems set a variable to "" to mean unset
		return nil, nil
	}
	v.used = append(v.used, flag.Name)
	return value, nil
}

// blame names the variables behind the flags that a message complains of.
func (v *variables) blame(message string) string {
	words := strings.FieldsFunc(message, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') })
	var note strings.Builder
	for _, flag := range v.used {
		if slices.Contains(words, "--"+flag) {
			fmt.Fprintf(&note, " (--%s comes from %s)", flag, variableFor(flag))
		}
	}
	return note.String()
}
