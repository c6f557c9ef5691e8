package main

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/repository"

	"stillopen/schema"
)

// remoteRepo returns the repository of the working directory's git remote on
// host: upstream, or origin, or else the only one. It returns zero rather than
// guess, since the same number in the wrong repository is a wrong verdict.
func remoteRepo(ctx context.Context, host string) schema.Repo {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	byName, distinct := map[string]schema.Repo{}, map[string]bool{}
	var last schema.Repo
	for line := range strings.Lines(output(ctx, "git", "remote", "-v")) {
		words := strings.Fields(line) // NAME URL (fetch)
		if len(words) < 3 || words[2] != "(fetch)" {
			continue
		}
		if repo, ok := repoAt(ctx, words[1], host); ok {
			byName[words[0]], distinct[repo.Key()], last = repo, true, repo
		}
	}
	if len(distinct) == 1 {
		return last
	}
	return cmp.Or(byName["upstream"], byName["origin"])
}

// repoAt reads a remote's URL, if it is on host.
func repoAt(ctx context.Context, remote, host string) (schema.Repo, bool) {
	if !strings.Contains(remote, "://") { // git's short form for SSH, or a local path
		if !strings.Contains(remote, ":") {
			return schema.Repo{}, false
		}
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	found, err := repository.ParseWithHost(remote, "")
	if err != nil {
		return schema.Repo{}, false
	}
	name, _, _ := strings.Cut(host, ":") // git may use another port
	if found.Host != name && (!strings.HasPrefix(remote, "ssh://") || sshHost(ctx, found.Host) != name) {
		return schema.Repo{}, false
	}
	repo, err := schema.ParseRepo(found.Owner+"/"+found.Name, host)
	return repo, err == nil
}

// sshHost resolves an alias in the user's SSH configuration, as people with two
// accounts have. It connects to nothing.
func sshHost(ctx context.Context, alias string) string {
	host := alias
	for line := range strings.Lines(output(ctx, "ssh", "-G", "--", alias)) {
		if name, ok := strings.CutPrefix(line, "hostname "); ok {
			host = strings.TrimSpace(name)
		}
	}
	if host == "ssh."+dotCom { // SSH over port 443
		return dotCom
	}
	return host
}
