package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/config"
)

// variables sets the flags that were not given from STILLOPEN_ variables.
type variables struct {
	getenv func(string) string
	used   []string // each as --flag
}

func variableFor(flag string) string {
	return "STILLOPEN_" + strings.ToUpper(strings.ReplaceAll(strings.TrimPrefix(flag, "--"), "-", "_"))
}

func (v *variables) resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	name := "--" + flag.Name
	value := strings.TrimSpace(v.getenv(variableFor(name)))
	if value == "" || name == "--help" { // CI systems set a variable to "" to mean unset
		return nil, nil
	}
	v.used = append(v.used, name)
	// kong's own error for a bad value would not say where it came from.
	if err := flag.Parse(kong.Scan().PushTyped(value, kong.FlagValueToken), reflect.New(flag.Target.Type()).Elem()); err != nil {
		return nil, fmt.Errorf("%w%s", errors.Unwrap(err), origin(name))
	}
	if flag.IsSlice() && flag.Tag.Sep == -1 { // a flag can be repeated, but a variable has only commas
		var values []any
		for _, item := range kong.SplitEscaped(value, ',') {
			values = append(values, item)
		}
		return values, nil
	}
	return value, nil
}

// blame adds to a fault in some flags the variables that set them.
func (v *variables) blame(err error) error {
	if fault, ok := errors.AsType[*config.Error](err); ok {
		for _, name := range fault.Settings {
			if slices.Contains(v.used, name) {
				err = fmt.Errorf("%w%s", err, origin(name))
			}
		}
	}
	return err
}

func origin(flag string) string { return " (" + flag + " comes from " + variableFor(flag) + ")" }
