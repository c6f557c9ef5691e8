package hook

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/text"
)

// A PushEvent is what git gives its pre-push hook.
type PushEvent struct {
	Remote, URL string
	Refs        io.Reader // a line for each ref that is pushed

	// Getenv is for the pre-commit framework, which reads git's input itself,
	// and passes one ref on in variables.
	Getenv func(string) string

	Bad error // why the hook's command line could not be read
}

// read returns the commits that are pushed to branches. Under the pre-commit
// framework it fills in Remote and URL.
func (e *PushEvent) read() (pushes []facts.Push, _ error) {
	add := func(from, tip, to string) {
		deletion := tip != "" && strings.Trim(tip, "0") == ""
		if name, ok := strings.CutPrefix(to, "refs/heads/"); ok && !deletion {
			pushes = append(pushes, facts.Push{Destination: git.Destination{Name: name}, Tip: tip, From: from})
		}
	}
	given := false
	if e.URL != "" {
		lines := bufio.NewScanner(e.Refs)
		for lines.Scan() {
			// LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID. The first is as it was typed, spaces and all.
			f := strings.Split(strings.TrimSpace(lines.Text()), " ")
			if n := len(f); n >= 4 && strings.Trim(f[n-3], "0123456789abcdef") == "" {
				add("", f[n-3], f[n-2])
				given = true
			} else if n > 1 || f[0] != "" {
				return nil, fmt.Errorf("%s is not a line of git's; the hook needs git's standard input", text.Quote(lines.Text()))
			}
		}
		if err := lines.Err(); err != nil {
			return nil, err
		}
	}
	if to := e.Getenv("PRE_COMMIT_REMOTE_BRANCH"); !given && to != "" {
		e.Remote = e.Getenv("PRE_COMMIT_REMOTE_NAME")
		e.URL = e.Getenv("PRE_COMMIT_REMOTE_URL")
		add(e.Getenv("PRE_COMMIT_LOCAL_BRANCH"), e.Getenv("PRE_COMMIT_TO_REF"), to)
	}
	if e.URL == "" {
		return nil, errors.New(`the hook needs git's two arguments: run it as stillopen hook pre-push "$@"`)
	}
	return pushes, nil
}
