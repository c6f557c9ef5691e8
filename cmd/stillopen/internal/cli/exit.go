package cli

import (
	"errors"
	"fmt"
	"io"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// An exitStatus is returned as an error by a command that has said all that it has to.
type exitStatus int

const (
	exitOK exitStatus = iota
	exitWrong
	exitUsage
	exitUnverifiable
	exitFailed
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// A usageError is a fault in the command line or the input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// statusOf is the table for an error that ended a command.
func statusOf(err error) exitStatus {
	_, usage := errors.AsType[usageError](err)
	_, setting := errors.AsType[*config.Error](err)
	if usage || setting {
		return exitUsage
	}
	return exitFailed
}

// complain prints err. It can quote a flag, a file or a server.
func complain(w io.Writer, err error) {
	failure, ok := errors.AsType[*schema.Error](err)
	if !ok {
		say(w, err.Error())
		return
	}
	fmt.Fprintln(w, text.Printable(failure.Error())) // scripts look for the code at the start of the line
	if failure.Code == schema.GitHubUnavailable && failure.Cause != nil {
		fmt.Fprintln(w, "cause:", text.Printable(failure.Cause.Error())) // whoever runs a command is its operator too
	}
}

// say prints a line that is not a verdict.
func say(w io.Writer, message string) { fmt.Fprintln(w, "stillopen:", text.Printable(message)) }
