package config

import (
	"testing"
	"time"

	"github.com/rs/zerolog"
)

func withSource(t *testing.T, f SourceFlags) *Settings {
	t.Helper()
	s, err := Resolve(Flags{Host: "github.com", SourceFlags: f}, func(string) string { return "" }, time.Second, zerolog.InfoLevel)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAFileThatAnswersHasNoRateUnlessOneIsGiven(t *testing.T) {
	for f, want := range map[SourceFlags]int{{}: sharedRate, {Record: "f"}: sharedRate, {Replay: "f"}: 0, {Demo: true}: 0, {Scenario: "f"}: 0} {
		s := withSource(t, f)
		if got, err := s.Limits(LimitFlags{}, AuthNone); got.Rate != want || err != nil {
			t.Errorf("%+v: rate %d, %v; want %d", f, got.Rate, err, want)
		}
		if got, err := s.Limits(LimitFlags{Rate: new(7)}, AuthNone); got.Rate != 7 || err != nil {
			t.Errorf("%+v with --rate 7: rate %d, %v", f, got.Rate, err)
		}
	}
}
