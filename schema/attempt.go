package schema

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// Attempt runs one call, and returns its failure, or nil. A panic, or an error
// that is no [*Error], is a bug: it comes back as [Internal], and fails that
// call alone.
func Attempt(call func() error) (failure *Error) {
	defer func() {
		if p := recover(); p != nil {
			failure = bug(fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
		}
	}()
	err := call()
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return bug(err)
}

func bug(cause error) *Error {
	return &Error{Code: Internal, Cause: cause, Message: "a bug in stillopen stopped this call, so nothing was checked. Please report it, with the log."}
}
