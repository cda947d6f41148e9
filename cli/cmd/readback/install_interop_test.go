//go:build interop

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

const (
	repository  = "github.com/readback-mcp/readback"
	testVersion = "v0.99.1"
)

func only(t *testing.T, pattern string) string {
	t.Helper()
	found, _ := filepath.Glob(pattern)
	if len(found) != 1 {
		t.Fatalf("%s matches %q", pattern, found)
	}
	return found[0]
}

// runsTheDemo checks an installed program, started by the given words.
func runsTheDemo(t *testing.T, program ...string) {
	t.Helper()
	if output := run(t, t.TempDir(), append(program, "--version")...); !strings.Contains(output, testVersion) {
		t.Errorf("the version is %s", output)
	}
	if output := run(t, t.TempDir(), append(program, "demo")...); !strings.Contains(output, "All 7 steps") {
		t.Errorf("the demo said:\n%s", output)
	}
}

func TestInteropPackages(t *testing.T) {
	dist := t.TempDir()
	run(t, testkit.Root(t), "go", "run", "./cli/packaging", "-version", testVersion, "-only", runtime.GOOS+"/"+runtime.GOARCH, "-out", dist)

	t.Run("wheel", func(t *testing.T) {
		dir := t.TempDir()
		run(t, dir, "python3", "-m", "venv", ".")
		run(t, dir, "bin/pip", "install", "--no-index", "--find-links", dist, "readback-mcp")
		runsTheDemo(t, filepath.Join(dir, "bin", "readback"))
	})
	t.Run("uvx", func(t *testing.T) {
		python := testkit.Python(t, "packages")
		runsTheDemo(t, filepath.Join(filepath.Dir(python), "uvx"), "--offline", "--python", python,
			"--cache-dir", t.TempDir(), "--from", only(t, dist+"/*.whl"), "readback")
	})
	t.Run("npm", func(t *testing.T) {
		dir := t.TempDir()
		run(t, dir, "npm", "install", "--global", "--offline", "--prefix", dir, "--cache", t.TempDir(), only(t, dist+"/*.tgz"))
		runsTheDemo(t, filepath.Join(dir, "bin", "readback"))
	})
	t.Run("mcpb", func(t *testing.T) {
		mcpb, dir := filepath.Join(testkit.NPM(t, "packages"), "node_modules", ".bin", "mcpb"), t.TempDir()
		run(t, dir, mcpb, "unpack", only(t, dist+"/*.mcpb"), dir)
		run(t, dir, mcpb, "validate", "manifest.json")
		runsTheDemo(t, filepath.Join(dir, "server", "readback"))
	})
	t.Run("manifests", func(t *testing.T) {
		run(t, dist, "python3", "-m", "zipfile", "-e", only(t, dist+"/*.vsix"), "vsix")
		for _, name := range []string{
			"vsix/extension/package.json", "claude-plugin/.claude-plugin/plugin.json", "gemini-extension/gemini-extension.json",
		} {
			var manifest struct{ Name, Version string }
			data, _ := os.ReadFile(filepath.Join(dist, name))
			if err := json.Unmarshal(data, &manifest); err != nil || manifest.Name != "readback" || "v"+manifest.Version != testVersion {
				t.Errorf("%s: %+v, %v", name, manifest, err)
			}
		}
	})
	t.Run("install script", func(t *testing.T) {
		dir := t.TempDir()
		run(t, dir, "sh", dist+"/install.sh", "--to", "good")
		runsTheDemo(t, filepath.Join(dir, "good", "readback"))

		run(t, dir, "sh", "-c", `echo >> "$0"`, only(t, dist+"/*.tar.gz"))
		output, err := exec.Command("sh", dist+"/install.sh", "--to", dir+"/bad").CombinedOutput()
		if _, statErr := os.Stat(dir + "/bad"); err == nil || statErr == nil || !strings.Contains(string(output), "checksum") {
			t.Errorf("a changed archive gave %v: %s", err, output)
		}
	})
}

// TestInteropRelease tags a clone of the last commit, and uses it as an outside
// Go programmer would.
func TestInteropRelease(t *testing.T) {
	root, clone, outside := testkit.Root(t), t.TempDir(), t.TempDir()
	for _, name := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		t.Setenv(name+"_NAME", "Release test")
		t.Setenv(name+"_EMAIL", "release@example.com")
	}
	run(t, root, "git", "clone", "--quiet", root, clone)
	head := run(t, clone, "git", "rev-parse", "HEAD")
	run(t, clone, "scripts/release", testVersion)
	if run(t, clone, "git", "rev-parse", "HEAD")+run(t, clone, "git", "status", "--porcelain") != head {
		t.Error("the release changed the checkout")
	}

	goEnv := func(name string) string { return strings.TrimSpace(run(t, root, "go", "env", name)) }
	for name, value := range map[string]string{
		"GOPROXY":    "file://" + goEnv("GOMODCACHE") + "/cache/download," + goEnv("GOPROXY"),
		"GOMODCACHE": t.TempDir(), "GOFLAGS": "-modcacherw -trimpath", "CGO_ENABLED": "0",
		"GOBIN": outside, "GOWORK": "off", "GOPRIVATE": repository,
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + clone + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + repository,
	} {
		t.Setenv(name, value)
	}
	run(t, outside, "go", "install", repository+"/cli/cmd/readback@"+testVersion)
	runsTheDemo(t, filepath.Join(outside, "readback"))

	run(t, outside, "cp", filepath.Join(root, "cli", "cmd", "readback", "testdata", "outside", "main.go"), ".")
	run(t, outside, "go", "mod", "init", "example.com/outside")
	run(t, outside, "go", "get", repository+"/extract@"+testVersion, repository+"/forms@"+testVersion)
	run(t, outside, "go", "mod", "tidy")
	if output := run(t, outside, "go", "run", ".", testkit.Sites(t).URL); !strings.HasSuffix(output, "quote true\nfilled true\n") {
		t.Errorf("the outside program said:\n%s", output)
	}
}
