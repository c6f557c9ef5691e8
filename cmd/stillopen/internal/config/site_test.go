package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACredentialGoesOnlyToItsOwnHost(t *testing.T) {
	const dotComTokens, enterpriseTokens = "[GH_TOKEN GITHUB_TOKEN]", "[GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN]"
	for _, tc := range []struct{ host, url, ghHost, actionsURL, want string }{
		{want: "github.com https://api.github.com/graphql " + dotComTokens},
		{host: "https://API.github.com/", want: "github.com https://api.github.com/graphql " + dotComTokens},
		{ghHost: "acme.ghe.com", want: "acme.ghe.com https://api.acme.ghe.com/graphql " + dotComTokens},
		{host: "git.test:8443", ghHost: "other.test", want: "git.test:8443 https://git.test:8443/api/graphql " + enterpriseTokens},
		{host: "github.com.evil.test", want: "github.com.evil.test https://github.com.evil.test/api/graphql " + enterpriseTokens},
		{url: "https://proxy.test/gql", actionsURL: "https://ci.test/api/graphql", want: "github.com https://proxy.test/gql " + dotComTokens},
		{host: "git.test", actionsURL: "http://[::1]:9/graphql", want: "git.test http://[::1]:9/graphql " + enterpriseTokens},
		{actionsURL: "https://api.github.com/graphql", want: "github.com https://api.github.com/graphql " + dotComTokens},
		{ghHost: "acme.ghe.com", actionsURL: "https://api.acme.ghe.com/graphql", want: "acme.ghe.com https://api.acme.ghe.com/graphql " + dotComTokens},
		{actionsURL: "https://ci.test/api/graphql", want: "ci.test https://ci.test/api/graphql [GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN GITHUB_TOKEN]"},
		{host: "ci.test", actionsURL: "https://ci.test:443/api/graphql", want: "ci.test https://ci.test:443/api/graphql " + enterpriseTokens},

		{ghHost: "github.com", actionsURL: "https://ci.test/api/graphql", want: "GITHUB_GRAPHQL_URL and GH_HOST: the endpoint is on ci.test, but the host is github.com"},
		{url: "http://git.test/graphql", want: "--graphql-url: plain http is for loopback"},
		{actionsURL: "http://127.0.0.1.evil.test/", want: "GITHUB_GRAPHQL_URL: plain http is for loopback"},
		{url: "https://user:SECRET@git.test/graphql", want: "--graphql-url: give the URL without a user"},
		{url: "git.test", want: "--graphql-url: give a full URL"},
		{host: "github.com@evil.test", want: "--host: give a host name"},
		{ghHost: "evil.test/.ghe.com", want: "GH_HOST: give a host name"},
	} {
		env := map[string]string{"GH_HOST": tc.ghHost, "GITHUB_GRAPHQL_URL": tc.actionsURL}
		s, err := findSite(Flags{Host: tc.host, GraphqlURL: tc.url}, func(name string) string { return env[name] })
		got := fmt.Sprint(s.Host, " ", s.Endpoint, " ", s.tokenVariables())
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, tc.want) || strings.Contains(got, "SECRET") {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestGHsOnlyHostIsTheDefault(t *testing.T) {
	const enterprise = "git.test:\n  user: mona\n"
	for _, tc := range []struct {
		hosts, variable, value string
		flags                  Flags
		want                   string
	}{
		{hosts: enterprise, want: "git.test"},
		{hosts: enterprise + "other.test:\n  git_protocol: ssh\n", want: "git.test"},
		{hosts: enterprise, variable: "GH_TOKEN", value: "${GH_TOKEN}", want: "git.test"},
		{hosts: enterprise, variable: "GH_ENTERPRISE_TOKEN", value: "t", want: "git.test"},
		{hosts: enterprise + "other.test:\n  oauth_token: t\n", want: "github.com"},
		{hosts: "[", want: "github.com"},
		{hosts: enterprise, variable: "GH_TOKEN", value: "t", want: "github.com"},
		{hosts: enterprise, variable: "GITHUB_TOKEN", value: "t", want: "github.com"},
		{hosts: enterprise, variable: "GITHUB_GRAPHQL_URL", value: "http://localhost:9", want: "github.com"},
		{hosts: enterprise, flags: Flags{AppID: "1"}, want: "github.com"},
		{hosts: enterprise, variable: "GH_HOST", value: "other.test", want: "other.test"},
	} {
		env := map[string]string{"GH_CONFIG_DIR": t.TempDir(), tc.variable: tc.value}
		if err := os.WriteFile(filepath.Join(env["GH_CONFIG_DIR"], "hosts.yml"), []byte(tc.hosts), 0o600); err != nil {
			t.Fatal(err)
		}
		if s, err := findSite(tc.flags, func(name string) string { return env[name] }); err != nil || s.Host != tc.want {
			t.Errorf("%+v: got %s, %v", tc, s.Host, err)
		}
	}
}

func TestOriginsAreSpelledAsBrowsersDo(t *testing.T) {
	for given, want := range map[string]string{
		"HTTPS://IDE.test:443/": "https://ide.test", "http://localhost:3000": "http://localhost:3000", "vscode-file://vscode-app": "vscode-file://vscode-app",
		"*": "", "null": "", "ide.test": "", "https://ide.test/app": "", "https://*.test": "",
	} {
		if got, ok := parseOrigin(given); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v", given, got, ok)
		}
	}
}
