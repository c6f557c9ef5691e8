// Package mcp serves the list_pull_requests tool over streamable HTTP and
// stdio, on the official Go SDK.
//
// [New] makes a [Server] from a source of answers, and [Server.Handler] and
// [Server.ServeStdio] put it on a transport. A call passes through three files:
//
//   - door.go decides whether an HTTP request may come in, and whose it is.
//   - tool.go presents the tool through the SDK.
//   - call.go is the call itself, and knows nothing of MCP.
//
// Package [stillopen/mcp/access] says who may call and what they may name.
// Package [stillopen/mcp/remote] is the other end: it asks such a server.
package mcp
