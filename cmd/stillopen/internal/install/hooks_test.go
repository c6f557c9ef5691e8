package install

import (
	"strings"
	"testing"
)

func TestWhoseAHookIs(t *testing.T) {
	const line = `"/old/stillopen hook agent"`
	const copilotLine = `"/old/stillopen hook agent --client copilot"`
	for _, c := range []struct {
		name, hooks string
		ours        bool
	}{
		{codexHooks, `"Stop": [{"matcher": "*", "hooks": [{"command": ` + line + `}]}]`, true},
		{codexHooks, `"Stop": [{"hooks": [{"type": "prompt", "command": ` + line + `}]}]`, false},
		{codexHooks, `"PreToolUse": [{"hooks": [{"command": ` + line + `}]}]`, false},
		{copilotHooks, `"Stop": [{"bash": ` + copilotLine + `}]`, true},
		{copilotHooks, `"Stop": [{"bash": ` + line + `}]`, true},
		{cursorHooks, `"stop": [{"command": "/old/stillopen hook agent --host=a --client=cursor"}]`, true},
		{cursorHooks, `"stop": [{"command": ` + copilotLine + `}]`, false},
		{copilotHooks, `"Stop": [{"command": ` + copilotLine + `, "bash": "make lint"}]`, false},
	} {
		s := newSetup(t, tree{c.name: `{"hooks": {` + c.hooks + `}}`})
		equal(t, c.hooks+" is removed", !strings.Contains(s.removing().must(t, c.name)[c.name], "stillopen"), c.ours)
	}
}

func TestAHookThatLacksItsClientIsMendedOrNamed(t *testing.T) {
	s := newSetup(t, tree{cursorHooks: `{"version": 1, "hooks": {"stop": [{"command": "/old/stillopen hook agent"}]}}`})
	equal(t, "hooks of ours", strings.Count(s.must(t, cursorHooks)[cursorHooks], "--client cursor"), 5)

	s = newSetup(t, tree{cursorHooks: `{"version": 1, "hooks": {"stop": [{"command": "stillopen hook agent"}]}}`})
	mentions(t, s.plan(cursorHooks).Notes[:1], "hook for stop", "nothing without `--client cursor`")
}

func TestNoFileIsMadeIfAnotherHasEveryHook(t *testing.T) {
	s := newSetup(t, nil)
	s = newSetup(t, tree{".copilot/hooks/mine.json": s.must(t, copilotHooks)[copilotHooks]})
	equal(t, "outcome", s.plan(copilotHooks).outcomes()[0], Unchanged)
}

func TestALongerTimeoutStays(t *testing.T) {
	for _, name := range []string{codexHooks, copilotHooks} {
		s := newSetup(t, nil)
		tree{name: strings.ReplaceAll(s.must(t, name)[name], ": 30", ": 90")}.write(t, s.Home.Dir)
		equal(t, name+"'s standing", s.plan(name).Standing(), SetUp)
	}
}

func TestCodexAsksForTrustOnlyAfterAChange(t *testing.T) {
	s := newSetup(t, nil)
	mentions(t, s.apply(codexHooks).Changes[0].Advice, "/hooks")
	equal(t, "advice on a second run", s.apply(codexHooks).Changes[0].Advice, nil)
}

func TestAVersionThatSetupDidNotWriteStays(t *testing.T) {
	const text = "{\n  \"version\": 1\n}\n"
	s := newSetup(t, tree{cursorHooks: text, codexHooks: text})
	s.must(t, codexHooks)
	s.removing().must(t, codexHooks)
	equal(t, "files", s.removing().must(t, cursorHooks), tree{cursorHooks: text, codexHooks: text})
}

func TestAProjectsHooksAreWrittenOnWindowsToo(t *testing.T) {
	s := newSetup(t, nil)
	s.Windows = true
	s.Project = t.TempDir()
	s.must(t, codexHooks)
	mentions(t, []string{readTree(t, s.Project)[codexHooks]}, "hook agent")
}
