// Package github asks GitHub's GraphQL API about pull requests.
//
// A [Client] gets a token, waits its turn, and posts the query, again only if
// nothing was resolved. [Exchange.Result] then decodes and classifies what
// came back. It does no I/O, so a recorded exchange is read exactly as a live
// one is. [Client.Find] serves the commands, which need more than the tool's
// query has: branches, bases, times, checks and reviews.
//
// Decisions rest on statuses, headers and typed errors alone. GitHub's
// messages are never parsed, and go no further than the debug log.
package github
