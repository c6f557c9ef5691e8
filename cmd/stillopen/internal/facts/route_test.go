package facts_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/landing"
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
// main at minute 5. One with no minute is open. Marks may follow:
//
//	closed     it did not merge
//	stacked    it is in one of GitHub's own stacks
//	fork       it is a stranger's
//	same       it has the same head as any other with this mark
//	new        it was opened two months later
//	opened=7   it was opened at that minute
//	forced=7   its head was force-pushed
//	deleted=7  its base was deleted
func newShop(t *testing.T, pulls string) (*shop, *facts.Finder) {
	t.Helper()
	s, noon := &shop{GitHub: githubtest.New()}, time.Date(2026, 8, 2, 12, 0, 0, 0, time.UTC)
	at := func(minute string) time.Time {
		after, err := time.ParseDuration(minute + "m")
		if err != nil {
			t.Fatal(err)
		}
		return noon.Add(after)
	}
	s.Put("zed/shop")
	for line := range strings.SplitSeq(pulls, ",") {
		p := githubtest.PullRequest{State: "OPEN", CreatedAt: noon}
		words := strings.Fields(line)
		p.Number, _ = strconv.Atoi(words[0])
		p.HeadRefName, p.BaseRefName, _ = strings.Cut(words[1], ">")
		for _, word := range words[2:] {
			switch mark, minute, _ := strings.Cut(word, "="); mark {
			case "closed":
				p.State = "CLOSED"
			case "stacked":
				p.Stacked = true
			case "fork":
				p.HeadRepo = "zed/shop"
			case "same":
				p.HeadRefOid = strings.Repeat("b", 40)
			case "new":
				p.CreatedAt = noon.AddDate(0, 2, 0)
			case "opened":
				p.CreatedAt = at(minute)
			case "forced":
				p.ForcePushedAt = at(minute)
			case "deleted":
				p.BaseDeletedAt = at(minute)
			default:
				p.State, p.MergedAt = "MERGED", at(word)
			}
		}
		s.Put("acme/shop", p)
	}
	client := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: s, Credential: github.Token("token", "")})
	return s, &facts.Finder{Source: client, Host: "github.com", Timeout: time.Minute, Dir: t.TempDir()}
}

func inShop(number int) schema.Ref {
	return schema.Ref{Repo: schema.Repo{Owner: "acme", Name: "shop"}, Number: number}
}

func follow(t *testing.T, finder *facts.Finder, numbers ...int) facts.Fact {
	t.Helper()
	var questions []facts.Question
	for _, number := range numbers {
		questions = append(questions, facts.Question{Ref: inShop(number), Follow: facts.Always()})
	}
	return finder.Pulls(t.Context(), questions).Of(inShop(numbers[0]))
}

