package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/config"
)

// habits rewrites the ways in which other programs are asked for help and version.
func habits(args []string) []string {
	switch {
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// gather returns the command, its flags, "--" and its arguments. kong takes a
// list of arguments only in one run, and would refuse "check 1 --json 2".
func gather(args []string, command *kong.Node) []string {
	if len(args) > 0 {
		if i := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == args[0] }); i >= 0 {
			return append([]string{args[0]}, gather(args[1:], command.Children[i])...)
		}
	}
	takesValue := map[string]bool{}
	for _, flag := range command.Flags {
		takesValue["--"+flag.Name] = !flag.IsBool()
	}
	var flags, words []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, []string{"--"}, words, args[i+1:])
		case takesValue[arg] && i == len(args)-1:
			return append(flags, arg) // its value is missing, and an argument must not stand in for it
		case takesValue[arg]:
			i++
			flags = append(flags, arg, args[i])
		case strings.HasPrefix(arg, "-") && arg != "-":
			flags = append(flags, arg)
		default:
			words = append(words, arg)
		}
	}
	return slices.Concat(flags, []string{"--"}, words)
}

// refuseEmpty refuses a flag that was given with nothing in it. Otherwise
// --replay "$UNSET" would go live, and --allow-repo "$UNSET" allow everything.
func refuseEmpty(command *kong.Context) error {
	for _, given := range command.Path {
		if given.Flag == nil {
			continue
		}
		if v := given.Flag.Target; (v.Kind() == reflect.String || v.Kind() == reflect.Slice) && v.Len() == 0 {
			return config.Faultf("--"+given.Flag.Name, "it is empty; give it a value, or leave it out")
		}
	}
	return nil
}

// hideIdleFlags keeps out of each command's help the shared flags that do nothing
// for it. They are still read, since a variable sets a flag for every command.
func hideIdleFlags(root *kong.Node) {
	forBranches := []string{"portable-schema", "record", "replay", "demo", "server"} // a cassette or a server knows none
	idle := map[string][]string{
		"check":    {"portable-schema"},
		"scan":     {"portable-schema"},
		"agent":    {"portable-schema"},
		"setup":    {"portable-schema", "record"},
		"status":   {"portable-schema", "record"},
		"stranded": forBranches,
		"pre-push": forBranches,
		"serve":    {"server"},
	}
	for _, command := range root.Leaves(false) {
		for _, flag := range command.Flags {
			flag.Hidden = slices.Contains(idle[command.Name], flag.Name)
		}
	}
}
