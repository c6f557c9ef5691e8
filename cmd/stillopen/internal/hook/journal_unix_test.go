//go:build unix

package hook_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/cmd/stillopen/internal/session"
)

// Opening a pipe that nobody reads hangs, as a lost network disk does.
func TestAJournalThatHangsHoldsUpNoHook(t *testing.T) {
	h := hook.Hook{Timeout: 50 * time.Millisecond, Store: session.Store{Dir: t.TempDir()}}
	if err := syscall.Mkfifo(filepath.Join(h.Store.Dir, "journal.jsonl"), 0o600); err != nil {
		t.Skip(err)
	}
	if reply := send(t.Context(), h, "", strings.NewReader("[]")); reply.ToUser == "" {
		t.Errorf("%+v", reply)
	}
	if d := h.PrePush(t.Context(), hook.PushEvent{Bad: os.ErrInvalid}); d.Failures == nil {
		t.Errorf("%+v", d)
	}
}
