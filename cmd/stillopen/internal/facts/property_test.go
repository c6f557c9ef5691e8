package facts_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/cmd/stillopen/internal/landing"
)

var stories = flag.Uint64("stories", 60, "how many random histories to try")

const shopURL = "https://github.com/acme/shop"

// With -v it reports how often each answer is given.
func TestNoLostWorkIsCalledArrivedAndEveryRescueBringsItBack(t *testing.T) {
	tally := map[string]int{}
	for seed := range *stories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := newStory(seed)
			clone := gittest.New(t)
			clone.Configure("remote.origin.url="+shopURL, "user.name=t", "user.email=t@example.com", "core.fsync=none")
			clone.Write(s.history, s.refs)
			shop, finder := newShop(t, "1 other>main")
			finder.Dir = clone.Dir
			for _, p := range s.pulls {
				p.HeadRefOid = p.head.ID
				shop.Put("acme/shop", p.PullRequest)
			}

			fact := follow(t, finder, 12)
			where, why := fact.Late.Outcome(fact.Place, strings.Clone)
			truth := "all reached main"
			if len(s.lost()) > 0 {
				truth = "some is lost"
			}
			tally[truth+": "+string(where)]++
			if len(s.lost()) > 0 && where != landing.Stranded && where != landing.Unknown {
				t.Fatalf("%v is lost, but it is %s: %s\n%s", s.lost(), where, why, s)
			}
			if len(s.lost()) == 0 && where != landing.Arrived {
				t.Logf("nothing is lost, but it is %s: %s\n%s", where, why, s)
			}

			commands := regexp.MustCompile(`(?m)^ +git .*`).FindAllString(fact.Late.WayOut(fact.Pull), -1)
			if commands != nil {
				tally["rescues"]++
				s.checkRescue(t, clone, strings.Join(commands, "\n"))
			}
		})
	}
	t.Logf("%d histories: %v", *stories, tally)
	for _, outcome := range []string{"all reached main: arrived", "some is lost: stranded", "some is lost: unknown", "rescues"} {
		if tally[outcome] < int(*stories)/30 {
			t.Errorf("too few stories end with %q", outcome)
		}
	}
}

// checkRescue runs a rescue, which must leave main's files with all that was lost.
func (s *story) checkRescue(t *testing.T, clone *gittest.Clone, commands string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		return
	}
	remote := gittest.New(t)
	remote.Write(s.history, map[string]*gittest.Commit{"refs/heads/main": s.main})
	sh := exec.CommandContext(t.Context(), "sh", "-c", commands)
	sh.Dir = clone.Dir
	sh.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+remote.Dir+".insteadOf", "GIT_CONFIG_VALUE_0="+shopURL)
	if out, err := sh.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%v: %s\n%s", commands, err, out, s)
	}

	want := maps.Clone(s.values[s.main])
	maps.Copy(want, s.lost())
	for name, content := range want.files() {
		if got, err := os.ReadFile(filepath.Join(clone.Dir, name)); string(got) != content {
			t.Fatalf("after the rescue, %s is not main's with %v (%v)\n%s\n%s", name, s.lost(), err, commands, s)
		}
	}
}
