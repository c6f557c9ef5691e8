package cassettes

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
	"gopkg.in/dnaeon/go-vcr.v4/pkg/cassette"

	"stillopen/github"
	"stillopen/schema"
)

const (
	// formatVersion changes only with a migration from every released version,
	// and a frozen cassette in testdata for each.
	formatVersion = 1

	maxSize = 32 << 20
)

var errTooLarge = errors.New("a cassette holds at most 32 MiB; record into several files")

// A header is what precedes a cassette's interactions.
type header struct {
	Version int    `yaml:"version"`   // go-vcr's
	Format  int    `yaml:"stillopen"` // ours
	Origin  string `yaml:"origin"`
}

// An entry is one call and its last exchange.
type entry struct {
	Call       call      `yaml:"call"`
	RecordedAt time.Time `yaml:"recorded_at"`

	cassette.Interaction `yaml:",inline"`
}

type call struct {
	Repo         string       `yaml:"repo"`
	State        schema.State `yaml:"state"`
	Limit        int          `yaml:"limit"`
	BelievedOpen []int        `yaml:"believedOpen,flow,omitempty"`
}

func callOf(req schema.Request) call {
	return call{req.Repo.String(), req.State, req.Limit, req.BelievedOpen}
}

func newEntry(req schema.Request, x *github.Exchange) entry {
	e := entry{Call: callOf(req), RecordedAt: x.Arrived.UTC()}
	e.Request = cassette.Request{
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Method:        http.MethodPost,
		URL:           x.URL,
		Headers:       http.Header{"Content-Type": {"application/json"}},
		Body:          string(x.RequestBody),
		ContentLength: int64(len(x.RequestBody)),
	}
	e.Response = cassette.Response{
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Code:          x.Status,
		Status:        strings.TrimSpace(fmt.Sprint(x.Status, " ", http.StatusText(x.Status))),
		Headers:       http.Header{},
		Body:          string(x.Body),
		ContentLength: int64(len(x.Body)),
		Duration:      x.Took,
	}
	for name, values := range x.Header {
		if kept(name) {
			e.Response.Headers[name] = values
		}
	}
	return e
}

// kept reports whether a header is recorded. Only known ones are, since any other may hold a secret.
func kept(header string) bool {
	switch header {
	case "Content-Type", "Date", "Retry-After", "X-Github-Request-Id":
		return true
	}
	return strings.HasPrefix(header, "X-Ratelimit-")
}

// play answers req from the recorded exchange.
func (e *entry) play(req schema.Request) (github.Answer, error) {
	header := http.Header{}
	for name, values := range e.Response.Headers { // in any case, as an editor or another tool left them
		header[http.CanonicalHeaderKey(name)] = values
	}
	x := &github.Exchange{
		Status:  e.Response.Code,
		Header:  header,
		Body:    []byte(e.Response.Body),
		Arrived: e.RecordedAt,
		Took:    e.Response.Duration,
	}
	result, err := x.Result(req)
	return github.Answer{Result: result, Exchange: x}, err
}

// parse checks that data is a cassette, and returns its entries and the YAML
// document that holds them.
func parse(data []byte) ([]entry, *yaml.Node, error) {
	const notOne = "not a stillopen cassette"

	var doc yaml.Node
	var head header
	if err := yaml.Load(data, &doc, yaml.WithV3Defaults()); err != nil {
		return nil, nil, fmt.Errorf(notOne+", or a damaged one: %w", err)
	}
	err := doc.Decode(&head)
	switch {
	case err == nil && head.Format > formatVersion:
		return nil, nil, fmt.Errorf("its format is version %d, and this stillopen reads up to %d; upgrade stillopen", head.Format, formatVersion)
	case err != nil || head.Format != formatVersion || head.Version != cassette.CassetteFormatVersion:
		return nil, nil, errors.New(notOne + "; name a file that --record made")
	}

	var body struct {
		Interactions []entry `yaml:"interactions"`
	}
	if err := doc.Decode(&body); err != nil {
		return nil, nil, fmt.Errorf("it is damaged; restore it or record it again: %w", err)
	}
	for i, e := range body.Interactions {
		if e.Call.Repo == "" || e.Call.State == "" || e.Call.Limit < 1 || e.RecordedAt.IsZero() || e.Response.Code == 0 {
			return nil, nil, fmt.Errorf("interaction %d is incomplete; restore the file or record it again", i)
		}
	}
	return body.Interactions, &doc, nil
}

// dump writes lists at the indentation of their key, so that one more
// interaction is a list of one, appended to the text.
func dump(v any) ([]byte, error) {
	return yaml.Dump(v, yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithCompactSeqIndent(), yaml.WithLineWidth(-1))
}
