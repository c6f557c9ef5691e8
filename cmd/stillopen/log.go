package main

import (
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/term"
)

// newLogger writes JSON lines to standard error, or the console form if that is a terminal.
func newLogger(sys system, levelName string) (zerolog.Logger, error) {
	level, err := zerolog.ParseLevel(strings.ToLower(levelName))
	known := []zerolog.Level{zerolog.TraceLevel, zerolog.DebugLevel, zerolog.InfoLevel, zerolog.WarnLevel, zerolog.ErrorLevel, zerolog.Disabled}
	if err != nil || !slices.Contains(known, level) {
		return zerolog.Logger{}, usagef("--log-level: %s is not a level; give debug, info, warn or error", quote(levelName))
	}
	out := sys.stderr
	if isTerminal(out) {
		out = zerolog.ConsoleWriter{Out: out, NoColor: !coloured(sys, out), TimeFormat: time.TimeOnly}
	}
	return zerolog.New(zerolog.SyncWriter(out)).Level(level).With().Timestamp().Logger(), nil
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func coloured(sys system, w io.Writer) bool {
	return isTerminal(w) && sys.getenv("NO_COLOR") == "" && sys.getenv("TERM") != "dumb"
}
