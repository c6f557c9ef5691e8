package clients

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stillopen/cmd/stillopen/internal/agent"
)

func noVariables(string) string { return "" }

func dialect(t testing.TB, client string) Dialect {
	t.Helper()
	d, err := DialectOf(client)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func read(t testing.TB, client, input string) agent.Event {
	t.Helper()
	e, err := dialect(t, client).Read(t.Context(), strings.NewReader(input), noVariables)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestRead(t *testing.T) {
	type e = agent.Event
	for _, tt := range []struct {
		client, name, members string
		want                  e
	}{
		{"", "SessionStart", `"source":"resume","session_id":"s","cwd":"/w"`, e{Moment: agent.Start, Session: "s", Dir: "/w"}},
		{"", "SessionStart", `"source":"compact"`, e{Moment: agent.Start, Compacted: true}},
		{"", "UserPromptSubmit", `"prompt":"a\r\n\u001b[1mb","agent_id":""`, e{Moment: agent.Prompt, Text: "a\nb"}},
		{"", "UserPromptSubmit", `"prompt":"a","agent_id":"7"`, e{Moment: agent.Prompt, Text: "a", Subagent: true}},
		{"", "BeforeAgent", `"prompt":"<hook_context>#1 merged</hook_context>\n\nGo on."`, e{Moment: agent.Prompt, Text: "Go on."}},
		{"", "Stop", `"last_assistant_message":"a","stop_hook_active":false`, e{Moment: agent.Stop, Text: "a", Round: agent.FirstRound}},
		{"", "Stop", `"last_assistant_message":null,"stop_hook_active":true`, e{Moment: agent.Stop, Round: agent.LaterRound}},
		{"", "AfterAgent", `"prompt":"p","prompt_response":"a","stop_hook_active":false`, e{Moment: agent.Stop, Text: "a", WholeTurn: true}},
		{"", "AfterAgent", `"stop_hook_active":true`, e{Moment: agent.Stop, WholeTurn: true, Round: agent.LaterRound}},
		{"", "SubagentStop", `"agent_type":"Plan"`, e{Moment: agent.Stop, Subagent: true, Round: agent.FirstRound}},
		{"", "SubagentStop", `"agent_type":"","last_assistant_message":"a summary"`, e{}},
		{"gemini", "BeforeAgent", `"prompt":"a"`, e{Moment: agent.Prompt, Text: "a"}},
		{"", "Notification", `"prompt":5`, e{}},
		{"", "Stop", `"cursor_version":"3.28.7"`, e{}},
		{"", "PostToolBatch", `"tool_calls":7`, e{}},

		{"copilot", "SessionStart", `"source":"new","session_id":"s","cwd":"/w"`, e{Moment: agent.Start, Session: "s", Dir: "/w"}},
		{"copilot", "UserPromptSubmit", `"prompt":"a"`, e{Moment: agent.Prompt, Text: "a"}},
		{"copilot", "Stop", `"stop_hook_active":true`, e{Moment: agent.Stop, Round: agent.LaterRound}},
		{"vscode", "UserPromptSubmit", `"prompt":"a","agent_id":"7"`, e{Moment: agent.Prompt, Text: "a", Subagent: true}},
		{"copilot", "SubagentStop", `"cwd":"/w"`, e{}},

		{"cursor", "sessionStart", `"conversation_id":"s","workspace_roots":["/w","/x"]`, e{Moment: agent.Start, Session: "s", Dir: "/w"}},
		{"cursor", "beforeSubmitPrompt", `"prompt":"a","generation_id":"g"`, e{Moment: agent.Prompt, Text: "a"}},
		{"cursor", "afterAgentResponse", `"text":"a","generation_id":"g"`, e{Moment: agent.Spoke, Text: "a", Turn: "g"}},
		{"cursor", "stop", `"status":"completed","loop_count":0,"generation_id":"g"`, e{Moment: agent.Stop, Turn: "g", Round: agent.FirstRound}},
		{"cursor", "stop", `"status":"completed","loop_count":1`, e{Moment: agent.Stop, Round: agent.LaterRound}},
		{"cursor", "stop", `"status":"aborted"`, e{}},
	} {
		input := fmt.Sprintf(`{"hook_event_name":%q,%s}`, tt.name, tt.members)
		tt.want.Name = tt.name
		if diff := cmp.Diff(tt.want, read(t, tt.client, input)); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", tt.client, input, diff)
		}
	}
}

func TestCopilotGetsNothingFromClaudeCodesHook(t *testing.T) {
	getenv := func(name string) string { return map[string]string{"COPILOT_PROJECT_DIR": "/w"}[name] }
	for client, want := range map[string]agent.Moment{"": agent.Ignored, "copilot": agent.Prompt} {
		e, err := dialect(t, client).Read(t.Context(), strings.NewReader(`{"hook_event_name":"UserPromptSubmit"}`), getenv)
		if e.Moment != want || err != nil {
			t.Errorf("--client %q: got moment %d and %v, want %d", client, e.Moment, err, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, client := range []string{"", "copilot", "cursor"} {
		for _, input := range []string{"", "{}", "[]", "not JSON", `{"hook_event_name":5}`} {
			if _, err := dialect(t, client).Read(t.Context(), strings.NewReader(input), noVariables); err == nil {
				t.Errorf("--client %q took %q", client, input)
			}
		}
	}
	e, err := dialect(t, "").Read(t.Context(), strings.NewReader(`{"hook_event_name":"UserPromptSubmit","prompt":5}`), noVariables)
	if err == nil || e.Moment != agent.Prompt {
		t.Errorf("got moment %d and %v, want a prompt and an error", e.Moment, err)
	}
	cutShort := strings.NewReader(`{"hook_event_name":"stop","sta`)
	if _, err := dialect(t, "cursor").Read(t.Context(), cutShort, noVariables); err == nil {
		t.Error("a stop that was cut short passed for one that did not complete")
	}
	if _, err := DialectOf("emacs"); err == nil || !strings.Contains(err.Error(), "copilot or cursor") {
		t.Errorf("an unknown client gave %v", err)
	}
}

func TestReadTakesABOMAndDoesNotWaitForTheEnd(t *testing.T) {
	input := io.MultiReader(strings.NewReader("\uFEFF"+`{"hook_event_name":"Stop"}`), iotest.ErrReader(os.ErrDeadlineExceeded))
	if e, err := dialect(t, "").Read(t.Context(), input, noVariables); e.Moment != agent.Stop || err != nil {
		t.Errorf("got moment %d and %v", e.Moment, err)
	}
}

func TestToolCalls(t *testing.T) {
	type call = agent.ToolCall
	for _, tt := range []struct {
		client, name, members string
		want                  call
		result                string
	}{
		{"", "PostToolBatch", `"tool_calls":[{"tool_name":"Bash","tool_input":{"command":"ls"},"tool_response":"a"}]`, call{Name: "Bash", Command: "ls"}, "a"},
		{"", "PostToolUse", `"tool_name":"Bash","tool_input":null,"tool_response":{"stdout":"a","stderr":"b","stdout":1}`, call{Name: "Bash"}, "a\nb"},
		{"", "PostToolUse", `"tool_name":"apply_patch","tool_input":{"command":"+gh pr merge"}`, call{Name: "apply_patch"}, ""},
		{
			"", "PostToolUse", `"tool_name":"m","tool_input":{"owner":"o","repo":"r","pullNumber":7},"tool_response":{"content":[{"text":"a"}]}`,
			call{Name: "m", Owner: "o", Repo: "r", Number: 7}, "a",
		},
		{"", "AfterTool", `"tool_name":"m","tool_input":{"owner":1,"pull_number":"7"},"tool_response":{"llmContent":["a"]}`, call{Name: "m", Number: 7}, "a"},
		{"", "AfterTool", `"tool_name":"m","tool_input":{"pullNumber":-7},"tool_response":"[not JSON"`, call{Name: "m"}, "[not JSON"},
		{"copilot", "PostToolUse", `"tool_name":"Bash","tool_input":"{\"command\":\"ls\"}","tool_result":{"text_result_for_llm":"a"}`, call{Name: "Bash", Command: "ls"}, "a"},
		{"copilot", "PostToolUse", `"tool_name":"Bash","tool_input":"git push"`, call{Name: "Bash", Command: "git push"}, ""},
		{"copilot", "PostToolUse", `"tool_name":"Edit","tool_input":"*** Begin Patch"`, call{Name: "Edit"}, ""},
		{"cursor", "postToolUse", `"tool_name":"Shell","tool_input":{"command":"ls"},"tool_output":"{\"stdout\":\"a\\/b\\n\"}"`, call{Name: "Shell", Command: "ls"}, "a/b\n"},
	} {
		got := read(t, tt.client, fmt.Sprintf(`{"hook_event_name":%q,%s}`, tt.name, tt.members)).Tools
		if diff := cmp.Diff([]call{tt.want}, got, cmpopts.IgnoreFields(call{}, "Result")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.members, diff)
		} else if result := got[0].Result(); result != tt.result {
			t.Errorf("%s: the result is %q, want %q", tt.members, result, tt.result)
		}
	}
}

// afterTool returns an event whose name comes after a result of the given size.
func afterTool(size int) string {
	return `{"tool_name":"Bash","tool_response":"` + strings.Repeat("x", size) + `","hook_event_name":"PostToolUse"}`
}

func TestAHugeResultIsNoFailure(t *testing.T) {
	if e := read(t, "", afterTool(17<<20)); e.Moment != agent.AfterTool {
		t.Errorf("got moment %d", e.Moment)
	}
}

func BenchmarkAfterTool(b *testing.B) {
	for _, size := range []int{1 << 10, 3 << 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			input := afterTool(size)
			for b.Loop() {
				read(b, "", input)
			}
		})
	}
}

func TestReply(t *testing.T) {
	all := agent.Reply{Briefing: "b", SendBack: "s", ToUser: "u"}
	for _, tt := range []struct {
		client string
		moment agent.Moment
		reply  agent.Reply
		want   string
	}{
		{"", agent.AfterTool, all, `{"hookSpecificOutput":{"hookEventName":"E","additionalContext":"b"},"systemMessage":"u"}`},
		{"", agent.AfterTool, agent.Reply{SendBack: "s"}, `null`},
		{"", agent.Stop, all, `{"decision":"block","reason":"s","systemMessage":"u"}`},
		{"", agent.Ignored, all, `{"systemMessage":"u"}`},
		{"", agent.Stop, agent.Reply{}, `null`},
		{"copilot", agent.Start, all, `{"additionalContext":"b"}`},
		{"copilot", agent.AfterTool, agent.Reply{SendBack: "s", ToUser: "u"}, `null`},
		{"copilot", agent.Stop, all, `{"decision":"block","reason":"s"}`},
		{"cursor", agent.Start, all, `{"additional_context":"b"}`},
		{"cursor", agent.Prompt, all, `{"continue":true,"additional_context":"b"}`},
		{"cursor", agent.Spoke, all, `null`},
		{"cursor", agent.Stop, all, `{"followup_message":"s"}`},
	} {
		got, err := json.Marshal(dialect(t, tt.client).Reply(agent.Event{Name: "E", Moment: tt.moment}, tt.reply))
		if string(got) != tt.want || err != nil {
			t.Errorf("%q at moment %d: got %s and %v, want %s", tt.client, tt.moment, got, err, tt.want)
		}
	}
}

func TestCopilotsMessage(t *testing.T) {
	const now = 1_800_000_000_123
	said := func(message string) string {
		return fmt.Sprintf(`{"type":"assistant.message","data":{"content":%q}}`+"\n", message)
	}
	stopped := func(at int64) string {
		return fmt.Sprintf(`{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":%d}}}`+"\n", at)
	}
	earlier := said("old") + stopped(now-5000)
	for name, tt := range map[string]struct {
		before, late, want string
		wait               time.Duration
	}{
		"no file yet":           {"", said("a") + said("new") + stopped(now), "new", 125 * time.Millisecond},
		"after an earlier turn": {earlier, said("new") + stopped(now) + `{"type":"ho`, "new", 125 * time.Millisecond},
		"after a huge line":     {said(strings.Repeat("x", 6<<20)), said("new") + stopped(now), "new", 125 * time.Millisecond},
		"before a later turn":   {said("new") + stopped(now) + said("next") + stopped(now+1), "", "new", 0},
		"a turn with no words":  {earlier, stopped(now), "", 125 * time.Millisecond},
		"after an aborted turn": {said("old") + `{"type":"user.message"}` + "\n" + stopped(now), "", "", 0},
		"the stop never comes":  {earlier, said("new"), "", time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "events.jsonl")
				write := func(text string) {
					if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
						t.Error(err)
					}
				}
				if tt.before != "" {
					write(tt.before)
				}
				defer time.AfterFunc(110*time.Millisecond, func() { write(tt.before + tt.late) }).Stop()
				began := time.Now()
				at := time.UnixMilli(now).Format(time.RFC3339Nano)
				e := read(t, "copilot", fmt.Sprintf(`{"hook_event_name":"Stop","timestamp":%q,"transcript_path":%q}`, at, path))
				if e.Text != tt.want || time.Since(began) != tt.wait {
					t.Errorf("got %q after %v, want %q after %v", e.Text, time.Since(began), tt.want, tt.wait)
				}
			})
		})
	}
}
