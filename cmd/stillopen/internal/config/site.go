package config

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/gh"
	"stillopen/mcp/access"
)

const dotCom = "github.com"

// A Site is the one GitHub that a process talks to.
type Site struct {
	Host     string // whose tokens are used, and whose URLs are understood
	Endpoint string

	// fromActions is set if GITHUB_GRAPHQL_URL chose the host. GITHUB_TOKEN then
	// belongs to that host, even if it is an Enterprise Server.
	fromActions bool

	fromClone bool // the clone chose the host, and nobody named it
}

// findSite settles the host and the endpoint, so that a credential goes only
// to its own host, to loopback, or to where --graphql-url says.
func findSite(f Flags, getenv func(string) string) (Site, error) {
	urlSetting, endpoint := flagOrVariable("--graphql-url", f.GraphqlURL, "GITHUB_GRAPHQL_URL", getenv)
	hostSetting, given := flagOrVariable("--host", f.Host, "GH_HOST", getenv)
	// gh's only host is taken only if gh's login is the credential. Any other is for github.com.
	if given == "" && endpoint == "" && f.AppID == "" && !isToken(getenv("GH_TOKEN")) && !isToken(getenv("GITHUB_TOKEN")) {
		if hosts := gh.Hosts(getenv); len(hosts) == 1 {
			hostSetting, given = "gh's hosts.yml", hosts[0]
		}
	}
	host, ok := parseHost(cmp.Or(given, dotCom))
	if !ok {
		return Site{}, Faultf(hostSetting, "give a host name, such as github.com or git.example.com")
	}
	if endpoint == "" {
		return Site{Host: host, Endpoint: endpointOf(host)}, nil
	}

	u, err := parseSecureURL(endpoint)
	if err != nil {
		return Site{}, Faultf(urlSetting, "%w", err)
	}
	switch implied := webHost(u.Host); {
	case f.GraphqlURL != "" || access.IsLoopback(u.Host):
		return Site{Host: host, Endpoint: endpoint}, nil
	case given == "":
		return Site{Host: implied, Endpoint: endpoint, fromActions: true}, nil
	case implied != host:
		return Site{}, conflictf(urlSetting, hostSetting, "the endpoint is on %s, but the host is %s, whose token must not go there; "+
			"unset one of them, or give --graphql-url", implied, host)
	default:
		return Site{Host: host, Endpoint: endpoint}, nil
	}
}

// OtherHosts returns the other hosts that gh is logged in to. There are none if
// a setting says where to ask, or about what.
func (s *Settings) OtherHosts() []string {
	f := s.Flags
	flags := cmp.Or(f.Host, f.Repo, f.AppID, f.GraphqlURL, f.Server)
	variables := s.Getenv("GH_HOST") + s.Getenv("GH_REPO") + s.Getenv("GITHUB_REPOSITORY") + s.Getenv("GITHUB_GRAPHQL_URL")
	if flags != "" || strings.TrimSpace(variables) != "" || f.offline() {
		return nil
	}
	return slices.DeleteFunc(gh.Hosts(s.Getenv), func(host string) bool { return host == s.Host || !validHost(host) })
}

// Follow takes one of [Settings.OtherHosts] for the host.
func (s *Settings) Follow(host string) {
	s.Site = Site{Host: host, Endpoint: endpointOf(host), fromClone: true}
}

// flagOrVariable returns a flag's name and value, or if it has none those of a variable.
func flagOrVariable(flag, value, variable string, getenv func(string) string) (string, string) {
	if value != "" {
		return flag, value
	}
	return variable, strings.TrimSpace(getenv(variable))
}

// parseHost reads NAME or NAME:PORT, with or without https:// around it.
func parseHost(s string) (string, bool) {
	host := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(s), "https://"), "/")
	return webHost(host), validHost(host)
}

func validHost(s string) bool {
	return regexp.MustCompile(`^([A-Za-z0-9_][A-Za-z0-9_.-]*|\[[0-9A-Fa-f:.]+\])(:[0-9]+)?$`).MatchString(s)
}

// webHost returns the host on which people see the GitHub whose API is on host.
func webHost(host string) string {
	host = strings.TrimSuffix(strings.ToLower(host), ":443")
	if rest, ok := strings.CutPrefix(host, "api."); ok && !enterpriseServer(rest) {
		return rest
	}
	return host
}

func enterpriseServer(host string) bool {
	return host != dotCom && !strings.HasSuffix(host, ".ghe.com")
}

func endpointOf(host string) string {
	if enterpriseServer(host) {
		return "https://" + host + "/api/graphql"
	}
	return "https://api." + host + "/graphql"
}

// parseSecureURL reads a URL that a secret may be sent to. Its error does not
// repeat s, which may hold a password.
func parseSecureURL(s string) (*url.URL, error) {
	u, err := url.Parse(s)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http":
		return nil, errors.New("give a full URL that starts with https://")
	case u.Scheme == "http" && !access.IsLoopback(u.Host):
		return nil, errors.New("plain http is for loopback alone; use https")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return nil, errors.New("give the URL without a user, a password, a query or a fragment")
	}
	return u, nil
}