func TestWhereTheWorkIs(t *testing.T) {
	chain := func(steps int) string {
		pulls := "12 b>s0 1"
		for i := range steps {
			pulls += fmt.Sprintf(", %d s%d>s%d %d", 20+i, i, i+1, 2+i)
		}
		return pulls + fmt.Sprintf(", 40 s%d>main 30", steps)
	}
	children := func(count int, base string) (pulls string) {
		for i := range count {
			pulls += fmt.Sprintf("%d c%[1]d>%s 1, ", 100+i, base)
		}
		return pulls
	}
	for _, tc := range []struct {
		pulls, want string
		requests    int32
	}{
		// The base is long-lived.
		{"12 b>main 5", "arrived: merged into main", 1},
		{"12 b>main", "on-its-way: would merge into main", 1},
		{"12 b>main 5 closed deleted=5", "closed: did not merge into main", 1},
		{"12 b>v2 5", "arrived: merged into v2", 1},
		{"11 develop>main 1, 12 b>develop 5", "arrived: merged into develop", 1},
		{children(2, "qa") + "10 qa>main 2, 11 qa>main 3, 12 b>qa 5", "arrived: merged into qa", 2},
		{children(1, "qa") + "10 qa>main 2, 11 qa>main 3, 12 b>qa 5", "stranded", 3},
		{children(8, "qa") + "11 qa>main 3, 12 b>qa 5", "stranded", 3},
		{children(9, "qa") + "12 b>qa 5", "arrived: merged into qa", 2},
		{children(9, "qa") + "11 qa>main 3, 12 b>qa 5", "stranded", 3},
		{children(8, "qa") + "12 b>qa 5", "unknown: merged into qa, which no pull request takes further; if that branch is long-lived, say so with --long-lived", 3},

		// A parent took it along, or may have.
		{"11 a>main 9, 12 b>a 5", "arrived: merged into a, then acme/shop#11 merged into main", 3},
		{"11 a>main 5.167, 12 b>a 5", "arrived", 3},
		{"11 a>main 5.15, 12 b>a 5", "unknown: merged into a, and acme/shop#11 may not have taken it along from there; `stillopen stranded --fetch`", 3},
		{"11 a>main 5, 12 b>a 5", "unknown", 3},
		{"11 a>main 9 forced=3, 12 b>a 5", "arrived", 3},
		{"11 a>main 9 forced=5, 12 b>a 5", "unknown", 3},
		{"12 b>a 5, 13 a>main 9 opened=7", "unknown", 3},
		{"11 a>main 1, 12 b>a 5, 13 a>main 9", "arrived: merged into a, then acme/shop#13 merged into main", 3},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5", "stranded: merged into a, then acme/shop#11 merged into z, which goes nowhere: it is the branch of acme/shop#10", 4},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>main", "on-its-way", 4},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5, 13 a>main 20", "arrived", 4},
		{"8 y>main 30, 9 a>y 20, 10 z>main 1, 11 a>z 9, 12 b>a 5", "arrived: merged into a, then acme/shop#9 merged into y, then acme/shop#8", 4},
		{"11 a>b 5, 12 b>a 5", "unknown", 3},
		{chain(5), "arrived", 8},
		{chain(7), "unknown: merged into s0, then", 8},

		// The base is open, dead, or new under an old name.
		{"11 a>main, 12 b>a", "on-its-way: would merge into a, then acme/shop#11 would merge into main", 2},
		{"11 a>main, 12 b>a 5", "on-its-way: merged into a, then acme/shop#11 would merge into main", 3},
		{"11 a>main 1, 12 b>a 5, 13 a>main", "on-its-way", 3},
		{"11 a>main 1, 12 b>a 5", "stranded: merged into a, which goes nowhere: it is the branch of acme/shop#11, which merged at 2026-08-02T12:01:00Z", 3},
		{"11 a>main 1, 12 b>a", "stranded: would merge into a, which goes nowhere", 3},
		{"11 a>main 9 closed, 12 b>a 5", "stranded: merged into a, which goes nowhere: it is the branch of acme/shop#11, which was closed", 3},
		{"11 a>main 1, 12 b>a new", "on-its-way: would merge into a", 2},
		{"11 a>main 1, 12 b>a 99999 new", "unknown", 3},
		{"11 a>main 1 fork, 12 b>a 5", "unknown", 3},

		// Something else takes it on.
		{"11 a>main 1, 12 b>a 5 stacked", "arrived: merged into a, in a stack", 3},
		{"11 a>main 5, 12 b>a 5 stacked", "arrived", 3},
		{"11 a>main 1, 12 b>a stacked", "on-its-way", 3},
		{"10 z>main 1, 11 a>z 9 stacked, 12 b>a 5", "arrived", 4},
		{"11 a>main 1, 12 b>a 5 same, 13 b>main 9 same", "arrived: merged into a, then acme/shop#13 merged into main", 2},
		{"11 a>main 1, 12 b>a 5 same, 13 b>main same", "on-its-way", 3},
		{"11 a>main 1, 12 b>a 5 same, 13 b>main 9 same closed", "stranded", 3},
		{"11 a>main 1, 12 b>a 5, 13 b>main 9", "unknown: merged into a, which goes nowhere, but acme/shop#13 came from the same branch", 3},

		// It was closed.
		{"11 a>main 1, 12 b>a 5 closed", "closed: did not merge into a", 3},
		{"11 a>main 1, 12 b>a 5 closed deleted=4.5", "stranded: did not merge into a: GitHub closed it when that branch was deleted", 3},
		{"11 a>main 1, 12 b>a 5 closed deleted=5.5 stacked", "stranded", 3},
		{children(9, "qa") + "12 b>qa 5 closed deleted=5", "stranded", 3},
		{"11 a>main 1, 12 b>a 5 closed deleted=7", "closed", 3},
		{"11 a>main 1, 12 b>a 5 closed deleted=3", "closed", 3},
		{"11 a>main 1, 12 b>a 5 closed deleted=5, 13 b>main", "closed", 2},
	} {
		s, finder := newShop(t, tc.pulls)
		place := follow(t, finder, 12).Place
		got := string(place.Where) + ": " + place.Why(strings.Clone)
		hasDeadBase := strings.Contains(got, "it is the branch of")
		if !strings.HasPrefix(got, tc.want) || s.requests.Load() != tc.requests || (place.Through() != 0) != hasDeadBase {
			t.Errorf("%s: %s, in %d requests", tc.pulls, got, s.requests.Load())
		}
	}
}

