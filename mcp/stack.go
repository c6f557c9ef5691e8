package mcp

import (
	"context"
	"runtime"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// growStacks gives each request a large stack at once, while there is little to
// copy. The SDK starts a goroutine for every request, and Go would otherwise copy
// its stack three times as a call goes deeper. That is a tenth of a small call's CPU.
func growStacks(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		growStack()
		return next(ctx, method, req)
	}
}

// growStack has a frame so large that Go must grow the stack to call it. The
// stack keeps its new size after the return.
//
//go:noinline
func growStack() {
	var frame [16 << 10]byte
	runtime.KeepAlive(&frame)
}
