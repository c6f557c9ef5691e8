package config

import (
	"errors"
	"net/url"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/mcp/access"
)

// OIDCFlags say which tokens --auth oidc accepts.
type OIDCFlags struct {
	OIDCIssuer    string   `group:"OIDC" placeholder:"URL" name:"oidc-issuer" help:"Who signs callers' tokens."`
	PublicURL     string   `group:"OIDC" placeholder:"URL" help:"The full URL of /mcp, which tokens must have as their audience."`
	OIDCAudience  []string `group:"OIDC" placeholder:"AUD" name:"oidc-audience" help:"Other audiences to accept."`
	OIDCScope     scopes   `group:"OIDC" placeholder:"SCOPE" name:"oidc-scope" help:"A scope that tokens must have. Repeat it to require several."`
	OIDCClaim     []string `group:"OIDC" placeholder:"NAME=VALUE" name:"oidc-claim" sep:"none" help:"A claim that tokens must have; VALUE may end in *. Repeat it to allow any value of one name, and to require every name."`
	OIDCRepoClaim oneClaim `group:"OIDC" placeholder:"NAME" name:"oidc-repo-claim" help:"The claim that holds the one repository that a caller may name."`
}

// scopes are separated by spaces, and each use of the flag adds to them. A
// slice would not do: its variable is split at commas, which a scope may hold.
type scopes string

func (s *scopes) UnmarshalText(more []byte) error {
	if strings.TrimSpace(string(more)) == "" {
		return errors.New("it is empty; give it a value, or leave it out")
	}
	*s += " " + scopes(more)
	return nil
}

// oneClaim refuses a second value, which would silently lift the first one's limit.
type oneClaim string

func (c *oneClaim) UnmarshalText(name []byte) error {
	if *c != "" {
		return errors.New("it is given twice, and only one claim can hold the repository")
	}
	*c = oneClaim(name)
	return nil
}

// firstGuard names the first flag given that an operator would count on to
// keep callers out, or returns "".
func (f OIDCFlags) firstGuard() string {
	switch {
	case f.OIDCIssuer != "":
		return "--oidc-issuer"
	case f.OIDCAudience != nil:
		return "--oidc-audience"
	case f.OIDCScope != "":
		return "--oidc-scope"
	case f.OIDCClaim != nil:
		return "--oidc-claim"
	case f.OIDCRepoClaim != "":
		return "--oidc-repo-claim"
	}
	return ""
}

func (f OIDCFlags) config() (cfg access.OIDCConfig, err error) {
	if _, err := parseSecureURL(f.OIDCIssuer); err != nil {
		return cfg, Faultf("--oidc-issuer", "%w", err)
	}
	if u, err := url.Parse(f.PublicURL); err != nil || u.Host == "" || u.Fragment != "" || u.Scheme != "https" && u.Scheme != "http" {
		return cfg, Faultf("--public-url", "give the full URL at which callers reach /mcp, such as https://mcp.example.com/mcp")
	}
	cfg = access.OIDCConfig{
		Issuer: f.OIDCIssuer, PublicURL: f.PublicURL, Audiences: trimmed(f.OIDCAudience), Scopes: strings.Fields(string(f.OIDCScope)),
		RepoClaim: string(f.OIDCRepoClaim),
	}
	cfg.Claims, err = parseClaims(f.OIDCClaim)
	return cfg, err
}

func parseClaims(pairs []string) (map[string][]string, error) {
	claims := map[string][]string{}
	for _, pair := range trimmed(pairs) {
		switch name, value, _ := strings.Cut(pair, "="); {
		case name == "" || value == "":
			return nil, Faultf("--oidc-claim", "%s is not NAME=VALUE, such as groups=agents", text.Quote(pair))
		case value == "*":
			return nil, Faultf("--oidc-claim", "%s would let anyone in; put some text before the *, such as sub=repo:acme/*", text.Quote(pair))
		default:
			claims[name] = append(claims[name], value)
		}
	}
	return claims, nil
}
