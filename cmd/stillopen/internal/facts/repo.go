package facts

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/schema"
)

// Clone returns the clone that f.Dir is in.
func (f *Finder) Clone(ctx context.Context) (*git.Clone, error) {
	if f.Opened != nil {
		return f.Opened, nil
	}
	return f.clone.get(func() (*git.Clone, error) {
		ctx, cancel := context.WithTimeout(ctx, f.Timeout)
		defer cancel()
		return git.Open(ctx, f.Dir, f.Host)
	})
}

// DefaultRepo returns the repository of a bare number. See [IsNoDefault].
func (f *Finder) DefaultRepo(ctx context.Context) (schema.Repo, error) {
	return f.repo.get(func() (schema.Repo, error) {
		repo, err := f.Command.NamedRepo()
		if err != nil || !repo.IsZero() {
			return repo, err
		}
		if repo, err = f.cloneRepo(ctx); err != nil {
			return repo, fmt.Errorf("no repository: give --repo OWNER/NAME or pull request URLs (%w)", err)
		}
		return repo, nil
	})
}

func (f *Finder) cloneRepo(ctx context.Context) (schema.Repo, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	clone, err := f.Clone(ctx)
	if err != nil {
		return schema.Repo{}, err
	}
	repo, err := clone.Repo(ctx)
	if err == nil && clone.Remotes() > 1 {
		f.Command.Note("taking " + repo.String() + " from the clone's remotes; --repo or `gh repo set-default` chooses another")
	}
	return repo, err
}

// IsCloneOf reports whether there is a clone, and it has a remote for repo.
func (f *Finder) IsCloneOf(ctx context.Context, repo schema.Repo) bool {
	clone, err := f.Clone(ctx)
	return err == nil && clone.RemoteOf(ctx, repo) != ""
}

// IsNoDefault reports whether err says that there simply is no default
// repository, and not that something failed on the way to finding it.
func IsNoDefault(err error) bool {
	return errors.Is(err, git.ErrNoClone) || errors.Is(err, git.ErrNoRepo)
}

// Locate gives a text's bare numbers the default repository, and returns the
// mentions that then have one. If there is no default, the error says why.
func (f *Finder) Locate(ctx context.Context, mentions []claims.Mention) (_ []claims.Mention, err error) {
	const mostNotes = 20
	var noted []int
	located := make([]claims.Mention, 0, len(mentions))
	for _, m := range mentions {
		if !m.Repo.IsZero() {
			located = append(located, m)
			continue
		}
		var home schema.Repo
		home, err = f.DefaultRepo(ctx)
		switch {
		case err != nil:
		case !m.Elsewhere(home):
			m.Repo = home
			located = append(located, m)
		case len(noted) < mostNotes && !slices.Contains(noted, m.Number):
			noted = append(noted, m.Number)
			f.Command.Note(fmt.Sprintf("passing over %s, since the text names another repository with it; write %s%[1]s if that is meant", m.Ref, home))
		}
	}
	return located, err
}
