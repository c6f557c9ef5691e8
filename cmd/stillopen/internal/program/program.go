// Package program runs other programs, and passes on their own words when they fail.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// A Command is a program that ends with its context.
type Command struct {
	*exec.Cmd
	ctx    context.Context
	stderr bytes.Buffer
}

// New returns a Command that runs in dir, or with "" in the working directory.
// Its messages are in English, so that a caller can tell one from another.
func New(ctx context.Context, dir, name string, args ...string) *Command {
	c := &Command{Cmd: exec.CommandContext(ctx, name, args...), ctx: ctx}
	c.Dir, c.Stderr = dir, &c.stderr
	c.Env = append(c.Environ(), "LC_ALL=C")
	c.WaitDelay = 250 * time.Millisecond // a child of the program may hold its pipes open
	return c
}

// Text runs the program, and returns what it printed. After a failure that is "".
func (c *Command) Text() (string, error) {
	var out strings.Builder
	c.Stdout = &out
	if err := c.Start(); err != nil {
		return "", c.explain(err)
	}
	if err := c.Wait(); err != nil {
		return "", err
	}
	return out.String(), nil
}

// Stream starts the program, and returns what it prints. The caller must Wait for it.
func (c *Command) Stream() (io.Reader, error) {
	out, err := c.StdoutPipe()
	if err == nil {
		err = c.Start()
	}
	if err != nil {
		return nil, c.explain(err)
	}
	context.AfterFunc(c.ctx, func() { out.Close() })
	return out, nil
}

// Wait returns as soon as the context ends, since a hook then has no time to wait for the pipes.
func (c *Command) Wait() error {
	ended := make(chan error, 1)
	go func() { ended <- c.Cmd.Wait() }()
	select {
	case err := <-ended:
		return c.explain(err)
	case <-c.ctx.Done():
		_ = c.Process.Kill() // it may have ended
		return c.explain(c.ctx.Err())
	}
}

// explain returns an error that names the program, and holds what it wrote on standard error.
func (c *Command) explain(err error) error {
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case c.ctx.Err() != nil:
		return fmt.Errorf("%s did not answer in time", c.Args[0])
	}
	if said := strings.Join(strings.Fields(c.stderr.String()), " "); said != "" {
		return complaint{fmt.Sprintf("%s: %.1000s", c.Args[0], said), err}
	}
	return fmt.Errorf("%s: %w", c.Args[0], err)
}

// A complaint is a program's own words, with its exit status behind them.
type complaint struct {
	words string
	exit  error
}

func (c complaint) Error() string { return c.words }
func (c complaint) Unwrap() error { return c.exit }
