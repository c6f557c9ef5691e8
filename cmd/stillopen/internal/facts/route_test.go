package facts_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

// A shop is a fake GitHub that has acme/shop. It refuses a request that holds refuse.
type shop struct {
	*githubtest.GitHub
	refuse   string
	damage   *strings.Replacer // of each answer
	requests atomic.Int32
}

func (s *shop) RoundTrip(r *http.Request) (*http.Response, error) {
	s.requests.Add(1)
	body, _ := io.ReadAll(r.Body) // it is in memory
	r.Body = io.NopCloser(bytes.NewReader(body))
	if s.refuse != "" && bytes.Contains(body, []byte(s.refuse)) {
		r.Header.Del("Authorization")
	}
	resp, err := s.GitHub.RoundTrip(r)
	if s.damage != nil && err == nil {
		answer, _ := io.ReadAll(resp.Body) // it is in memory
		resp.Body = io.NopCloser(strings.NewReader(s.damage.Replace(string(answer))))
	}
	return resp, err
}

// newShop reads pull requests such as "11 a>main 5", which merged from a into
// main at minute 5. One with no minute is open. Marks may follow: closed,
// stacked, fork, or new for one that was created two months later.
func newShop(t *testing.T, pulls string) (*shop, *facts.Finder) {
	t.Helper()
	s, noon := &shop{GitHub: githubtest.New()}, time.Date(2026, 8, 2, 12, 0, 0, 0, time.UTC)
	s.Put("zed/shop")
	for line := range strings.SplitSeq(pulls, ",") {
		p := githubtest.PullRequest{State: "OPEN", CreatedAt: noon, Stacked: strings.Contains(line, "stacked")}
		var minute time.Duration
		if _, err := fmt.Sscan(strings.Replace(line, ">", " ", 1), &p.Number, &p.HeadRefName, &p.BaseRefName, &minute); err == nil {
			p.State, p.MergedAt = "MERGED", noon.Add(minute*time.Minute)
		}
		switch {
		case strings.Contains(line, "closed"):
			p.State = "CLOSED"
		case strings.Contains(line, "fork"):
			p.HeadRepo = "zed/shop"
		case strings.Contains(line, "new"):
			p.CreatedAt = noon.AddDate(0, 2, 0)
		}
		s.Put("acme/shop", p)
	}
	client := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: s, Credential: github.Token("token", "")})
	return s, &facts.Finder{Source: client, Host: "github.com", Timeout: time.Minute, Dir: t.TempDir()}
}

func inShop(number int) schema.Ref {
	return schema.Ref{Repo: schema.Repo{Owner: "acme", Name: "shop"}, Number: number}
}

func follow(t *testing.T, finder *facts.Finder, numbers ...int) rules.Fact {
	t.Helper()
	var questions []rules.Question
	for _, number := range numbers {
		questions = append(questions, rules.Question{Ref: inShop(number), Follow: rules.Always()})
	}
	return finder.Pulls(t.Context(), questions).Of(inShop(numbers[0]))
}