func TestADoubtOnTheWayIsNeitherStrandedNorClear(t *testing.T) {
	for _, tc := range []struct{ pulls, refuse string }{
		{"10 z>main 1, 11 a>z 9, 12 b>a 5", `:"a"`},
		{"10 z>main 1, 11 a>z 9, 12 b>a 5", `:"z"`},
		{"11 a>main 1, 12 b>a 5", "timelineItems"},
		{"11 a>main 9, 12 b>a 5", "timelineItems"},
		{"11 a>main 1, 12 b>a 5 closed", "timelineItems"},
		{"11 a>main 1, 12 b>a 5 closed deleted=5", `:"b"`},
	} {
		s, finder := newShop(t, tc.pulls)
		s.refuse = tc.refuse
		if f := follow(t, finder, 12); f.Place.Where != landing.Unknown || f.Failure == nil || !f.HasEnded() {
			t.Errorf("%+v: %s, %v", tc, f.Place.Where, f.Failure)
		}
	}
	for _, name := range []string{"a", "b"} {
		crowd := "12 b>a 5, 11 a>main 1"
		for n := range 101 {
			crowd += fmt.Sprintf(", %d %s>main fork", 100+n, name)
		}
		if _, finder := newShop(t, crowd); follow(t, finder, 12).Place.Where != landing.Unknown {
			t.Errorf("a pull request of %s behind the first page could have taken it on", name)
		}
	}
}

func TestAServerWithNoStacksStillStrands(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a 5")
	s.Lack("stack")
	if where := follow(t, finder, 12).Place.Where; where != landing.Stranded {
		t.Error(where)
	}
}

func TestAStackThatCannotBeReadStrandsNothing(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a 5")
	s.damage = strings.NewReplacer(`"stack":null`, `"stack":7`)
	if where := follow(t, finder, 12).Place.Where; where != landing.Unknown {
		t.Error(where)
	}
}

func TestManyPullRequestsShareEachRequest(t *testing.T) {
	s, finder := newShop(t, "1 a>qa 1, 2 b>qa 1, 3 c>wip 1, 4 d>main 1")
	if follow(t, finder, 1, 2, 3, 4); s.requests.Load() != 3 {
		t.Error(s.requests.Load())
	}
}

func TestABaseOfTheSameNameInAnotherRepositoryIsAnotherBranch(t *testing.T) {
	s, finder := newShop(t, "11 a>main 1, 12 b>a")
	s.Put("zed/shop", githubtest.PullRequest{Number: 12, State: "OPEN", BaseRefName: "a"})
	other := schema.Ref{Repo: schema.Repo{Owner: "zed", Name: "shop"}, Number: 12}
	known := finder.Pulls(t.Context(), []facts.Question{{Ref: inShop(12), Follow: facts.Always()}, {Ref: other, Follow: facts.Always()}})
	if ours, theirs := known.Of(inShop(12)).Place.Where, known.Of(other).Place.Where; ours != landing.Stranded || theirs != landing.OnItsWay {
		t.Error(ours, theirs)
	}
}
