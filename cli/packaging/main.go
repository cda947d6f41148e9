// Command packaging builds every installable form of Readback into one folder.
// Run it from the top of the checkout, usually as `make dist`. It publishes nothing.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// platform is one target, as each ecosystem names it.
type platform struct {
	OS, Arch         string
	NodeOS, NodeArch string
	wheel            string
}

// The binary is static, so one wheel serves both glibc and musl.
var platforms = []platform{
	{"linux", "amd64", "linux", "x64", "manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux", "arm64", "linux", "arm64", "manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin", "amd64", "darwin", "x64", "macosx_12_0_x86_64"},
	{"darwin", "arm64", "darwin", "arm64", "macosx_12_0_arm64"},
	{"windows", "amd64", "win32", "x64", "win_amd64"},
}

func (p platform) String() string { return p.OS + "/" + p.Arch }

// Program is the binary's file name.
func (p platform) Program() string {
	if p.OS == "windows" {
		return "readback.exe"
	}
	return "readback"
}

func main() {
	version := flag.String("version", "v0.0.0", "the version, as vX.Y.Z")
	only := flag.String("only", "", "build for this OS/ARCH alone")
	out := flag.String("out", "dist", "the folder to fill")
	flag.Parse()
	if err := build(*version, *only, *out); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func build(version, only, out string) error {
	if !regexp.MustCompile(`^v\d+\.\d+\.\d+$`).MatchString(version) {
		return fmt.Errorf("%q is not a version such as v1.2.3", version)
	}
	chosen := slices.DeleteFunc(slices.Clone(platforms), func(p platform) bool { return only != "" && only != p.String() })
	if len(chosen) == 0 {
		return fmt.Errorf("%q is not one of %v", only, platforms)
	}
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return fmt.Errorf("%w: run this from the top of the checkout", err)
	}

	r := release{Version: version[1:], license: license}
	sums := map[string][sha256.Size]byte{}
	write := func(files []file) error {
		for _, f := range files {
			path := filepath.Join(out, f.name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(path, f.data, f.mode()); err != nil {
				return err
			}
			sums[f.name] = sha256.Sum256(f.data)
			fmt.Println(path)
		}
		return nil
	}
	if err := write(r.common()); err != nil {
		return err
	}
	for _, r.platform = range chosen {
		if r.binary, err = compile(r.platform, version); err != nil {
			return err
		}
		packages, err := r.packages()
		if err == nil {
			err = write(packages)
		}
		if err != nil {
			return err
		}
	}
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		fmt.Fprintf(&list, "%x  %s\n", sums[name], name)
	}
	return write([]file{{name: "checksums.txt", data: []byte(list.String())}})
}

func compile(p platform, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "readback-packaging-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, p.Program())
	command := exec.Command("go", "build", "-trimpath", "-o", path,
		"-ldflags=-s -w -X github.com/readback-mcp/readback/cli/internal/command.version="+version, "./cli/cmd/readback")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.OS, "GOARCH="+p.Arch)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("build for %s: %w", p, err)
	}
	return os.ReadFile(path)
}
