package mcp_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github"
	"stillopen/mcp"
	"stillopen/schema"
)

func overStdio(t *testing.T, s *mcp.Server, input string) (replies []reply) {
	t.Helper()
	var out bytes.Buffer
	if err := s.ServeStdio(t.Context(), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out.Bytes()) {
		if !bytes.HasPrefix(line, []byte(`{"jsonrpc":"2.0",`)) {
			t.Fatalf("not a message: %s", line)
		}
		replies = append(replies, decode[reply](t, line))
	}
	return replies
}

func TestStdioSurvivesBadLinesAndAnswersWhatItHasRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		up.delay = time.Second
		var got []string
		for _, r := range overStdio(t, mcp.New(cfg), "\uFEFF"+strings.Join([]string{
			initialize, "", "  ",
			"not json", listTools + listTools, `"text"`, "[" + listTools + "]", strings.Repeat("x", 4<<20+1),
			`{"id":"no version","method":"ping"}`, `{"jsonrpc":"2.0","id":"no method"}`, `{"jsonrpc":"2.0","id":null,"method":"ping"}`,
			`{"jsonrpc":"2.0","id":"unasked","result":{}}`, `{"jsonrpc":"2.0","id":"unknown","method":"nope"}`,
			"\t" + toolCall(2, `{}`) + " ", toolCall(2, `{}`), toolCall(3, `null`),
		}, "\r\n")) {
			if r.Error != nil {
				got = append(got, fmt.Sprint(r.ID, " ", r.Error.Code))
			} else {
				got = append(got, fmt.Sprint(r.ID, " ok ", r.Result.StructuredContent != nil))
			}
		}
		want := []string{
			"0 ok false", "2 ok true", "3 ok true",
			"<nil> -32600", "<nil> -32600", "<nil> -32600", "<nil> -32600", "<nil> -32600", "<nil> -32700", "<nil> -32700",
			"no method -32600", "no version -32600", "unknown -32601",
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	})
}

func TestStdioEndsACancelledCallAndFinishesTheRestOnASignal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		up.delay = 10 * time.Second
		in, client := io.Pipe()
		defer client.Close()
		ctx, signal := context.WithCancel(t.Context())
		var out bytes.Buffer
		done := make(chan error)
		go func() { done <- mcp.New(cfg).ServeStdio(ctx, in, &out) }()
		for _, line := range []string{
			initialize, toolCall(1, `{}`), toolCall(2, `{}`), `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`,
		} {
			must(fmt.Fprintln(client, line))
			synctest.Wait()
		}
		if up.abandoned != 1 {
			t.Errorf("%d requests abandoned", up.abandoned)
		}
		signal()
		if err := <-done; err != nil || strings.Contains(out.String(), `"id":1`) || !strings.Contains(out.String(), `"count":3`) {
			t.Errorf("got %v after %s", err, &out)
		}
	})
}

func calls(n int) string {
	lines := []string{initialize}
	for id := range n {
		lines = append(lines, toolCall(id+1, `{"limit":1}`))
	}
	return strings.Join(lines, "\n")
}

// Each call takes most of its deadline, and the whole file twenty times as long.
func TestStdioAnswersAFileThatWouldFillTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		up.delay = 19 * time.Second
		began := time.Now()
		replies := overStdio(t, mcp.New(cfg), calls(1100))
		for _, r := range replies[1:] {
			if r.Result.StructuredContent == nil {
				t.Fatalf("got %+v", r)
			}
		}
		if len(replies) != 1101 || time.Since(began) != 1100/50*up.delay {
			t.Errorf("%d replies in %v", len(replies), time.Since(began))
		}
	})
}

func TestStdioStopsReadingWhileNobodyReadsItsReplies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		up.delay = time.Second
		client, out := io.Pipe()
		done := make(chan error)
		go func() { done <- mcp.New(cfg).ServeStdio(t.Context(), strings.NewReader(calls(700)), out) }()
		replies := bufio.NewReader(client)
		must(replies.ReadString('\n'))
		time.Sleep(time.Hour)
		if synctest.Wait(); len(up.tokens) != 501 { // one reply is on its way out
			t.Errorf("%d calls were read", len(up.tokens))
		}
		for range 700 {
			must(replies.ReadString('\n'))
		}
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestStdioEndsWhenItsClientHasGone(t *testing.T) {
	cfg, _ := testConfig()
	client, out := io.Pipe()
	go func() {
		must(bufio.NewReader(client).ReadString('\n'))
		client.Close()
	}()
	if err := mcp.New(cfg).ServeStdio(t.Context(), strings.NewReader(calls(700)), out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestStdioReplaysInTheOrderOfTheLines(t *testing.T) {
	cfg, _ := testConfig()
	played := 0
	cfg.Replaying, cfg.Source = true, sourceFunc(func(context.Context) (github.Answer, error) {
		played++
		return github.Answer{Result: &schema.Result{Count: played}}, nil
	})
	replies := overStdio(t, mcp.New(cfg), calls(50))
	if len(replies) != 51 {
		t.Fatalf("%d replies", len(replies))
	}
	for _, r := range replies[1:] {
		if want := fmt.Sprintf(`{"count":%v,"pullRequests":[]}`, r.ID); r.text(t) != want {
			t.Errorf("got %s, want %s", r.text(t), want)
		}
	}
}
