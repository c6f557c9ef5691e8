package cassettes

import (
	"bytes"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"stillopen/cassettes/internal/scenario"
	"stillopen/github"
	"stillopen/schema"
)

const maxScenario = 4 << 20

// A Scenario is the [github.Source] that takes a file of made-up pull requests
// for GitHub. It reads the file at each call, so a test changes GitHub by
// replacing the file. It is safe for concurrent use.
type Scenario struct {
	path, host string
	first      schema.Repo

	mu    sync.Mutex
	data  []byte          // the last content that was parsed
	world *scenario.World // what it says,
	slip  error           // or why it is refused
}

// OpenScenario checks the file at path, whose format is in docs/testing.md.
// The URLs that are made up are on host, such as github.com.
func OpenScenario(path, host string) (*Scenario, error) {
	s := &Scenario{path: path, host: host}
	world, err := s.load()
	if err != nil {
		return nil, about("scenario", path, err)
	}
	s.first = world.First
	return s, nil
}

// Repo returns the repository that was first in the file when it was opened.
func (s *Scenario) Repo() schema.Repo { return s.first }

// Ask implements [github.Source]. While the file is missing or has a slip,
// calls fail with [schema.Internal].
func (s *Scenario) Ask(_ context.Context, req schema.Request, _ string) (github.Answer, error) {
	world, err := s.load()
	if err != nil {
		return github.Answer{}, s.unreadable(err)
	}
	return world.Ask(req, time.Now())
}

// Find implements [github.Source]. It fails as Ask does.
func (s *Scenario) Find(_ context.Context, q github.Query) (github.Found, error) {
	world, err := s.load()
	if err != nil {
		return github.Found{}, s.unreadable(err)
	}
	return world.Find(q, time.Now())
}

// Detailed implements [github.Source].
func (*Scenario) Detailed() bool { return true }

// load returns what the file says now. It compares the bytes, because a file
// can change and keep its size and its time.
func (s *Scenario) load() (*scenario.World, error) {
	if info, err := os.Stat(s.path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file, which it must be to be read at each call")
	}
	data, err := read(s.path, maxScenario, errors.New("it is over 4 MiB; keep only the pull requests that the test needs"))
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.data == nil || !bytes.Equal(data, s.data) {
		s.data = data
		s.world, s.slip = scenario.Parse(scenario.File{Name: s.path, Data: data, Host: s.host})
	}
	return s.world, s.slip
}

func (s *Scenario) unreadable(err error) error {
	return &schema.Error{Code: schema.Internal, Message: about("scenario", s.path, err).Error() + ". Calls fail until the file is mended."}
}
