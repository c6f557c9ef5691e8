package mcp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/mcp"
	"stillopen/mcp/access"
)

// keysIn returns the gate of a key file, and a way to rewrite the file and reload it.
func keysIn(t *testing.T, text string) (gate access.Gate, rewrite func(string) error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(text)
	keys := must(access.OpenKeyFile(path))
	return keys.Gate(), func(text string) error {
		write(text)
		_, err := keys.Reload()
		return err
	}
}

func TestKeysAndTheirRotation(t *testing.T) {
	cfg, up := testConfig()
	gate, rewrite := keysIn(t, "\uFEFF# callers\r\nalpha "+keyA+" # the first\r\n\r\n\tbeta  "+keyB+"\r\n")
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate})
	for _, header := range []string{"X: none", bearer(""), bearer("alpha"), bearer("key"), bearer(strings.ToUpper(keyA)), "Authorization: Basic " + keyA} {
		if w := send(t.Context(), h, "POST /mcp", listTools, header); w.Code != 401 || !strings.HasPrefix(w.Header().Get("WWW-Authenticate"), "Bearer") {
			t.Errorf("%s: %d %v", header, w.Code, w.Header())
		}
	}
	expect(t, h, "ok", `{}`, bearer(keyA))
	expect(t, h, "ok", `{}`, "Authorization: bearer "+keyB)
	if !slices.Equal(up.tokens, []string{serverToken, serverToken}) {
		t.Errorf("GitHub was sent %q", up.tokens)
	}

	asPowerShellSavesIt := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("alpha " + keyC + "\r\n"))
	if err := rewrite(asPowerShellSavesIt); err != nil {
		t.Fatal(err)
	}
	expect(t, h, "401", `{}`, bearer(keyA))
	expect(t, h, "ok", `{}`, bearer(keyC))

	const withASlash = "q0Zt7Lw9Xc2V/mB4nK8sJd1HfG6yTe3R"
	if err := rewrite("# lines that end in CR\ralpha " + keyA + "\rbeta " + withASlash + "\r"); err != nil {
		t.Fatal(err)
	}
	expect(t, h, "ok", `{}`, bearer(keyA))
	expect(t, h, "ok", `{}`, bearer(withASlash))
}

func TestABadKeyFileNamesItsLineAndKeepsTheOldKeys(t *testing.T) {
	const secret = "SECRET-012345678"
	cfg, _ := testConfig()
	gate, rewrite := keysIn(t, "alpha "+keyA)
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate})
	for line, says := range map[string]string{
		"a acme/infrastructure":         "line 2 has a pattern where its key belongs",
		"a Acme/Billing-Service":        "line 2 has a pattern where its key belongs",
		secret:                          "line 2 is not NAME KEY",
		"----- ================":        "line 2 has a row of marks",
		"API keys":                      "line 2 has a key of under 16",
		"a " + secret[:15]:              "line 2 has a key of under 16",
		"a " + strings.Repeat("é", 15):  "line 2 has a key of under 16",
		secret + " alpha":               "line 2 has a key of under 16",
		"a acme-corporation/*":          "line 2 has a pattern where its key belongs",
		"a " + keyC + " " + secret:      "line 2 has a word after its key",
		"a " + secret + "\nb " + secret: "line 3 repeats the key of line 2",
	} {
		if got := fmt.Sprint(rewrite("beta " + keyB + "\n" + line)); !strings.Contains(got, says) || strings.Contains(got, "SECRET") {
			t.Errorf("%q: %s", line, got)
		}
		expect(t, h, "ok", `{}`, bearer(keyA))
		expect(t, h, "401", `{}`, bearer(keyB))
	}
}

func TestAFileWithNoKeysRevokesThemAllAndStartsNoServer(t *testing.T) {
	for _, left := range []string{"", "\n", " \r\n", "\uFEFF", "# alpha " + keyA + "\n"} {
		cfg, _ := testConfig()
		gate, rewrite := keysIn(t, "alpha "+keyA)
		if err := rewrite(left); err != nil {
			t.Errorf("%q: %v", left, err)
		}
		expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate}), "401", `{}`, bearer(keyA))
	}
	if _, err := access.OpenKeyFile(os.DevNull); !strings.Contains(fmt.Sprint(err), "no keys") {
		t.Errorf("at start: %v", err)
	}
}

func TestAKeysPatternsNarrowAndNeverWiden(t *testing.T) {
	const narrow, wide, plain = keyA, keyB, keyC
	cfg, up := testConfig()
	cfg.Allowed = must(access.ParseGrant([]string{"acme/empty"}))
	gate, rewrite := keysIn(t, "alpha "+narrow+" ACME/Empty other/* # not acme/board\nalpha "+wide+" *\nbeta "+plain)
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate})
	expect(t, h, "repository-not-allowed", `{}`, bearer(narrow))
	for _, key := range []string{narrow, wide, plain} {
		expect(t, h, "repository-not-allowed", `{"repo":"other/board"}`, bearer(key))
	}
	if len(up.tokens) > 0 {
		t.Error("GitHub was asked")
	}
	expect(t, h, "ok", `{"repo":"acme/EMPTY"}`, bearer(narrow))
	expect(t, h, "ok", `{}`, bearer(wide))
	expect(t, h, "ok", `{}`, bearer(plain))

	if err := rewrite("alpha " + wide + " acme/empty"); err != nil {
		t.Fatal(err)
	}
	expect(t, h, "repository-not-allowed", `{}`, bearer(wide))
}

func TestCallersOwnTokensAreNeverReplacedByTheServers(t *testing.T) {
	for _, credential := range []github.Credential{nil, github.Token(serverToken, "")} {
		cfg, up := testConfig()
		cfg.Source = up.client(credential)
		h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.OwnTokens()})
		expect(t, h, "401", `{}`)
		expect(t, h, "401", `{}`, bearer("\u00a0"))
		expect(t, h, "no-credential", `{}`, bearer("${GITHUB_TOKEN}"))
		expect(t, h, "ok", `{}`, bearer("ghp_caller"))
		expect(t, h, "unauthorized", `{}`, bearer(githubtest.Revoked))
		if got := fmt.Sprint(up.tokens); got != "[ghp_caller revoked]" {
			t.Errorf("GitHub was sent %s", got)
		}
	}
}

func TestTheZeroGateAdmitsNobody(t *testing.T) {
	cfg, _ := testConfig()
	expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{}), "401", `{}`, bearer("any"))
}
