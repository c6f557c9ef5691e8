package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/clients"
	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/install"
)

// describeEntries says what the entries are to hold. An error means that this binary
// has no path that will last. The rest is still good for reading or removing entries.
func describeEntries(s *invocation, model *kong.Application) (install.Setup, error) {
	binary, err := lastingPath()
	// The hooks get this variable, but not setup's --timeout. A bad value counts as none.
	timeout, _ := time.ParseDuration(s.sys.Getenv(variableFor("timeout")))
	setup := install.Setup{
		Binary:    binary,
		Variables: passedOn(model),
		Timeout:   max(timeout, callTimeout) + 10*time.Second,
		Home:      clients.Home{Dir: s.sys.Getenv("HOME"), Getenv: s.sys.Getenv},
		Windows:   runtime.GOOS == "windows",
		LookPath:  onPath,
	}
	if setup.Windows {
		setup.Home.Dir = cmp.Or(s.sys.Getenv("USERPROFILE"), setup.Home.Dir)
	}
	if s.Flags.Host != "" {
		setup.Flags = append(setup.Flags, "--host", s.Host)
	}
	if s.Flags.GraphqlURL != "" {
		setup.Flags = append(setup.Flags, "--graphql-url", s.Endpoint)
	}
	if s.Flags.Server != "" {
		setup.Flags = append(setup.Flags, "--server", s.Flags.Server)
	}
	return setup, err
}

// lastingPath returns this binary's absolute path. It prefers the one on PATH,
// which a package manager keeps while the file behind it moves with each version.
func lastingPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot tell where this binary is: %w", err)
	}
	if found := onPath("stillopen"); filepath.IsAbs(found) && sameFile(found, self) {
		return filepath.Clean(found), nil
	}
	if regexp.MustCompile(`/go-build\d*/(b\d+/exe|[0-9a-f]{2}/[0-9a-f]+-d)/`).MatchString(filepath.ToSlash(self)) {
		return self, usagef("`go run` keeps this binary only for a while, and entries that name it would stop working; run `make install`, and then `stillopen setup`")
	}
	return filepath.Clean(self), nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// passedOn returns the variables that the server and the agent hook read, other than those which every client passes on.
func passedOn(model *kong.Application) []string {
	names := []string{
		"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
		"GH_HOST", "GITHUB_GRAPHQL_URL", "GH_REPO", "GITHUB_REPOSITORY",
		"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR",
		"GH_CONFIG_DIR", "GH_PATH", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", // gh's files and keyring
		"XDG_CACHE_HOME", // the hook's notes
		config.ServerToken, variableFor("--long-lived"),
	}
	for _, command := range model.Children {
		if command.Name == "stdio" {
			for _, flag := range command.Flags {
				names = append(names, variableFor(flag.Name))
			}
		}
	}
	return names
}
