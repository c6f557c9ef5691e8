package main

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"stillopen/cmd/stillopen/internal/cli"
)

// TestFlags shows each flag's effect on the running command, in a script of its own.
func TestFlags(t *testing.T) {
	params := scriptParams()
	params.Dir = "testdata/flags"
	testscript.Run(t, params)
}

// commandsByFlag reads the help, and returns the commands that have each flag.
func commandsByFlag(t *testing.T) map[string][]string {
	t.Helper()
	help := func(command string) string {
		var out strings.Builder
		cli.Run(t.Context(), append(strings.Fields(command), "--help"), cli.System{Stdout: &out, Stderr: io.Discard, Getenv: func(string) string { return "" }})
		return out.String()
	}
	flags := map[string][]string{}
	_, list, _ := strings.Cut(help(""), "Commands:")
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z-]+(?: [a-z-]+)?)  `).FindAllStringSubmatch(list, -1) {
		for _, flag := range regexp.MustCompile(`(?m)^ +--([a-z-]+)(?:=|  |$)`).FindAllStringSubmatch(help(command[1]), -1) {
			flags[flag[1]] = append(flags[flag[1]], command[1])
		}
	}
	if !slices.Contains(flags["auth"], "serve") || !slices.Contains(flags["json"], "check") {
		t.Fatalf("the help was not understood: %v", flags)
	}
	return flags
}

// check, stdio and serve each have their own wiring, so a flag is tried on all
// of them that have it. The other commands share that of check.
func TestEveryFlagHasAScript(t *testing.T) {
	for flag, commands := range commandsByFlag(t) {
		path := "testdata/flags/" + flag + ".txtar"
		script, _ := os.ReadFile(path) // a missing one tries nothing
		tries := func(command string) bool {
			return regexp.MustCompile(`(?m)^(each|(status [0134] )?` + command + `) (.* )?--` + flag + `( |=|$)`).Match(script)
		}
		wired := slices.DeleteFunc(slices.Clone(commands), func(c string) bool { return c != "check" && c != "stdio" && c != "serve" })
		if len(wired) == 0 {
			wired = commands
		}
		for _, command := range wired {
			if refused := flag == "server" && command == "serve"; !refused && !tries(command) {
				t.Errorf("%s must show what --%s does to %s", path, flag, command)
			}
		}
	}
}
