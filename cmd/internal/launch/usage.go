package launch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
)

// Usage is what a server has used since it started.
type Usage struct {
	CPUSeconds  float64 // user and system
	Allocations float64
	Goroutines  float64
	PeakMiB     float64 // resident; where there is no /proc, the present figure
}

// Usage reads the server's own Prometheus metrics.
func (s *Server) Usage(ctx context.Context) (Usage, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.MetricsURL, nil)
	if err != nil {
		return Usage{}, err
	}
	req.Close = true // a kept connection would be a goroutine in the next reading
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return Usage{}, err
	}
	defer resp.Body.Close()
	metrics, err := io.ReadAll(resp.Body)
	u := Usage{
		CPUSeconds:  figure(metrics, "process_cpu_seconds_total"),
		Allocations: figure(metrics, "go_memstats_mallocs_total"),
		Goroutines:  figure(metrics, "go_goroutines"),
		PeakMiB:     figure(metrics, "process_resident_memory_bytes") / (1 << 20),
	}
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)); err == nil {
		u.PeakMiB = figure(status, "VmHWM:") / (1 << 10)
	}
	if err == nil && (u.Goroutines == 0 || u.PeakMiB == 0) {
		err = fmt.Errorf("%s does not report goroutines and memory", s.MetricsURL)
	}
	return u, err
}

// figure returns the number after name, on the line that starts with it.
func figure(text []byte, name string) float64 {
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == name {
			n, _ := strconv.ParseFloat(words[1], 64)
			return n
		}
	}
	return 0
}
