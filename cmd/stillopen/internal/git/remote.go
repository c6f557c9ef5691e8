package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// ErrNoRepo is wrapped by the error for a clone whose remotes name no one repository.
var ErrNoRepo = errors.New("the clone has no default")

type remote struct {
	name     string
	resolved string // what gh repo set-default wrote, if anything
	fetch    address
	push     []address
}

// readRemotes finds the remotes in the settings, which spares a hook one run of git.
func (c *Clone) readRemotes() {
	for _, key := range slices.Sorted(maps.Keys(c.config)) {
		if name, ok := between(key, "remote.", ".url"); ok {
			urls := c.config[key]
			c.remotes = append(c.remotes, &remote{
				name: name, resolved: c.setting("remote." + name + ".gh-resolved"),
				fetch: c.rewrite(urls, "insteadof")[0], push: c.pushAddresses(urls, c.config["remote."+name+".pushurl"]),
			})
		}
	}
	slices.SortFunc(c.remotes, func(a, b *remote) int { return strings.Compare(a.name, b.name) })
}

// pushAddresses follows git: a remote's own URLs for pushing, or else those that
// pushInsteadOf makes, or else the ones that it fetches from.
func (c *Clone) pushAddresses(urls, pushURLs []string) []address {
	if pushURLs != nil {
		return c.rewrite(pushURLs, "insteadof")
	}
	if made := slices.DeleteFunc(c.rewrite(urls, "pushinsteadof"), func(a address) bool { return !a.rewritten }); len(made) > 0 {
		return made
	}
	return c.rewrite(urls, "insteadof")
}

func (c *Clone) remote(name string) *remote {
	if i := slices.IndexFunc(c.remotes, func(r *remote) bool { return r.name == name }); i >= 0 {
		return c.remotes[i]
	}
	return nil
}

// Remotes returns how many remotes the clone has.
func (c *Clone) Remotes() int { return len(c.remotes) }

// rank is higher for the remote that gh prefers, and 0 for one that it does not know.
func (r *remote) rank() int {
	rank := 1 + slices.Index([]string{"origin", "github", "upstream"}, strings.ToLower(r.name))
	if r.resolved != "" {
		rank += 4
	}
	return rank
}

// Repo returns the repository that gh would use. The same number in another
// repository is another pull request, so a remote that cannot be placed is an
// error, and a lower one never stands in for it.
func (c *Clone) Repo(ctx context.Context) (schema.Repo, error) {
	var only schema.Repo
	for _, r := range slices.SortedStableFunc(slices.Values(c.remotes), func(a, b *remote) int { return cmp.Compare(b.rank(), a.rank()) }) {
		repo, err := c.locate(ctx, r.fetch)
		switch {
		case err != nil:
			return schema.Repo{}, fmt.Errorf("the remote %s could not be placed: %w", text.Quote(r.name), err)
		case repo.IsZero(): // it is somewhere else
		case r.resolved != "" && r.resolved != "base":
			return c.resolvedRepo(r)
		case r.rank() > 0:
			return repo, nil
		case !only.IsZero() && only.Key() != repo.Key():
			return schema.Repo{}, fmt.Errorf("%w, since its remotes name both %s and %s; `gh repo set-default` chooses one", ErrNoRepo, only, repo)
		default:
			only = repo
		}
	}
	if only.IsZero() {
		return only, fmt.Errorf("%w, since none of its remotes is on %s; --host chooses another host", ErrNoRepo, c.host)
	}
	return only, nil
}

func (c *Clone) resolvedRepo(r *remote) (schema.Repo, error) {
	repo, err := schema.ParseRepo(strings.TrimPrefix(r.resolved, c.host+"/"), c.host)
	if err != nil {
		return repo, fmt.Errorf("gh-resolved of the remote %s is %s; run `gh repo set-default` again", text.Quote(r.name), text.Quote(r.resolved))
	}
	return repo, nil
}

// RepoOf returns the repository that a remote fetches from. That is zero if it
// is not on the host, or cannot be placed.
func (c *Clone) RepoOf(ctx context.Context, remote string) schema.Repo {
	repo, _ := c.locate(ctx, c.remoteOrURL(remote).fetch)
	return repo
}

// RemoteOf returns the name of a remote that fetches from repo, or "".
func (c *Clone) RemoteOf(ctx context.Context, repo schema.Repo) string {
	for _, r := range c.remotes {
		if c.RepoOf(ctx, r.name).Key() == repo.Key() {
			return r.name
		}
	}
	return ""
}

// On returns the clone as it is seen from another GitHub host.
func (c *Clone) On(host string) *Clone {
	other := *c
	other.host = host
	return &other
}

// MayBeOnHost reports whether a remote is on the host, or could not be placed.
func (c *Clone) MayBeOnHost(ctx context.Context) bool {
	return slices.ContainsFunc(c.remotes, func(r *remote) bool {
		repo, err := c.locate(ctx, r.fetch)
		return err != nil || !repo.IsZero()
	})
}
