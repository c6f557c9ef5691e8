package main

import "runtime"

// heapFloor is about how much garbage may build up between collections, on
// top of what GOGC allows.
const heapFloor = 20 << 20

// raiseHeapFloor makes the collector run less often, until release is called.
//
// The SDK makes some 300 KiB of garbage a request over a live heap of a few
// MiB, so by default the collector would run every dozen calls. A block that
// is never touched counts as live but takes no memory. Unlike a higher GOGC it
// adds a constant, and does not multiply a heap that is really large. An
// operator who sets GOGC or GOMEMLIMIT gets just that.
func raiseHeapFloor(getenv func(string) string) (release func()) {
	if getenv("GOGC") != "" || getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	ballast := make([]byte, heapFloor)
	return func() { runtime.KeepAlive(ballast) }
}
