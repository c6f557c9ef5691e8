package github

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

func TestAFixedToken(t *testing.T) {
	for value, want := range map[string]struct {
		code schema.Code
		sent []string
	}{
		" ghp_padded\r\n":    {"", []string{"ghp_padded"}},
		githubtest.Revoked:   {schema.Unauthorized, []string{githubtest.Revoked}},
		"${GITHUB_TOKEN}":    {schema.NoCredential, nil},
		"${env:GH_TOKEN}":    {schema.NoCredential, nil},
		"ghp_a\r\nX-Evil: 1": {schema.NoCredential, nil},
	} {
		s := newScript()
		err := ask(t.Context(), clientOn(s, Token(value, "GH_TOKEN")), "")
		if codeOf(err) != want.code || !slices.Equal(s.tokens, want.sent) {
			t.Errorf("%q: got %v, having sent %q", value, err, s.tokens)
		}
	}
}

func TestTheServersCredentialIsNeverLentToACallerWithAToken(t *testing.T) {
	for bearer, want := range map[string][]string{"the-callers": {"the-callers"}, githubtest.Revoked: {githubtest.Revoked}, " ": nil, "$X": nil} {
		s := newScript()
		if err := ask(t.Context(), clientOn(s, Token(testToken, "")), bearer); !slices.Equal(s.tokens, want) || (err == nil) != (bearer == "the-callers") {
			t.Errorf("%q: got %v, having sent %q", bearer, err, s.tokens)
		}
	}
}

// logins returns a credential that finds each token in turn, a second later.
func logins(asked *atomic.Int64, tokens ...string) Credential {
	return Login(func(ctx context.Context) string {
		n := int(asked.Add(1))
		select {
		case <-time.After(time.Second):
			return tokens[min(n, len(tokens))-1]
		case <-ctx.Done():
			return ""
		}
	}, "Set GH_TOKEN.")
}

func TestALoginIsKeptAndReadAgainOnceAfterA401(t *testing.T) {
	for _, tc := range []struct {
		found, sent []string
		codes       [2]schema.Code
	}{
		{[]string{"good\n"}, []string{"good", "good"}, [2]schema.Code{}},
		{[]string{"revoked", "good"}, []string{"revoked", "good", "good"}, [2]schema.Code{}},
		{[]string{"revoked"}, slices.Repeat([]string{"revoked"}, 4), [2]schema.Code{schema.Unauthorized, schema.Unauthorized}},
		{[]string{"", "good"}, []string{"good"}, [2]schema.Code{schema.NoCredential, ""}},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newScript()
			c := clientOn(s, logins(new(atomic.Int64), tc.found...))
			codes := [2]schema.Code{codeOf(ask(t.Context(), c, "")), codeOf(ask(t.Context(), c, ""))}
			if codes != tc.codes || !slices.Equal(s.tokens, tc.sent) {
				t.Errorf("%q: got %q, having sent %q", tc.found, codes, s.tokens)
			}
		})
	}
}

func TestConcurrentCallsShareOneLookup(t *testing.T) {
	for found, want := range map[string]schema.Code{"good": "", "": schema.NoCredential} {
		synctest.Test(t, func(t *testing.T) {
			var asked atomic.Int64
			var calls sync.WaitGroup
			c := clientOn(newScript(), logins(&asked, found))
			for range 10 {
				calls.Go(func() {
					if err := ask(t.Context(), c, ""); codeOf(err) != want {
						t.Errorf("got %v, want %q", err, want)
					}
				})
			}
			if calls.Wait(); asked.Load() != 1 {
				t.Errorf("%d lookups", asked.Load())
			}
		})
	}
}

func TestALookupEndsWithItsCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		c := clientOn(newScript(), logins(new(atomic.Int64), "good"))
		if err := ask(ctx, c, ""); codeOf(err) != schema.NoCredential || !strings.Contains(err.Error(), "in time") {
			t.Error(err)
		}
		if err := ask(t.Context(), c, ""); err != nil {
			t.Errorf("the next call: %v", err)
		}
	})
}

func TestACallerWhoLeavesDoesNotFailTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clientOn(newScript(), logins(new(atomic.Int64), "good"))
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		left := make(chan error, 1)
		go func() { left <- ask(impatient, c, "") }()
		synctest.Wait()
		stayed := ask(t.Context(), c, "")
		if err := <-left; stayed != nil || err == nil || !strings.Contains(err.Error(), "in time") {
			t.Error(errors.Join(err, stayed))
		}
	})
}
