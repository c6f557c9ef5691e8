package schema

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
)

func TestSchemasAvoidWhatClientsChokeOn(t *testing.T) {
	const anywhere = `"\$schema"|"\$ref"|"additionalProperties"|"type":\[|"items":true`
	for _, tc := range []struct {
		name      string
		schema    any
		forbidden string
	}{
		{"output", Output(), anywhere},
		{"input", Input(board(), false), anywhere + `|"anyOf"|"default"`},
		{"portable input", Input(board(), true), anywhere + `|"anyOf"|"default"|"minimum"|"maximum"|"maxItems"|"uniqueItems"`},
	} {
		text, err := json.Marshal(tc.schema)
		if found := regexp.MustCompile(tc.forbidden).Find(text); err != nil || found != nil {
			t.Errorf("%s: has %s; error %v", tc.name, found, err)
		}
	}
}

func TestRepoIsRequiredOnlyWithoutADefault(t *testing.T) {
	if s := Input(Repo{}, false); len(s.Required) != 1 || s.Required[0] != "repo" {
		t.Errorf("with no default, required is %v", s.Required)
	}
	if s := Input(board(), false); len(s.Required) != 0 || !strings.Contains(s.Properties["repo"].Description, "acme/board") {
		t.Errorf("with a default, required is %v and the description %q", s.Required, s.Properties["repo"].Description)
	}
}

func TestDescriptionsFitTheirLimits(t *testing.T) {
	for text, most := range map[string]int{ToolSummary: 120, ToolDescription: 1024} {
		if len(text) > most || !strings.Contains(text, "believedOpen") {
			t.Errorf("%d characters, of at most %d that name believedOpen: %s", len(text), most, text)
		}
	}
}

func TestOnlyTheFourReasonsCanBeEmitted(t *testing.T) {
	for reason, valid := range map[Reason]bool{
		"not-found": true, "lookup-error": true, "unresolved": true, "unrecognized-state": true, "": false, "forbidden": false,
	} {
		if _, err := jsonv2.Marshal(Unverifiable{1, reason}); (err == nil) != valid {
			t.Errorf("%q: error %v", reason, err)
		}
	}
}

func TestRetryInIsRoundedUp(t *testing.T) {
	for wait, want := range map[time.Duration]string{0: "1", time.Second: "1", 1001 * time.Millisecond: "2", time.Hour: "3600"} {
		if got := (&Error{Code: RateLimited, Message: "Wait.", RetryIn: wait}).Error(); got != "rate-limited: Wait. Retry in "+want+" s." {
			t.Errorf("%v: %q", wait, got)
		}
	}
}
