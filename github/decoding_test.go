package github

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

func TestOnlyAFewLargeAnswersAreDecodedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clientOn(answer(200, paddedTo(maxBody/2)), nil)
		var decoding atomic.Int32
		slow := question{read: func(*Exchange) (bool, wire.Faults) {
			decoding.Add(1)
			time.Sleep(time.Hour)
			return true, wire.Faults{}
		}}
		var calls sync.WaitGroup
		for range 5 {
			calls.Go(func() {
				if _, failure := c.call(t.Context(), slow, testToken); failure != nil {
					t.Error(failure)
				}
			})
		}
		if synctest.Wait(); decoding.Load() != 2 {
			t.Errorf("%d are being decoded", decoding.Load())
		}

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if got, err := c.Ask(ctx, request(), testToken); codeOf(err) != schema.GitHubUnavailable || got.Exchange != nil {
			t.Errorf("a call with a second to spare: %v, with an exchange to record: %t", err, got.Exchange != nil)
		}
		calls.Wait()
	})
}
