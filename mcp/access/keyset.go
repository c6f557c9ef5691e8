package access

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rs/zerolog"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

const (
	// Keys are trusted without asking the issuer again for their max-age, within
	// these bounds. The lower one keeps max-age=0 from costing a fetch for each call.
	shortestFresh = time.Second
	longestFresh  = 5 * time.Minute

	outageWait  = 2 * time.Second  // after this long, a fetch is taken for an outage
	outageGrace = time.Hour        // in an outage, the last keys serve until they are this old
	outageRetry = 10 * time.Second // and the issuer is asked again at least this often
)

var (
	errOutOfReach = errors.New("the token could not be checked, because its issuer's keys are out of reach: try again shortly")
	errNotSigned  = errors.New("none of the issuer's keys signed it")
)

// A keySet follows the keys that an issuer publishes. go-oidc's RemoteKeySet
// would trust a withdrawn key until some token happened to match no key.
type keySet struct {
	url    string
	client *http.Client
	log    zerolog.Logger

	last    atomic.Pointer[fetchedKeys]
	fetches singleflight.Group

	// A token that matches no key starts a fetch, which is how a new key is
	// noticed. Pacing keeps forged tokens from flooding the issuer. It waits
	// rather than fails, so that a new key still gets in a moment later.
	pace *rate.Limiter
}

// fetchedKeys are one answer of the issuer's.
type fetchedKeys struct {
	keys     []jose.JSONWebKey
	at       time.Time
	freshFor time.Duration
	askAgain time.Time
}

func newKeySet(url string, client *http.Client, log zerolog.Logger) *keySet {
	s := &keySet{url: url, client: client, log: log, pace: rate.NewLimiter(1, 5)}
	s.last.Store(new(fetchedKeys))
	return s
}

// VerifySignature returns the payload of a token that one of the issuer's keys signed.
func (s *keySet) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	signed, err := jose.ParseSignedCompact(token, algorithms[jose.SignatureAlgorithm]())
	if err != nil {
		return nil, err
	}
	last := s.last.Load()
	payload, err := last.verify(signed)
	lastWillDo := err == nil && time.Since(last.at) < outageGrace
	if lastWillDo && time.Now().Before(last.askAgain) {
		return payload, nil
	}

	var patience <-chan time.Time
	if lastWillDo { // an issuer that hangs must not use up the caller's deadline
		patience = time.After(outageWait)
	}
	select {
	case fetch := <-s.fetches.DoChan("", s.refresh):
		if fetch.Err == nil {
			return s.last.Load().verify(signed)
		}
	case <-patience:
	case <-ctx.Done(): // a caller who leaves early has shown no outage
		return nil, errOutOfReach
	}
	if lastWillDo {
		return payload, nil
	}
	return nil, errOutOfReach
}

func (f *fetchedKeys) verify(signed *jose.JSONWebSignature) ([]byte, error) {
	id := signed.Signatures[0].Header.KeyID // a compact token has exactly one
	for _, key := range f.keys {
		if id != "" && id != key.KeyID {
			continue
		}
		if payload, err := signed.Verify(key); err == nil {
			return payload, nil
		}
	}
	return nil, errNotSigned
}

// refresh replaces the last keys, or if it cannot, puts off the next attempt.
// Many calls share it, so no caller's context can cancel it.
func (s *keySet) refresh() (any, error) {
	time.Sleep(s.pace.Reserve().Delay())
	next, err := s.fetch(context.Background())
	if err != nil {
		s.log.Warn().Err(err).Msg("the issuer's keys could not be fetched; the last ones serve until they are an hour old")
		next = *s.last.Load()
		next.askAgain = time.Now().Add(min(next.freshFor, outageRetry))
	}
	s.last.Store(&next)
	return nil, err
}

func (s *keySet) fetch(ctx context.Context) (fetchedKeys, error) {
	began := time.Now()
	var set struct {
		Keys []jsontext.Value `json:"keys"`
	}
	header, err := getJSON(ctx, s.client, s.url, &set)
	if err != nil {
		return fetchedKeys{}, err
	}
	if set.Keys == nil { // an empty list withdraws every key, but this is some other document
		return fetchedKeys{}, fmt.Errorf("%s has no list of keys", s.url)
	}
	fetched := fetchedKeys{at: began, freshFor: freshFor(header)}
	fetched.askAgain = began.Add(fetched.freshFor)
	for _, published := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(published) == nil { // RFC 7517 says to pass over a key that is not understood
			fetched.keys = append(fetched.keys, key)
		}
	}
	return fetched, nil
}

// freshFor returns an answer's max-age, within our own bounds.
func freshFor(header http.Header) time.Duration {
	fresh := longestFresh
	directives := strings.ToLower(strings.Join(header.Values("Cache-Control"), ","))
	for directive := range strings.SplitSeq(directives, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(directive), "=")
		seconds, err := strconv.ParseUint(strings.Trim(value, `"`), 10, 32)
		if name == "max-age" && err == nil {
			fresh = min(fresh, time.Duration(seconds)*time.Second)
		}
	}
	return max(fresh, shortestFresh)
}
