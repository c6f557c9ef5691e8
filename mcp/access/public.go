package access

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// A publicIssuer signs tokens for anyone, with any audience. Only some of its
// claims say who is calling: ref=refs/heads/main, for one, fits every repository.
type publicIssuer struct {
	customerClaims []string
	example        string // of flags that name a customer
}

// publicIssuers are by host. With a path after it, the issuer of GitHub Actions is one enterprise's own.
func publicIssuers() map[string]publicIssuer {
	return map[string]publicIssuer{
		"token.actions.githubusercontent.com": {
			[]string{"sub", "repository", "repository_id", "repository_owner", "repository_owner_id", "enterprise", "enterprise_id", "actor_id", "workflow_ref"},
			"--oidc-claim repository_owner_id=ID --oidc-repo-claim repository",
		},
		"accounts.google.com": {[]string{"sub", "email", "hd"}, "--oidc-claim sub=ID"},
		"gitlab.com": {[]string{
			"sub", "namespace_id", "namespace_path", "project_id", "project_path",
			"job_namespace_id", "job_namespace_path", "job_project_id", "job_project_path", "user_id", "user_login", "user_email",
		}, "--oidc-claim namespace_id=ID"},
	}
}

// refuseStrangers fails if cfg would admit any customer of a public issuer.
func (cfg *OIDCConfig) refuseStrangers() error {
	u, err := url.Parse(cfg.Issuer)
	if err != nil {
		return err
	}
	issuer, public := publicIssuers()[strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")]
	ownRepoOnly := cfg.RepoClaim == "repository" || cfg.RepoClaim == "project_path"
	if !public || strings.Trim(u.Path, "/") != "" || ownRepoOnly && !cfg.AnyRepo {
		return nil
	}
	for claim, values := range cfg.Claims {
		if !slices.ContainsFunc(values, func(value string) bool { return !issuer.namesCustomer(claim, value) }) {
			return nil
		}
	}
	return fmt.Errorf("%s signs tokens for anyone, with any audience; say whose you accept with --oidc-claim or --oidc-repo-claim, such as %s. "+
		"A claim counts if it is one of %s, and each of its values has your whole name before any *. "+
		"--oidc-repo-claim counts if it is repository or project_path, and --allow-repo is not *",
		cfg.Issuer, issuer.example, strings.Join(issuer.customerClaims, ", "))
}

// namesCustomer reports whether only one customer's tokens can match value:
// acme/* does, and acme* also matches acme-evil/board.
func (p publicIssuer) namesCustomer(claim, value string) bool {
	// A subject is made of other claims, as in repo:acme/board:ref:main. The first must name the customer.
	if first, rest, ok := strings.Cut(value, ":"); ok && claim == "sub" {
		if first == "repo" {
			first = "repository"
		}
		return p.namesCustomer(first, rest)
	}
	start, _, wild := strings.Cut(value, "*")
	switch end := strings.IndexAny(start, "/@:"); {
	case !slices.Contains(p.customerClaims, claim), start == "":
		return false
	case !wild:
		return true
	case end < 1, strings.HasSuffix(claim, "email"): // an address has its customer last, so ci@* names none
		return false
	default: // a colon ends only a numeric id
		return start[end] != ':' || strings.Trim(start[:end], "0123456789") == ""
	}
}
