package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"stillopen/schema"
)

// The verdicts of check that are not a success. They have been printed already.
var (
	errFalsified    = errors.New("a belief is falsified")
	errUnverifiable = errors.New("a belief is unverifiable")
)

// A usageError is a fault in the flags, the settings or the input.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus is the one table of exit statuses.
func exitStatus(err error) int {
	_, usage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFalsified):
		return 1
	case usage:
		return 2
	case errors.Is(err, errUnverifiable):
		return 3
	default:
		return 4
	}
}

// complain prints err, if there is anything left to say.
func complain(w io.Writer, err error) {
	if err == nil || errors.Is(err, errFalsified) || errors.Is(err, errUnverifiable) {
		return
	}
	failure, ok := errors.AsType[*schema.Error](err)
	if !ok {
		fmt.Fprintln(w, "stillopen:", printable(err.Error()))
		return
	}
	fmt.Fprintln(w, printable(failure.Error())) // scripts look for the code at the start of the line
	if failure.Code == schema.GitHubUnavailable && failure.Cause != nil {
		fmt.Fprintln(w, "cause:", printable(failure.Cause.Error())) // whoever runs check is its operator too
	}
}

// printable escapes whatever a terminal might act on. An error can quote a
// flag, a file or a server.
func printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// quote shows a user's word in a message, at a bounded length.
func quote(word string) string {
	const most = 120
	if len(word) > most {
		word = strings.ToValidUTF8(word[:most], "") + "…"
	}
	return strconv.Quote(word)
}
