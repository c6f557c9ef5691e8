// Package mcp serves the list_pull_requests tool over streamable HTTP and
// stdio, on the official Go SDK.
//
// It also holds what stands between a caller and GitHub: authentication, the
// allowed repositories and rates, and the one place that logs and counts calls.
package mcp
