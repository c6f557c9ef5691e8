package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

// readList returns the pull requests in some arguments, and for "-" on standard input.
func readList(ctx context.Context, args []string, stdin io.Reader, finder *facts.Finder) ([]schema.Ref, error) {
	list := refs.NewList(finder.Host)
	piped := false
	for _, arg := range args {
		switch {
		case strings.TrimSpace(arg) == "": // as "$(a failed command)" is
			return nil, errors.New(`an argument is empty (""); give a pull request, or leave it out`)
		case arg != "-":
			if err := list.AddWords(arg); err != nil {
				return nil, err
			}
		case !piped:
			piped = true
			if err := list.AddInput(stdin); err != nil {
				return nil, fmt.Errorf("standard input: %w", err)
			}
		}
	}
	if list.Empty() && !piped {
		return nil, errors.New("no pull requests: give numbers, URLs, - for standard input, or --branch (in a shell, quote '#123')")
	}
	return list.Resolve(func() (schema.Repo, error) { return finder.DefaultRepo(ctx) })
}

// askEach returns the same question about each of some pull requests.
func askEach(list []schema.Ref, q facts.Question) []facts.Question {
	var questions []facts.Question
	for _, ref := range list {
		q.Ref = ref
		questions = append(questions, q)
	}
	return questions
}

// reposOf returns the repositories of some pull requests, each once and in order.
func reposOf(list []schema.Ref) []schema.Repo {
	var repos []schema.Repo
	for _, ref := range list {
		if !slices.ContainsFunc(repos, func(repo schema.Repo) bool { return repo.Key() == ref.Repo.Key() }) {
			repos = append(repos, ref.Repo)
		}
	}
	return repos
}

// A listing is the output of a command that gives verdicts, and its exit status.
type listing struct {
	*bufio.Writer // keeps its first error until it is flushed
	stderr        io.Writer

	several bool // there are several repositories, so each line names its own
	width   int  // of the longest name

	wrong, unsure bool
	failed        map[string]bool // by repository
}

func newListing(sys System, list []schema.Ref) *listing {
	l := &listing{Writer: bufio.NewWriter(sys.Stdout), stderr: sys.Stderr, several: len(reposOf(list)) > 1, failed: map[string]bool{}}
	for _, ref := range list {
		l.width = max(l.width, len(l.name(ref)))
	}
	return l
}

func (l *listing) name(ref schema.Ref) string {
	if l.several {
		return ref.String()
	}
	return strconv.Itoa(ref.Number)
}

func (l *listing) line(ref schema.Ref, verdict string) {
	fmt.Fprintf(l, "%-*s  %s\n", l.width, l.name(ref), verdict)
}

func (l *listing) json(line any) {
	_ = printJSON(l, line) // our own types encode, and finish returns an error in writing
}

// fail tells of a failure, once for each repository.
func (l *listing) fail(repo schema.Repo, failure *schema.Error, nameRepo bool) {
	if l.failed[repo.Key()] {
		return
	}
	l.failed[repo.Key()] = true
	complain(l.stderr, failure)
	if nameRepo {
		say(l.stderr, repo.String()+" was not checked")
	}
}

// finish is the table of exit statuses. A verdict that something is wrong
// stands whatever else could not be checked.
func (l *listing) finish() error {
	switch err := l.Flush(); {
	case err != nil:
		return err
	case l.wrong:
		return exitWrong
	case len(l.failed) > 0:
		return exitFailed
	case l.unsure:
		return exitUnverifiable
	default:
		return nil
	}
}
