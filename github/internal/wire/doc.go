// Package wire decodes the answers of GitHub's GraphQL API, and writes and reads
// the tool's own query. It does no I/O.
//
// An answer is decoded into structs of [Field] values, in memory that its shape
// cannot inflate. Keys and values match exactly, a malformed piece spoils no
// other, and a key that an object has twice is not believed.
package wire
