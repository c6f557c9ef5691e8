package cli

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/text"
)

// newLogger writes to standard error, and waits for it. A warning is meant for
// whoever ran the command, so it is a plain line and not a log entry.
func newLogger(sys System, level zerolog.Level) zerolog.Logger {
	plain := zerolog.ConsoleWriter{
		Out:           sys.Stderr,
		NoColor:       true,
		PartsOrder:    []string{zerolog.MessageFieldName},
		FormatMessage: func(message any) string { return "warning: " + text.Printable(fmt.Sprint(message)) },
	}
	out := warningsApart{Writer: inLogForm(sys, sys.Stderr), warnings: plain}
	return zerolog.New(zerolog.SyncWriter(out)).With().Timestamp().Logger().Level(level)
}

// warningsApart sends warnings to one writer, and all other lines to another.
type warningsApart struct {
	io.Writer
	warnings io.Writer
}

func (w warningsApart) WriteLevel(level zerolog.Level, line []byte) (int, error) {
	if level == zerolog.WarnLevel {
		return w.warnings.Write(line)
	}
	return w.Write(line)
}

// newServerLogger writes to standard error through a queue, so that a log that
// is stuck holds up no call, and one that is closed does not end the process.
func newServerLogger(sys System, level zerolog.Level) (zerolog.Logger, *logQueue) {
	outliveReader()
	loggerTo := func(out io.Writer) zerolog.Logger {
		return zerolog.New(inLogForm(sys, out)).With().Timestamp().Logger()
	}
	queue := newLogQueue(sys.Stderr, func(lines uint64) []byte {
		var notice bytes.Buffer
		log := loggerTo(&notice)
		log.Warn().Uint64("dropped", lines).Msg("log lines were dropped, because the log was stuck or closed")
		return notice.Bytes()
	})
	return loggerTo(queue).Level(level), queue
}

// inLogForm passes JSON lines on to out, in the console form if standard error is a terminal.
func inLogForm(sys System, out io.Writer) io.Writer {
	if isTerminal(sys.Stderr) {
		return zerolog.ConsoleWriter{Out: out, NoColor: !coloured(sys, sys.Stderr), TimeFormat: time.TimeOnly}
	}
	return out
}
