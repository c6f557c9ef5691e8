package config

import (
	"strings"

	"stillopen/mcp/access"
)

// LimitFlags are the flags of the commands that serve callers.
type LimitFlags struct {
	AllowRepo []string `group:"Limits" placeholder:"PATTERN" help:"Repositories that callers may name besides the default: OWNER/NAME, OWNER/* or *."`
	Rate      *int     `group:"Limits" placeholder:"N" help:"Calls a minute for each caller; 0 is no limit. Default: 60, or 600 without authentication; 0 for a replay or a scenario."`
}

// The default rates. A named caller stays inside GitHub's 5,000 points an hour.
const (
	namedRate  = 60
	sharedRate = 600
)

// Limits say what callers may do.
type Limits struct {
	Allowed access.Grant // besides the default repository
	Rate    int
}

// Limits validates f. The one caller of stdio has the mode [AuthNone].
func (s *Settings) Limits(f LimitFlags, m Mode) (l Limits, err error) {
	switch {
	case f.Rate != nil:
		l.Rate = *f.Rate
	case s.Flags.offline():
	case m == AuthNone:
		l.Rate = sharedRate
	default:
		l.Rate = namedRate
	}
	if l.Rate < 0 {
		return l, Faultf("--rate", "give a number of calls a minute, or 0 for no limit")
	}
	if f.AllowRepo == nil && !m.lends() {
		l.Allowed = access.Everything()
		return l, nil
	}
	if l.Allowed, err = access.ParseGrant(trimmed(f.AllowRepo)); err != nil {
		return l, Faultf("--allow-repo", "%w", err)
	}
	return l, nil
}

// trimmed allows spaces after the commas of a repeated flag's variable.
func trimmed(values []string) []string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = strings.TrimSpace(v)
	}
	return list
}
