package cli

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

func TestACommandsWarningIsAPlainLine(t *testing.T) {
	var stderr strings.Builder
	log := newLogger(System{Stderr: &stderr}, zerolog.DebugLevel)
	log.Warn().Str("cassette", "a\x1b.yaml").Msg("replaying\n")
	log.Debug().Msg("a detail")
	warning, detail, _ := strings.Cut(stderr.String(), "\n")
	if warning != `warning: replaying\n cassette="a\x1b.yaml"` || !strings.HasPrefix(detail, `{"level":"debug"`) {
		t.Errorf("got %q", &stderr)
	}
}
