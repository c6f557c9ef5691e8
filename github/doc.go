// Package github sends one GraphQL query and reads its one answer.
//
// A [Client] gets a token, waits its turn, and posts the query, again only if
// nothing was resolved. [Exchange.Result] then decodes and classifies what
// came back. It does no I/O, so a recorded exchange is read exactly as a live
// one is. [Client.AskBranch] finds a branch's pull requests in the same way, and
// [Client.AskPulls] the times and bases that the tool's query leaves out.
//
// Decisions rest on statuses, headers and typed errors alone. GitHub's
// messages are never parsed, and go no further than the debug log.
package github
