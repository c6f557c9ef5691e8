package git

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git/gittest"
)

func TestURLsAreRewrittenAsGitRewritesThem(t *testing.T) {
	lines := []string{
		"remote.a.b.url=gh:acme/other", "remote.a.b.url=https://x.test/y", "remote.a.b.pushurl=gh:mona/board", "remote.a.url=https://x.test/acme/z",
		"url.https://github.com/.insteadOf=gh:", "url.https://Mirror.test/.insteadOf=gh:acme/", "url.ssh://x.test/.insteadOf=https://x.test/",
		"url.git@github.com:.pushInsteadOf=gh:", "url.up:.pushInsteadOf=https://x.test/acme",
	}
	c, random := gittest.New(t), rand.New(rand.NewPCG(1, 1))
	for range 40 {
		config := []string{"remote.a.b.url=gh:acme/board"}
		for _, line := range lines {
			if random.IntN(2) == 0 {
				config = append(config, line)
			}
		}
		c.Configure(config...)
		clone, err := Open(t.Context(), c.Dir, "github.com")
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, r := range clone.remotes {
			fmt.Fprintf(&got, "%s\t%s (fetch)\n", r.name, r.fetch.used)
			for _, a := range r.push {
				fmt.Fprintf(&got, "%s\t%s (push)\n", r.name, a.used)
			}
		}
		if want := c.Git("", "remote", "-v"); got.String() != want {
			t.Fatalf("%q:\n%swant\n%s", config, &got, want)
		}
	}
}
