package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/session"
	"stillopen/cmd/stillopen/internal/text"
)

func printJournal(w io.Writer, now time.Time) {
	const shown, layout = 10, "2006-01-02 15:04"
	entries, lastRun := cacheStore().Journal()
	counts := map[session.Action]int{}
	for _, e := range entries {
		if now.Sub(e.Time) < 7*24*time.Hour {
			counts[e.Action]++
		}
	}
	fmt.Fprintf(w, "\nIn the last 7 days: briefed an agent %d, sent one back %d, stopped a push %d, could not check %d.\n",
		counts[session.Briefed], counts[session.SentBack], counts[session.Stopped], counts[session.Failed])
	for _, e := range entries[max(0, len(entries)-shown):] {
		what := strings.TrimSuffix(string(e.Action)+": "+e.Failure, ": ")
		line := fmt.Sprintf("  %s  %-16s  %-19s  %s", e.Time.Local().Format(layout), e.Event, what, strings.Join(e.Pulls, " "))
		fmt.Fprintln(w, text.Printable(strings.TrimRight(line, " ")))
	}
	if lastRun.IsZero() {
		fmt.Fprintln(w, "No agent's hook has run yet.")
	} else {
		fmt.Fprintf(w, "An agent's hook last ran at %s.\n", lastRun.Local().Format(layout))
	}
}
