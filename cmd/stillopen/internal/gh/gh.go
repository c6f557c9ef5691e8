// Package gh reads what GitHub's own command knows of the user. go-gh would
// too, but it reads gh's files only once, and runs gh with no timeout.
package gh

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"go.yaml.in/yaml/v4"

	"stillopen/cmd/stillopen/internal/program"
)

// A host is an entry of hosts.yml. One with neither field holds only settings.
type host struct {
	User  string `yaml:"user"`
	Token string `yaml:"oauth_token"` // empty if it is in the keyring
}

func readHosts(getenv func(string) string) (hosts map[string]host) {
	if data, err := os.ReadFile(filepath.Join(configDir(getenv), "hosts.yml")); err == nil {
		_ = yaml.Unmarshal(data, &hosts) // what cannot be read holds no login
	}
	return hosts
}

func configDir(getenv func(string) string) string {
	switch {
	case getenv("GH_CONFIG_DIR") != "":
		return getenv("GH_CONFIG_DIR")
	case getenv("XDG_CONFIG_HOME") != "":
		return filepath.Join(getenv("XDG_CONFIG_HOME"), "gh")
	case runtime.GOOS == "windows" && getenv("AppData") != "":
		return filepath.Join(getenv("AppData"), "GitHub CLI")
	default:
		// With no home the path must not be relative, or a checkout could choose the host.
		return filepath.Join(cmp.Or(getenv("HOME"), getenv("USERPROFILE"), os.DevNull), ".config", "gh")
	}
}

// Hosts returns the hosts that gh is logged in to.
func Hosts(getenv func(string) string) []string {
	var names []string
	for name, entry := range readHosts(getenv) {
		if entry != (host{}) {
			names = append(names, name)
		}
	}
	return names
}

// Token returns the token that gh holds for host, or "".
func Token(ctx context.Context, getenv func(string) string, host string) string {
	if token := readHosts(getenv)[host].Token; token != "" {
		return token
	}
	// gh fails when it has no login, and the advice is the same when it is missing.
	token, _ := program.New(ctx, "", cmp.Or(getenv("GH_PATH"), "gh"), "auth", "token", "--secure-storage", "--hostname", host).Text()
	return strings.TrimSpace(token)
}
