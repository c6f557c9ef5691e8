// Dist builds the release archives and their checksums, with Go alone. Run it
// from the root of the repository.
//
//	go run ./cmd/internal/dist -version VERSION [-dir dist] OS/ARCH...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	version := flag.String("version", "", "the version to stamp on the binaries and their names")
	dir := flag.String("dir", "dist", "where the archives go")
	flag.Parse()
	platforms := strings.Fields(strings.ReplaceAll(strings.Join(flag.Args(), " "), ",", " "))
	if *version == "" || strings.ContainsAny(*version, `/\ `) || len(platforms) == 0 {
		log.Fatal("usage: dist -version VERSION [-dir DIR] OS/ARCH...")
	}
	if err := run(*version, *dir, platforms); err != nil {
		log.Fatal(err)
	}
}

func run(version, dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := build(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(dir, "checksums.txt"), sums, 0o644)
}

// build returns an archive of a static binary and the manual.
func build(version, platform string) (name string, _ []byte, _ error) {
	goos, goarch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, errors.New("a platform is OS/ARCH, such as linux/amd64")
	}
	stage, err := os.MkdirTemp("", "stillopen-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	// Given a folder, go build names the binary as the platform wants it.
	cmd := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-ldflags", "-s -w -X main.stamp="+version, "-o", stage, "./cmd/stillopen")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch), os.Stderr
	if err := cmd.Run(); err != nil {
		return "", nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err == nil {
		err = errors.Join(os.WriteFile(filepath.Join(stage, "README.md"), readme, 0o644), os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs")))
	}
	if err != nil {
		return "", nil, err
	}

	pack, extension := packTar, "tar.gz"
	if goos == "windows" {
		pack, extension = packZip, "zip"
	}
	var archive bytes.Buffer
	err = pack(&archive, os.DirFS(stage))
	return fmt.Sprintf("stillopen_%s_%s_%s.%s", version, goos, goarch, extension), archive.Bytes(), err
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
