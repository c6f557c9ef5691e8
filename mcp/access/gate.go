package access

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
)

// A Gate tells HTTP callers apart by their bearer tokens. The zero Gate admits nobody.
type Gate struct {
	// Public holds what is served to anyone, by path.
	Public map[string]http.Handler

	anonymous bool // no bearer is needed
	identify  func(ctx context.Context, bearer string) (Caller, error)
	hints     string // the parameters of a challenge that say how to get a token
}

// Admit returns the caller who has bearer, which is empty if none was sent. Its
// error is a [*Denial], or any other if it cannot tell. Both are safe to show the caller.
func (g Gate) Admit(ctx context.Context, bearer string) (Caller, error) {
	if g.identify == nil || bearer == "" && !g.anonymous {
		return Caller{}, &Denial{Status: http.StatusUnauthorized, Message: "no bearer token: send the header Authorization: Bearer TOKEN"}
	}
	return g.identify(ctx, bearer)
}

// Challenge returns the WWW-Authenticate header that goes with d, as in RFC 6750.
func (g Gate) Challenge(d *Denial) string {
	challenge := `Bearer realm="stillopen"`
	if d.code != "" {
		challenge += fmt.Sprintf(", error=%q", d.code)
	}
	return challenge + g.hints
}

// A Denial turns a caller away.
type Denial struct {
	Status  int // 401 or 403
	Message string

	code string // of RFC 6750, if one would tell a client what to do
}

func (d *Denial) Error() string { return d.Message }

func invalidToken(advice string) *Denial {
	return &Denial{Status: http.StatusUnauthorized, code: "invalid_token", Message: "invalid token: " + advice}
}

// Open admits anyone, as [Everyone].
func Open() Gate {
	everyone := Everyone()
	return Gate{anonymous: true, identify: func(context.Context, string) (Caller, error) { return everyone, nil }}
}

// OwnTokens takes each bearer as the caller's own GitHub token, and leaves it
// to GitHub to judge. The server's credential is never used for such a caller.
func OwnTokens() Gate {
	everything := Everything()
	return Gate{identify: func(_ context.Context, bearer string) (Caller, error) {
		sum := sha256.Sum256([]byte(bearer))
		return Caller{Name: "github:" + hex.EncodeToString(sum[:12]), Token: bearer, Grant: everything}, nil
	}}
}
