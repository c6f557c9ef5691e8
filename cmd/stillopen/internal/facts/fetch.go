package facts

import (
	"context"
	"fmt"
	"sync"
	"time"

	"stillopen/github"
	"stillopen/schema"
)

// A fetcher is the one part of a command that changes the clone. The nil fetcher does nothing.
type fetcher struct {
	timeout time.Duration
	command Command

	mu      sync.Mutex          // git fetches one thing at a time
	remotes map[string]string   // by repository: those that could be reached
	tried   map[schema.Ref]bool // the pull requests whose heads were looked for
}

// Fetch updates the clone's copies of some repositories' branches. From then on
// f also fetches the heads that it needs and lacks. It must come before any other
// question. A fetch that fails is noted, and the clone is used as it stands.
func (f *Finder) Fetch(ctx context.Context, repos []schema.Repo, timeout time.Duration) {
	f.fetcher = &fetcher{timeout: timeout, command: f.Command, remotes: map[string]string{}, tried: map[schema.Ref]bool{}}
	clone, err := f.Clone(ctx)
	if err != nil {
		f.Command.Note("could not fetch: " + err.Error())
		return
	}
	for _, repo := range repos {
		remote := clone.RemoteOf(ctx, repo)
		if remote == "" {
			f.Command.Note("could not fetch: the clone has no remote for " + repo.String())
			continue
		}
		if f.fetcher.try(ctx, remote, func(ctx context.Context) error { return clone.FetchBranches(ctx, remote) }) {
			f.fetcher.remotes[repo.Key()] = remote
		}
	}
}

// heads fetches the last commits of some pull requests of one repository, if the clone lacks them.
func (f *fetcher) heads(ctx context.Context, clone *local, pulls []github.Pull) {
	if f == nil || len(pulls) == 0 {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var numbers []int
	for _, p := range pulls {
		if f.tried[p.Key()] || p.Head == "" {
			continue
		}
		f.tried[p.Key()] = true
		if head, _ := clone.Find(ctx, p.Head); head == "" { // whoever needs it will meet an error again
			numbers = append(numbers, p.Number)
		}
	}
	if remote := f.remotes[pulls[0].Repo.Key()]; remote != "" && numbers != nil {
		f.try(ctx, remote, func(ctx context.Context) error { return clone.FetchHeads(ctx, remote, numbers) })
	}
}

// try reports whether a fetch succeeded.
func (f *fetcher) try(ctx context.Context, remote string, fetch func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	err := fetch(ctx)
	if err != nil {
		f.command.Note(fmt.Sprintf("could not fetch from %s, so the clone may be out of date: %v", remote, err))
	}
	return err == nil
}
