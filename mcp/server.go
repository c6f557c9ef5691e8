package mcp

import (
	"time"

	"github.com/rs/zerolog"

	"stillopen/github"
	"stillopen/mcp/access"
	"stillopen/mcp/internal/report"
	"stillopen/schema"
)

// Config describes a [Server]. Source, Host and Timeout are required.
type Config struct {
	Source  github.Asker
	Host    string        // the GitHub host that repository URLs must be on
	Timeout time.Duration // for a whole call

	DefaultRepo schema.Repo  // zero: every call must name a repository
	Allowed     access.Grant // the repositories that callers may name besides the default
	Rate        int          // calls a minute for each caller; zero: no limit

	Portable  bool   // advertise the input schema without constraint keywords
	Replaying bool   // Source is a cassette, and clients must be told so
	MadeUp    bool   // Source is a scenario, and clients must be told so
	Version   string // for serverInfo

	// Log is written to during a call, so its writer should not block. Its
	// zero value logs nothing.
	Log zerolog.Logger

	// DroppedLogLines, if set, tells the metrics how many lines Log's writer has lost.
	DroppedLogLines func() uint64
}

// A Server answers calls of the tool. It is safe for concurrent use.
type Server struct {
	cfg      Config
	parser   *schema.Parser
	served   access.Grant // the most that any caller may name
	rates    *access.Rates
	reporter *report.Reporter
}

// New returns a Server. It does no I/O.
func New(cfg Config) *Server {
	return &Server{
		cfg:      cfg,
		parser:   schema.NewParser(cfg.Host, cfg.DefaultRepo),
		served:   cfg.Allowed.With(cfg.DefaultRepo),
		rates:    access.NewRates(cfg.Rate),
		reporter: report.New(cfg.Log, cfg.DroppedLogLines),
	}
}
