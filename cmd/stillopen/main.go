// Stillopen checks whether pull requests that are believed open still are.
//
// It serves the MCP tool list_pull_requests over streamable HTTP (serve) and
// stdio (stdio), and makes the same check for scripts (check). Run
// "stillopen --help" for the commands and their flags.
package main

import (
	"context"
	"io"
	"os"
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], system{os.Stdin, os.Stdout, os.Stderr, os.Getenv}))
}

// A system is what a command may use of its process.
type system struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}
