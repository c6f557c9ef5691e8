package config

import (
	"fmt"
	"strings"
)

// An Error is a fault in a flag or a variable.
type Error struct {
	// Settings names those at fault, each as --flag or VARIABLE.
	Settings []string

	Problem error
}

func (e *Error) Error() string { return strings.Join(e.Settings, " and ") + ": " + e.Problem.Error() }

func (e *Error) Unwrap() error { return e.Problem }

// Faultf returns an [Error] in one setting.
func Faultf(setting, format string, args ...any) error {
	return &Error{[]string{setting}, fmt.Errorf(format, args...)}
}

// conflictf returns an [Error] in how two settings go together.
func conflictf(one, other, format string, args ...any) error {
	return &Error{[]string{one, other}, fmt.Errorf(format, args...)}
}
