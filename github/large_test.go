package github

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

func paddedTo(size int) string { return listOf("") + strings.Repeat(" ", size-len(listOf(""))) }

// A slowQuestion holds its answer for an hour, as if it took that long to decode.
type slowQuestion struct {
	listQuestion
	holding *atomic.Int32
}

func (q *slowQuestion) read(x *Exchange) (bool, wire.Faults) {
	q.holding.Add(1)
	defer q.holding.Add(-1)
	time.Sleep(time.Hour)
	return q.listQuestion.read(x)
}

func TestOnlyAFewLargeAnswersAreHeldAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := paddedTo(2 * maxSmallBody)
		var unread []*strings.Reader
		var mu sync.Mutex
		c := clientOn(step(func(r *http.Request) (*http.Response, error) {
			if r.Header.Get("Authorization") == "Bearer small" {
				return answer(200, paddedTo(maxSmallBody))(r)
			}
			mu.Lock()
			defer mu.Unlock()
			body := strings.NewReader(large)
			unread = append(unread, body)
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body)}, nil
		}), nil)

		const burst = 10
		var holding atomic.Int32
		var calls sync.WaitGroup
		for range burst {
			calls.Go(func() {
				q := &slowQuestion{listQuestion{req: request()}, &holding}
				if _, failure := c.call(t.Context(), request().Repo, q, testToken); failure != nil {
					t.Error(failure)
				}
			})
		}
		synctest.Wait()
		waiting := 0
		for _, body := range unread {
			if body.Len() == len(large)-maxSmallBody-1 {
				waiting++
			}
		}
		if holding.Load() != maxLargeBodies || waiting != burst-maxLargeBodies {
			t.Errorf("%d are held whole, and %d wait after their first MiB", holding.Load(), waiting)
		}

		began := time.Now()
		if err := ask(t.Context(), c, "small"); err != nil || time.Since(began) > 0 {
			t.Errorf("an answer of 1 MiB took %v: %v", time.Since(began), err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := ask(ctx, c, testToken); codeOf(err) != schema.GitHubUnavailable || time.Since(began) != time.Second {
			t.Errorf("a call with a second to spare waited %v: %v", time.Since(began), err)
		}
		calls.Wait()
		if len(c.large) > 0 {
			t.Errorf("%d places were never given back", len(c.large))
		}
	})
}

func TestACallNeedsOnePlaceHoweverItGoes(t *testing.T) {
	refusedTeams := answer(200, `{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}`+strings.Repeat(" ", maxSmallBody))
	for name, tc := range map[string]struct {
		steps []step
		want  schema.Code
	}{
		"exactly 8 MiB":      {[]step{answer(200, paddedTo(maxBody))}, ""},
		"a byte more":        {[]step{answer(200, paddedTo(maxBody+1))}, schema.GitHubUnavailable},
		"two large in a row": {[]step{refusedTeams, answer(200, paddedTo(maxSmallBody+1))}, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := clientOn(newScript(tc.steps...), nil)
			for range maxLargeBodies - 1 {
				c.large <- struct{}{}
			}
			if err := ask(t.Context(), c, testToken); codeOf(err) != tc.want || len(c.large) != maxLargeBodies-1 {
				t.Errorf("%s: %v, with %d places taken", name, err, len(c.large))
			}
		})
	}
}

func TestALargeErrorPageIsNeitherWaitedForNorKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clientOn(answer(401, paddedTo(maxSmallBody+1)), nil)
		for range maxLargeBodies {
			c.large <- struct{}{}
		}
		got, err := c.Ask(t.Context(), request(), testToken)
		if codeOf(err) != schema.Unauthorized || got.Exchange.Body != nil {
			t.Errorf("%v, with %d bytes kept", err, len(got.Exchange.Body))
		}
	})
}
