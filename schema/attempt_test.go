package schema_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"stillopen/schema"
)

func TestAnAttemptKeepsAFailure(t *testing.T) {
	if failure := schema.Attempt(func() error { return nil }); failure != nil {
		t.Error(failure)
	}
	refusal := &schema.Error{Code: schema.Forbidden}
	if failure := schema.Attempt(func() error { return fmt.Errorf("asking: %w", refusal) }); failure != refusal {
		t.Error(failure)
	}
}

func TestABugIsInternalAndItsWordsAreForTheLog(t *testing.T) {
	for _, call := range []func() error{
		func() error { return errors.New("oops") },
		func() error { panic("oops") },
	} {
		failure := schema.Attempt(call)
		if failure.Code != schema.Internal || strings.Contains(failure.Error(), "oops") || !strings.Contains(failure.Cause.Error(), "oops") {
			t.Errorf("%v, caused by %v", failure, failure.Cause)
		}
	}
}
