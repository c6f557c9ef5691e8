// Package schema is the contract of the list_pull_requests tool as Go types.
//
// A [Parser] turns a client's arguments into a valid [Request]. A call ends in
// a [Result] or an [Error], never both. The JSON Schemas that clients see are
// derived from these types, and so is openapi.json.
package schema