func TestWhereTheWorkIs(t *testing.T) {
	chain := func(steps int) string {
		pulls := "12 b>s0 1"
		for i := range steps {
			pulls += fmt.Sprintf(", %d s%d>s%d %d", 20+i, i, i+1, 2+i)
		}
		return pulls
	}
	for _, tc := range []struct {
		pulls, want string
		requests    int32
	}{
		{"12 b>main 5", "arrived: merged into main", 1},
		{"12 b>main", "on-its-way: would merge into main", 1},
		{"11 a>main 1, 12 b>a 5 closed", "closed: did not merge into a", 1},
		{"11 a>main 1", "not-found: could not be checked", 1},
		{"12 b>v2 5", "arrived: merged into v2", 2},
		{"11 develop>main 1, 12 b>develop 5", "arrived: merged into develop", 1},
		{"10 d>qa 2, 11 qa>main 3, 12 b>qa 5", "stranded", 3},
		{"9 c>qa 1, 10 d>qa 2, 11 qa>main 3, 12 b>qa 5", "arrived: merged into qa", 2},

		{"11 a>main 1, 12 b>a 5", "stranded: merged into a, which goes nowhere: it is the branch of acme/shop#11, which merged at 2026-08-02T12:01:00Z", 3},
		{"11 a>main 1, 12 b>a", "stranded: would merge into a, which goes nowhere", 3},
		{"11 a>main 9 closed, 12 b>a 5", "stranded: merged into a, which goes nowhere: it is the branch of acme/shop#11, which was closed", 3},
		{"11 a>main 1, 12 b>a new", "on-its-way: would merge into a", 2},
		{"11 a>main 1 fork, 12 b>a 5", "arrived: merged into a", 2},
		{"11 a>main 1, 12 b>a 5 stacked", "arrived", 3},
		{"11 a>main 1, 12 b>a stacked", "on-its-way", 3},

		{"11 a>main 5, 12 b>a 5", "arrived: merged into a, which merged into main through acme/shop#11", 2},
		{"11 a>main, 12 b>a 5", "on-its-way: merged into a, which would merge into main through acme/shop#11", 2},
		{"11 a>main 1, 12 b>a 5, 13 a>main", "on-its-way", 2},
		{"11 a>main 1, 12 b>a 5, 13 a>main 9", "arrived: merged into a, which merged into main through acme/shop#13", 2},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5", "stranded: merged into a, which merged into z through acme/shop#11, which goes nowhere: it is the branch of acme/shop#10", 4},
		{"10 z>main 1, 11 a>z 9 stacked, 12 b>a 5", "arrived", 4},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>main", "on-its-way", 3},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>main 20", "arrived", 3},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>y 20", "stranded", 5},
		{"11 a>b 5, 12 b>a 5", "unknown", 3},
		{chain(5), "arrived", 7},
		{chain(6), "unknown", 8},
	} {
		s, finder := newShop(t, tc.pulls)
		place := follow(t, finder, 12).Place()
		got := string(place.Where) + ": " + place.Why(strings.Clone)
		if !strings.HasPrefix(got, tc.want) || s.requests.Load() != tc.requests || (place.Dead.Number != 0) != (place.Where == rules.Stranded) {
			t.Errorf("%s: %s, in %d requests", tc.pulls, got, s.requests.Load())
		}
	}
}

func TestADoubtOnTheWayStrandsNothing(t *testing.T) {
	// The catch-up through y, which would have arrived, is what each failure hides.
	for _, refuse := range []string{`"branch0":"a"`, `"branch0":"z"`, `"branch0":"y"`, "stack{"} {
		s, finder := newShop(t, "10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>y 20")
		s.refuse = refuse
		if f := follow(t, finder, 12); f.Place().Where != rules.Unknown || f.Failure == nil || f.State != rules.Merged {
			t.Errorf("%s: %s, %v", refuse, f.Place().Where, f.Failure)
		}
	}
	crowd := "12 b>a 5, 11 a>main 1 new"
	for n := range 100 {
		crowd += fmt.Sprintf(", %d a>main 1 fork", 100+n)
	}
	if _, finder := newShop(t, crowd); follow(t, finder, 12).Place().Where != rules.Unknown {
		t.Error("an ended pull request behind the first page could have taken it on")
	}
}

func TestOnlyGitHubComIsAskedAboutStacks(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a 5")
	s.refuse, finder.Host = "stack{", "git.example.com"
	if where := follow(t, finder, 12).Place().Where; where != rules.Stranded {
		t.Error(where)
	}
}

func TestABaseIsAskedAboutOnce(t *testing.T) {
	s, finder := newShop(t, "1 a>qa 1, 2 b>qa 1, 3 c>qa 1, 4 d>main 1")
	if follow(t, finder, 1, 2, 3, 4); s.requests.Load() != 2 {
		t.Error(s.requests.Load())
	}
}

func TestAStackThatCannotBeReadStrandsNothing(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a 5")
	s.damage = strings.NewReplacer(`"stack":null`, `"stack":7`)
	if where := follow(t, finder, 12).Place().Where; where != rules.Unknown {
		t.Error(where)
	}
}

func TestABaseOfTheSameNameInAnotherRepositoryIsAnotherBranch(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a")
	s.Put("zed/shop", githubtest.PullRequest{Number: 12, State: "OPEN", BaseRefName: "a"})
	other := schema.Ref{Repo: schema.Repo{Owner: "zed", Name: "shop"}, Number: 12}
	known := finder.Pulls(t.Context(), []rules.Question{{Ref: inShop(12), Follow: rules.Always()}, {Ref: other, Follow: rules.Always()}})
	if ours, theirs := known.Of(inShop(12)).Place().Where, known.Of(other).Place().Where; ours != rules.Stranded || theirs != rules.OnItsWay {
		t.Error(ours, theirs)
	}
}
