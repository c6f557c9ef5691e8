package main

import (
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"stillopen/github/githubtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"stillopen": main})
}

func TestScripts(t *testing.T) {
	params := scriptParams()
	params.Dir = "testdata/script"
	testscript.Run(t, params)
}

func gitHubOf(ts *testscript.TestScript) *scriptGitHub { return ts.Value("github").(*scriptGitHub) }

// scriptParams gives each script a fake GitHub of its own, at
// $GITHUB_GRAPHQL_URL, and at $TLS_URL with the certificate in ca.pem.
// $HANGING_URL never answers, and $ISSUER signs what the jwt command asks.
func scriptParams() testscript.Params {
	return testscript.Params{
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			g := &scriptGitHub{GitHub: githubtest.New()}
			plain, secure := httptest.NewServer(g), httptest.NewUnstartedServer(g)
			secure.Config.ErrorLog = log.New(io.Discard, "", 0)
			secure.StartTLS()
			env.Defer(plain.Close)
			env.Defer(secure.Close)
			env.Values["github"], env.Values["server"] = g, new(scriptServer)
			_, port, _ := net.SplitHostPort(plain.Listener.Addr().String())
			env.Vars = append(env.Vars,
				"GITHUB_GRAPHQL_URL="+plain.URL+"/graphql", "TLS_URL="+secure.URL+"/graphql", "BUSY_PORT="+port,
				"HANGING_URL="+plain.URL+"/hang", "ISSUER="+plain.URL+"/issuer",
				"HOME="+filepath.Join(env.WorkDir, ".home"), // where the hooks keep their notes
				"GH_TOKEN=ghp_scriptSecret", "GH_REPO=acme/board", "GH_PATH=no-such-gh",
				"GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir), "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
				"HTTPS_PROXY="+plain.URL, // so that no mistake can leave this machine
				"GORACE=atexit_sleep_ms=0")
			certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})
			return os.WriteFile(filepath.Join(env.WorkDir, "ca.pem"), certificate, 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"serve": serveCommand, "call": callCommand, "post": postCommand, "get": getCommand,
			"each": eachCommand, "jwt": jwtCommand, "appkey": appKeyCommand,

			// status N ARG... runs stillopen, and expects the exit status N.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("stillopen", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", got, args[0])
				}
			},
			// requests N [TOKEN] expects N requests since it was last used, the last with TOKEN.
			"requests": func(ts *testscript.TestScript, _ bool, args []string) {
				g := gitHubOf(ts)
				if got := g.requests.Swap(0); strconv.FormatInt(got, 10) != args[0] || len(args) > 1 && g.lastToken.Load() != "Bearer "+args[1] {
					ts.Fatalf("%d requests, the last with %v", got, g.lastToken.Load())
				}
			},
			// pull NUMBER STATE changes a pull request of acme/board.
			"pull": func(ts *testscript.TestScript, _ bool, args []string) {
				number, err := strconv.Atoi(args[0])
				ts.Check(err)
				gitHubOf(ts).Put("acme/board", githubtest.PullRequest{Number: number, State: args[1]})
			},
		},
	}
}
