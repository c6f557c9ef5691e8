package git

import (
	"context"
	"net/url"
	"strings"
	"sync"

	"stillopen/cmd/stillopen/internal/program"
	"stillopen/schema"
)

// An address is one URL of a remote, before and after git's insteadOf.
type address struct {
	used, written string
	rewritten     bool
}

// rewrite applies to each URL the longest prefix that a setting url.BASE.RULE has for it.
func (c *Clone) rewrite(urls []string, rule string) (addresses []address) {
	for _, written := range urls {
		a, longest := address{used: written, written: written}, -1
		for key, prefixes := range c.config {
			base, isRule := between(key, "url.", "."+rule)
			for _, prefix := range prefixes {
				if isRule && strings.HasPrefix(written, prefix) && len(prefix) > longest {
					a = address{base + written[len(prefix):], written, true}
					longest = len(prefix)
				}
			}
		}
		addresses = append(addresses, a)
	}
	return addresses
}

func between(s, prefix, suffix string) (string, bool) {
	s, starts := strings.CutPrefix(s, prefix)
	s, ends := strings.CutSuffix(s, suffix)
	return s, starts && ends
}

// locate returns the repository at a, or zero if neither spelling is on the
// host. People rewrite a short name to the host, and the host to a mirror.
func (c *Clone) locate(ctx context.Context, a address) (schema.Repo, error) {
	repo, err := c.repoAt(ctx, a.used)
	if repo.IsZero() && a.written != a.used {
		if written, writtenErr := c.repoAt(ctx, a.written); !written.IsZero() || err == nil {
			return written, writtenErr
		}
	}
	return repo, err
}

func (c *Clone) repoAt(ctx context.Context, remoteURL string) (schema.Repo, error) {
	u, ok := parseURL(remoteURL)
	if !ok {
		return schema.Repo{}, nil
	}
	path := strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")
	// A cloud sandbox reaches GitHub through a proxy of its own.
	sandboxed := u.Scheme == "http" && u.User.Username() == "local_proxy" && u.Hostname() == "127.0.0.1"
	if sandboxed {
		path, sandboxed = strings.CutPrefix(path, "git/")
	}
	repo, err := schema.ParseRepo(path, "")
	switch {
	case err != nil:
		return schema.Repo{}, nil //nolint:nilerr // a path of another shape is not on GitHub
	case sandboxed || c.isHost(u.Hostname()):
		return repo, nil
	case !strings.Contains(u.Scheme, "ssh"):
		return schema.Repo{}, nil
	}
	name, err := c.sshHost(ctx, u.Hostname())
	if err != nil || !c.isHost(name) {
		return schema.Repo{}, err
	}
	return repo, nil
}

// parseURL reads a URL, or git's short form for SSH. A local path is neither.
func parseURL(s string) (*url.URL, bool) {
	if !strings.Contains(s, "://") {
		host, path, ok := strings.Cut(s, ":")
		if !ok || strings.Contains(host, "/") {
			return nil, false
		}
		s = "ssh://" + host + "/" + path
	}
	u, err := url.Parse(s)
	return u, err == nil && u.Hostname() != ""
}

// isHost ignores the port, since git may use another than the API.
func (c *Clone) isHost(name string) bool {
	host := (&url.URL{Host: c.host}).Hostname()
	name = strings.ToLower(name)
	return name == host || name == "www."+host || name == "ssh."+host // the last is SSH over port 443
}

// sshHost resolves an alias in the user's SSH configuration, as people with two
// accounts have. It connects to nothing, and runs ssh once for each alias.
func (c *Clone) sshHost(ctx context.Context, alias string) (string, error) {
	resolve, _ := c.aliases.LoadOrStore(alias, sync.OnceValues(func() (string, error) {
		config, err := program.New(ctx, "", "ssh", "-G", "--", alias).Text()
		for line := range strings.Lines(config) {
			if name, ok := strings.CutPrefix(line, "hostname "); ok {
				return strings.TrimSpace(name), nil
			}
		}
		return alias, err
	}))
	return resolve.(func() (string, error))()
}
