// Demo shows what a stillopen binary does, with no token and no network. Every
// answer that it shows is the binary's own, and it fails if one is not as it should be.
//
//	go run ./cmd/internal/demo BINARY
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: demo BINARY")
	}
	if err := play(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, binary string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "stillopen-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	s := &stage{binary: binary, home: home, out: os.Stdout}

	fmt.Fprintln(s.out, "\nThe pull requests here are made up. The answers are stillopen's own.")
	for i, scene := range []struct {
		title string
		play  func(context.Context, *stage) error
	}{
		{"An agent checks what it remembers, with the MCP tool", toolCall},
		{"An agent hears of a merge before it speaks", briefing},
		{"A false claim is sent back", falseClaim},
		{"You ask what stands in the way of a merge", readiness},
		{"GitHub says merged, but the work never reached main", deadBase},
		{"A commit comes after the merge", lateCommit},
	} {
		fmt.Fprintf(s.out, "\n%d. %s\n\n", i+1, scene.title)
		if err := scene.play(ctx, s); err != nil {
			return err
		}
	}
	fmt.Fprintln(s.out, "\nTo use it: make install, and then stillopen setup in a clone of yours.")
	return nil
}
