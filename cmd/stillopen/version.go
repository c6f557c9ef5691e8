package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// stamp is set by the linker: -ldflags "-X main.stamp=VERSION".
var stamp string

type versionCmd struct{}

func (versionCmd) Run(sys system) error {
	_, err := fmt.Fprintf(sys.stdout, "stillopen %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is the linker's stamp, or else what go build knows of the checkout.
func version() string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
