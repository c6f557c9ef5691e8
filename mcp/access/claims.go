package access

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"stillopen/schema"
)

// claims are those of a verified token. They are a map because encoding/json would fill a struct's sub from "SUB" too.
type claims map[string]json.RawMessage

// authorize returns the caller whose claims are c, unless they lack something that cfg requires.
func (cfg *OIDCConfig) authorize(c claims) (Caller, error) {
	// No error code for a wrong claim: a client would go and ask for more scopes, in vain.
	for _, name := range slices.Sorted(maps.Keys(cfg.Claims)) {
		if !c.match(name, cfg.Claims[name]) {
			return Caller{}, forbidden("", "the token's %q claim is not one that this server accepts: its operator can add it with --oidc-claim", name)
		}
	}
	grant := Everything()
	if cfg.RepoClaim != "" {
		repo, err := schema.ParseRepo(c.text(cfg.RepoClaim), "")
		if err != nil {
			return Caller{}, forbidden("", "the token has no %q claim of the form OWNER/NAME, which --oidc-repo-claim requires", cfg.RepoClaim)
		}
		grant = Grant{repo.Key(): true}
	}
	for _, scope := range cfg.Scopes {
		if !slices.ContainsFunc(cfg.spellings(scope), c.hasScope) {
			return Caller{}, forbidden("insufficient_scope", "insufficient scope: get a token with %q, which --oidc-scope requires", scope)
		}
	}
	return Caller{Name: c.holder(), Grant: grant}, nil
}

func forbidden(code, format, name string) *Denial {
	return &Denial{Status: http.StatusForbidden, code: code, Message: fmt.Sprintf(format, name)}
}

// holder names whose token it is. A client's own token may have no subject.
func (c claims) holder() string { return cmp.Or(c.text("sub"), c.text("client_id")) }

// match reports whether a claim, or one of its items, is one of values.
func (c claims) match(name string, values []string) bool {
	return slices.ContainsFunc(c.items(name), func(item string) bool {
		return slices.ContainsFunc(values, func(value string) bool {
			start, wild := strings.CutSuffix(value, "*")
			return item == value || wild && start != "" && strings.HasPrefix(item, start)
		})
	})
}

// spellings returns the ways in which a token may name scope. A client asks Entra
// for api://ID/pulls, or for the public URL and /pulls, and its token says only pulls.
func (cfg *OIDCConfig) spellings(scope string) []string {
	resources := append([]string{cfg.PublicURL}, cfg.Audiences...)
	if id, _, _ := strings.Cut(strings.TrimPrefix(scope, "api://"), "/"); id != "" {
		resources = append(resources, "api://"+id)
	}
	names := []string{scope}
	for _, resource := range resources {
		if name, ok := strings.CutPrefix(scope, strings.TrimSuffix(resource, "/")+"/"); ok && resource != "" && name != "" {
			names = append(names, name)
		}
	}
	return names
}

// hasScope looks wherever providers put scopes.
func (c claims) hasScope(scope string) bool {
	for _, name := range []string{"scope", "scp", "roles"} {
		held := strings.Fields(c.text(name))
		_ = json.Unmarshal(c[name], &held) // if it is an array instead
		if slices.Contains(held, scope) {
			return true
		}
	}
	return false
}

// text returns a claim that is a string, or "".
func (c claims) text(name string) (s string) {
	_ = json.Unmarshal(c[name], &s) // leaves s empty for anything else
	return s
}

// items returns a claim as text, or its items if it is an array. A number or a
// boolean is as the token spells it, so that no long id is rounded.
func (c claims) items(name string) (items []string) {
	var values []json.RawMessage
	if json.Unmarshal(c[name], &values) != nil && c[name] != nil {
		values = []json.RawMessage{c[name]}
	}
	for _, value := range values {
		switch item := string(value); value[0] {
		case '{', '[', 'n': // an object, an array or null is no text
		case '"':
			_ = json.Unmarshal(value, &item) // it is a valid string
			items = append(items, item)
		default:
			items = append(items, item)
		}
	}
	return items
}
