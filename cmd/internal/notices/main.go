// Notices writes the licences and notices of all that is linked into stillopen
// on one platform. They must travel with the binary.
//
//	go run ./cmd/internal/notices OS/ARCH FILE
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `stillopen for %s is built with Go and the Go modules below, unchanged.
Each is under its own licence, which follows its name. To get the source of a
module, run "go mod download PATH@VERSION". Go's is at https://go.dev/dl/.
`

// A pkg is a package as go list prints it.
type pkg struct {
	Dir    string
	Module *module // nil in the standard library
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

func main() {
	if len(os.Args) != 3 || !strings.Contains(os.Args[1], "/") {
		log.Fatal("usage: notices OS/ARCH FILE")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(platform, file string) error {
	pkgs, err := linked(platform)
	if err != nil {
		return err
	}
	goroot, err := exec.CommandContext(context.Background(), "go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	text, err := notices(strings.TrimSpace(string(goroot)), pkgs)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, append(fmt.Appendf(nil, preface, platform), text...), 0o644)
}

func linked(platform string) (pkgs []pkg, _ error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	cmd := exec.CommandContext(context.Background(), "go", "list", "-deps", "-json=Dir,Module", "stillopen/cmd/stillopen")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	dec := json.NewDecoder(bytes.NewReader(out))
	for err == nil && dec.More() {
		var p pkg
		err = dec.Decode(&p)
		pkgs = append(pkgs, p)
	}
	return pkgs, err
}

// notices quotes the legal files of each package's folder and of those above
// it in its module, since code that a module has borrowed keeps its own.
func notices(goroot string, pkgs []pkg) ([]byte, error) {
	folders := map[module][]string{standardLibrary(goroot): {"."}} // relative to the module
	for _, p := range pkgs {
		if p.Module == nil || p.Module.Main {
			continue
		}
		dir, err := filepath.Rel(p.Module.Dir, p.Dir)
		if err != nil {
			return nil, err
		}
		for ; !slices.Contains(folders[*p.Module], dir); dir = filepath.Dir(dir) {
			folders[*p.Module] = append(folders[*p.Module], dir)
		}
	}
	var text []byte
	for _, m := range slices.SortedFunc(maps.Keys(folders), func(a, b module) int { return strings.Compare(a.Path, b.Path) }) {
		quoted, err := m.quote(folders[m])
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n%s\n%s\n%[1]s\n%[3]s", strings.Repeat("=", 79), strings.TrimSpace(m.Path+" "+m.Version), quoted)
	}
	return text, nil
}

func standardLibrary(goroot string) module {
	if _, err := os.Stat(filepath.Join(goroot, "LICENSE")); err != nil && filepath.Base(goroot) == "libexec" {
		goroot = filepath.Dir(goroot) // where Homebrew moves it
	}
	return module{Path: "Go", Dir: goroot}
}

// quote fails if m has no licence: nothing then allows us to ship it.
func (m module) quote(folders []string) (text []byte, _ error) {
	legal := regexp.MustCompile(`(?i)^(?:((?:un)?licen[cs]e|copying)|notice|patents|copyright)`)
	licensed := false
	for _, folder := range slices.Sorted(slices.Values(folders)) {
		files, err := os.ReadDir(filepath.Join(m.Dir, folder))
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			name := filepath.Join(folder, f.Name())
			match := legal.FindStringSubmatch(f.Name())
			if match == nil || f.IsDir() || filepath.Ext(name) == ".go" {
				continue
			}
			content, err := os.ReadFile(filepath.Join(m.Dir, name))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n--- %s ---\n\n%s\n", filepath.ToSlash(name), bytes.TrimRight(content, "\r\n"))
			licensed = licensed || folder == "." && match[1] != ""
		}
	}
	if !licensed {
		return nil, fmt.Errorf("%s has no licence file in %s; use a copy that has one, or do without it", m.Path, m.Dir)
	}
	return text, nil
}
