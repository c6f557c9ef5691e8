// Package launch runs a server as a process of its own, and calls and measures
// it from outside, for the demo, the soak and the benchmark.
package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// A Server is a running process that serves on loopback.
type Server struct {
	URL        string `json:"url"`
	MetricsURL string `json:"metrics_url"`

	cmd     *exec.Cmd
	cancel  context.CancelFunc
	drained chan struct{}
}

// Start runs a command, and returns once it has logged a JSON line with its
// URL. The rest of its log is thrown away.
//
// The command gets none of this process's environment, so it cannot pick up a
// real token or another endpoint.
func Start(ctx context.Context, env []string, program string, args ...string) (*Server, error) {
	ctx, cancel := context.WithCancel(ctx)
	s := &Server{cmd: exec.CommandContext(ctx, program, args...), cancel: cancel, drained: make(chan struct{})}
	s.cmd.Env = append([]string{}, env...)
	stderr, err := s.cmd.StderrPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, err
	}

	impatient := time.AfterFunc(30*time.Second, cancel)
	defer impatient.Stop()
	lines := bufio.NewReader(stderr)
	var said []byte
	for s.URL == "" {
		line, err := lines.ReadBytes('\n')
		said = append(said, line...)
		if err != nil {
			defer cancel()
			return nil, errors.Join(fmt.Errorf("%s did not start: %s", program, said), s.cmd.Wait())
		}
		_ = json.Unmarshal(line, s) // any other line is passed over
	}
	go func() {
		defer close(s.drained)
		_, _ = io.Copy(io.Discard, lines) // it ends with the process
	}()
	return s, nil
}

// Stop interrupts the server, and fails unless it then exits with status 0.
func (s *Server) Stop() error {
	defer s.cancel()
	graceful := s.cmd.Process.Signal(os.Interrupt) == nil
	if !graceful { // as on Windows
		s.cancel()
	}
	<-s.drained
	if err := s.cmd.Wait(); graceful {
		return err
	}
	return nil
}
