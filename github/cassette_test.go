package github

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
	"gopkg.in/dnaeon/go-vcr.v4/pkg/cassette"
	"gopkg.in/dnaeon/go-vcr.v4/pkg/recorder"

	"stillopen/schema"
)

// throughCassette makes a committed cassette's call again, with go-vcr as the
// client's transport. It matches on the whole request body, so these tests
// also fail when the query changes and `make record` has not been run.
func throughCassette(t *testing.T, name string) ([]int, *schema.Result, error) {
	t.Helper()
	var file struct {
		Origin       string
		Interactions []struct {
			Call struct {
				Repo         string
				State        schema.State
				Limit        int
				BelievedOpen []int `yaml:"believedOpen"`
			}
		}
	}
	text, err := os.ReadFile("../cassettes/" + name + ".yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &file)
	}
	if err != nil || file.Origin == "" {
		t.Fatalf("origin %q: %v", file.Origin, err)
	}
	call := file.Interactions[0].Call
	repo, err := schema.ParseRepo(call.Repo, "")
	if err != nil {
		t.Fatal(err)
	}

	vcr, err := recorder.New("../cassettes/"+name, recorder.WithMode(recorder.ModeReplayOnly), recorder.WithSkipRequestLatency(true),
		recorder.WithMatcher(func(r *http.Request, recorded cassette.Request) bool {
			body, err := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			return err == nil && string(body) == recorded.Body
		}))
	if err != nil {
		t.Fatal(err)
	}
	got, err := clientOn(vcr, nil).Ask(t.Context(), schema.Request{Repo: repo, State: call.State, Limit: call.Limit, BelievedOpen: call.BelievedOpen}, "no-real-token")
	return call.BelievedOpen, got.Result, err
}

func TestCassetteOfARealNotFound(t *testing.T) {
	_, result, err := throughCassette(t, "not-found")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[int]string{99999999: "not-found"}, verdicts(result.Belief)); diff != "" || result.Count == 0 {
		t.Errorf("%d rows\n%s", result.Count, diff)
	}
}

func TestCassetteOfAMixedBelief(t *testing.T) {
	n, result, err := throughCassette(t, "mixed-belief")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[int]string{n[0]: "OPEN", n[1]: "MERGED", n[2]: "CLOSED", n[3]: "not-found"}, verdicts(result.Belief)); diff != "" {
		t.Fatal(diff)
	}
	if f := result.Belief.Falsified; f[0].MergedAt == nil || f[1].MergedAt != nil {
		t.Errorf("only the merged one has a merge time: %s", marshal(t, f))
	}
}

func TestCassetteOfAMissingRepository(t *testing.T) {
	if _, result, err := throughCassette(t, "missing-repository"); result != nil || codeOf(err) != schema.RepositoryNotFound {
		t.Errorf("got %+v, %v", result, err)
	}
}
