// Package mcp serves the list_pull_requests tool over streamable HTTP and
// stdio, on the official Go SDK.
//
// [New] makes a [Server] from a source of answers. [Server.Handler] and
// [Server.ServeStdio] put it on a transport, and an [Auth] says who may reach
// it over HTTP. [Remote] is the other end: a source that asks such a server.
//
// The tool is in two files: call.go is one call, and knows nothing of MCP, and
// tool.go presents that through the SDK. The hosting around it is under
// internal.
package mcp
