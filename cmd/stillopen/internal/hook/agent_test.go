package hook_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/github/githubtest"
)

func TestEventsAsClientsSendThem(t *testing.T) {
	h := hook.Hook{Timeout: time.Minute}
	if reply := send(t.Context(), h, "", strings.NewReader("\uFEFF"+`{"hook_event_name":"Stop","last_assistant_message":null,"cwd":"\ud800","effort":{}} and no end`)); reply != (agent.Reply{}) {
		t.Errorf("%+v", reply)
	}
	for _, input := range []string{"", "[]", "{}", `{"hook_event_name":"Stop","stop_hook_active":"true"}`} {
		if reply := send(t.Context(), h, "", strings.NewReader(input)); reply.SendBack != "" || !strings.Contains(reply.ToUser, "not a client's event") {
			t.Errorf("%q: %+v", input, reply)
		}
	}
}

type brokenSettings func()

func (open brokenSettings) Open(context.Context, string) (*facts.Finder, error) {
	open()
	return nil, io.EOF
}

func TestAHookEndsInTimeWhateverHappens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		never, noInput := io.Pipe()
		defer noInput.Close()
		hang := func() { _, _ = never.Read(make([]byte, 1)) }
		const stop, prompt = `{"hook_event_name":"Stop","last_assistant_message":"#1"}`, `{"hook_event_name":"UserPromptSubmit","prompt":"#1"}`
		for _, tc := range []struct {
			input io.Reader
			open  brokenSettings
			want  string
			limit time.Duration
		}{
			{strings.NewReader(stop), func() { panic("oops") }, "a bug", time.Second},
			{strings.NewReader(stop), hang, "out of time", 5 * time.Second},
			{never, nil, "out of time", 5 * time.Second},
			{strings.NewReader(prompt), hang, "", 2 * time.Second},
		} {
			began := time.Now()
			reply := send(t.Context(), hook.Hook{Settings: tc.open, Timeout: 5 * time.Second}, "", tc.input)
			if !strings.Contains(reply.ToUser, tc.want) || tc.want == "" && reply != (agent.Reply{}) || time.Since(began) >= tc.limit {
				t.Errorf("%s: %+v after %s", tc.want, reply, time.Since(began))
			}
		}
	})
}

func TestLookupsGoTogetherAndASlowOneSpoilsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAgent(t)
		a.Timeout = 5 * time.Second
		a.Put("acme/board", githubtest.PullRequest{Number: 20001, State: "OPEN", HeadRefName: "fix", HeadRefOid: a.commit()})
		a.delay = func(body string) time.Duration {
			if strings.Contains(body, "slow") {
				return time.Hour
			}
			return 300 * time.Millisecond
		}
		began := time.Now()
		a.expect("", stop("See #16133, a/b#1, a/c#1, a/d#1, a/e#1 and a/f#1."))
		if a.expectRequests(7); time.Since(began) != 300*time.Millisecond {
			t.Error(time.Since(began))
		}
		a.expect("block: .*#16133 is called merged, but is open", stop("See a/slow#1.\n\nI merged #16133."))
		a.end(16133, "MERGED", time.Minute)
		began = time.Now()
		if a.expect("brief: .*#16133 merged", prompt("See a/slow#1.")); time.Since(began) >= 2*time.Second {
			t.Error(time.Since(began))
		}
	})
}

func TestTheDebugLogSaysWhyAMentionPassed(t *testing.T) {
	a := newAgent(t)
	a.end(3, "MERGED", -40*day)
	var log strings.Builder
	a.Log = zerolog.New(&log)
	a.expect("", stop("The ball is in your court on #16129.\n\n#3 is still open."))
	for _, want := range []string{
		`"pull":"acme/board#16129","line":1,"claim":"none","said_ended":false,"github":"merged at 2026-07-30T04:49:00Z","message":"nothing to say"`,
		`"pull":"acme/board#3","line":3,"claim":"open","said_ended":false,"github":"merged at 2026-10-22T12:00:00Z","message":"too low and old a number"`,
	} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %s in %s", want, &log)
		}
	}
}

func TestOddFieldsThatAreNotReadBotherNobody(t *testing.T) {
	a := newAgent(t)
	a.expect("", event{"hook_event_name": "PreToolUse", "prompt": []int{1}})
	a.expect("block", stop("#16129 is open.").with("source", event{"kind": "cli"}).with("agent_type", 7))
}
