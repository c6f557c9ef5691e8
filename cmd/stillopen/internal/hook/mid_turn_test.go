package hook_test

import (
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/githubtest"
)

func TestALookIsDueAfterAMinuteOrAfterAToolThatBearsOnIt(t *testing.T) {
	a := newAgent(t)
	a.expect("", prompt("See #16133."))
	a.expectRequests(1)
	for _, step := range []struct {
		after    time.Duration
		e        event
		requests int64
	}{
		{59 * time.Second, tool("go test ./..."), 0},
		{time.Second, tool("go test ./..."), 1},
		{59 * time.Second, tool("git status"), 0},
		{0, tool("cd web && git commit -m Fix"), 1},
		{0, tool("git push"), 1},
		{0, tool("gh pr view"), 1},
		{0, tool("").with("tool_name", "mcp__github__pull_request_read"), 1},
		{59 * time.Second, tool("ls"), 0},
		{-time.Hour, tool("ls"), 1}, // the clock was put back
	} {
		a.Store.Now = a.Store.Now.Add(step.after)
		a.expect("", step.e)
		a.expectRequests(step.requests)
	}
	a.end(16133, "MERGED", 0)
	a.expectOnly("brief: .*#16133 merged", tool("git push"))
	a.expect("", tool("git push"))
}

func TestAPullRequestIsWatchedFromTheMomentItIsCreated(t *testing.T) {
	a := newAgent(t)
	a.expect("", tool("gh pr list").with("tool_response", boardURL+"/pull/16141\n"))
	a.expect("", tool("gh pr create").with("tool_response", "Fixes #16129\n    "+boardURL+"/pull/16133\n"))
	a.expect("", tool("").with("tool_name", "mcp__github__create_pull_request").with("tool_response", `{"url":"`+boardURL+`/pull/16140"}`))
	for _, number := range []int{16133, 16140, 16141} {
		a.end(number, "MERGED", 0)
	}
	a.expect("brief: [^#]*#16133 merged[^#]*#16140 merged[^#]*$", prompt("Go on."))
}

func TestAMergeThatWasOnlyQueuedIsToldAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAgent(t)
		a.Timeout = 5 * time.Second
		a.Put("acme/board", githubtest.PullRequest{Number: 20001, State: "OPEN", HeadRefName: "fix", HeadRefOid: a.commit()})
		a.end(3, "OPEN", 0)
		a.Put("acme/api", githubtest.PullRequest{Number: 5, State: "OPEN"})
		for command, want := range map[string]string{
			"gh pr merge --squash --auto":                      "acme/board#20001",
			"gh pr merge -s 2>&1 | tail -3":                    "acme/board#20001",
			`gh pr merge --subject 16133 -b "a; 16140"`:        "acme/board#20001",
			"git push && gh pr merge -d 16133; echo 16140":     "acme/board#16133",
			"gh pr merge \\\n  '#16133'":                       "acme/board#16133",
			"gh pr merge " + boardURL + "/pull/16140 --squash": "acme/board#16140",
			"/usr/bin/gh pr merge fix # or 16133":              "acme/board#20001",
			`gh pr merge "$NUMBER"`:                            "acme/board#20001",
			"gh pr merge -Racme/api 5":                         "acme/api#5",
			"gh pr merge -R github.com/acme/api 5":             "acme/api#5",
			"gh pr merge 3":                                    "acme/board#3", // which a text would pass over as too low
			"gh pr merge -R acme/api 5":                        "acme/api#5",
			"gh pr merge 5 --repo=acme/api":                    "acme/api#5",
			"GH_REPO=acme/api gh pr merge 5":                   "acme/api#5",

			"gh pr merge --disable-auto":                 "",
			"gh pr merge other-branch":                   "",
			"gh pr merge -R git.example.com/acme/api 5":  "",
			`git commit -m "Say when gh pr merge fails"`: "",
		} {
			if want == "" {
				a.expect("", tool(command))
			} else {
				a.expectOnly("brief: .*- "+want+" is still open", tool(command))
			}
		}
		byMCP := tool("").with("tool_name", "mcp__github__merge_pull_request").with("tool_input", event{"owner": "acme", "repo": "api", "pullNumber": 5})
		a.expectOnly("brief: .*acme/api#5 is still open", byMCP)
		a.expectOnly("brief: .*acme/board#16133 is still open", byMCP.with("tool_input", event{"pull_number": 16133}))
		a.expectOnly("brief: .*acme/board#20001 is still open", byMCP.with("tool_input", event{}))

		time.AfterFunc(time.Second, func() { a.end(16133, "MERGED", 0) })
		a.expectOnly("brief: .*#16133 merged at", tool("gh pr merge 16133"))
	})
}

func TestAFailureInMidTurnIsSilent(t *testing.T) {
	a := newAgent(t)
	a.expect("", stop("See #16133."))
	for _, a.token = range []string{githubtest.Revoked, ""} {
		a.expect("", tool("gh pr merge 16133"))
	}
}
