package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// samples holds the figures of a case that are not for the table, by unit.
type samples map[string][]float64

func (s samples) add(unit string, value float64) { s[unit] = append(s[unit], value) }

// report puts the median of each figure on the benchmark's own line.
func (s samples) report(b *testing.B) {
	b.ReportMetric(0, "ns/op") // which would be the time of a whole round
	for unit, values := range s {
		b.ReportMetric(median(values), unit)
	}
}

// A comparison holds pairs of figures. The two of a pair are taken one after the
// other, so their ratio is steadier than either.
type comparison struct{ ours, baseline, ratios []float64 }

func (c *comparison) add(ours, baseline float64) {
	c.ours = append(c.ours, ours)
	c.baseline = append(c.baseline, baseline)
	c.ratios = append(c.ratios, ours/baseline)
}

// A table shows the medians of comparisons beside their bounds.
type table struct{ sections []*section }

// A section is the rows that have one unit and one baseline.
type section struct {
	title, baseline string
	format          string // of an amount, such as "%.1f ms"
	rows            []string
}

// unbounded is the bound of a figure that is only shown.
const unbounded = 0

// section returns the section that has this title, and adds it if there is none.
func (t *table) section(title, baseline, format string) *section {
	if i := slices.IndexFunc(t.sections, func(s *section) bool { return s.title == title }); i >= 0 {
		return t.sections[i]
	}
	s := &section{title: title, baseline: baseline, format: format}
	t.sections = append(t.sections, s)
	return s
}

// addRatio adds a row that must be at most so many times its baseline.
func (s *section) addRatio(name string, c comparison, most float64) {
	if most == unbounded {
		s.add(name, c, "", "")
		return
	}
	s.add(name, c, fmt.Sprintf("%g×", most), verdict(median(c.ratios) <= most))
}

// addAmount adds a row that must be under an amount, whatever its baseline is.
func (s *section) addAmount(name string, c comparison, limit float64) {
	s.add(name, c, fmt.Sprintf(s.format, limit), verdict(median(c.ours) < limit))
}

func (s *section) add(name string, c comparison, bound, verdict string) {
	ours := fmt.Sprintf(s.format, median(c.ours))
	baseline := fmt.Sprintf(s.format, median(c.baseline))
	ratio := fmt.Sprintf("%.2f×", median(c.ratios))
	s.rows = append(s.rows, line("  "+name, ours, baseline, ratio, bound, verdict))
}

func verdict(met bool) string {
	if met {
		return "ok"
	}
	return "MISSED"
}

func line(name, ours, baseline, ratio, bound, verdict string) string {
	text := fmt.Sprintf("%-42s %9s %16s %7s %9s  %s", name, ours, baseline, ratio, bound, verdict)
	return strings.TrimRight(text, " ") + "\n"
}

func (t *table) String() string {
	var text strings.Builder
	for _, s := range t.sections {
		text.WriteString("\n" + line(s.title, "stillopen", s.baseline, "Ratio", "Bound", ""))
		text.WriteString(strings.Join(s.rows, ""))
	}
	return text.String()
}
