package config

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/gofrs/flock"
	"github.com/rs/zerolog"
)

func TestAnotherRecordersLockIsNoFaultInTheFlag(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the lock is not on the folder")
	}
	dir := t.TempDir()
	other := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if err := other.Lock(); err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	synctest.Test(t, func(t *testing.T) {
		_, err := record(filepath.Join(dir, "calls.yaml"), "a test", nil, zerolog.Nop())
		if _, fault := errors.AsType[*Error](err); fault || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %#v", err)
		}
	})
}
