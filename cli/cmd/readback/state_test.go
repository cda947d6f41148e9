package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/workflow"
)

// firstState copies the state folder that the first release wrote, with every
// format at version 1. Its key and its credential guard nothing. Never regenerate it.
func firstState(t *testing.T) (home string, readback func(args ...string) string) {
	t.Helper()
	home = t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/state-v1")); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(filepath.Join(home, "key"), 0o600); err != nil {
		t.Fatal(err)
	}
	readback = func(args ...string) string {
		t.Helper()
		command := exec.Command("readback", args...)
		command.Dir, command.Env = home, []string{"HOME=" + home, "READBACK_HOME=" + home, "GORACE=atexit_sleep_ms=0"}
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%q: %v\n%s", args, err, output)
		}
		return string(output)
	}
	t.Cleanup(func() { readback("close") })
	return home, readback
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), part) {
			t.Errorf("no %q in:\n%s", part, output)
		}
	}
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheFirstReleasesMemoryAndExportsOpenWhole(t *testing.T) {
	home, readback := firstState(t)
	want := slices.Sorted(strings.Lines(contentOf(t, home, "plain.jsonl")))
	readback("memory", "import", "sealed.jsonl", "--tenant", "sealed")
	readback("memory", "import", "plain.jsonl", "--tenant", "plain")
	for _, tenant := range []string{"default", "sealed", "plain"} {
		readback("memory", "export", "--plain", tenant+".out", "--tenant", tenant)
		if got := slices.Sorted(strings.Lines(contentOf(t, home, tenant+".out"))); !slices.Equal(got, want) {
			t.Errorf("%s holds\n%s\nwant\n%s", tenant, got, want)
		}
	}
	wantAll(t, readback("memory", "recall", "audited meters email"), "61.4 gigawatt-hours", "ada@example.com")
	wantAll(t, readback("cite", "http://127.0.0.1:8787/research/tidal", "generated 61.4 gigawatt-hours"), "VERIFIED")
}

func TestTheFirstReleasesOtherFilesOpenWhole(t *testing.T) {
	home, readback := firstState(t)
	wantAll(t, readback("config"), "learn file true", "keep-sources file true", "retention-days file 0",
		"allow-domain file 127.0.0.1, example.com", "host-spacing file 250ms", "upload-dir file "+filepath.Join(home, "uploads"))
	wantAll(t, readback("verify", "bundle"), "9a7ff83a0d9cab97b0e5b74c07d1a01871a01bf06c84b98dc13c5af9730c66ad")

	shop, err := vault.New(home, &seal.Keeper{Dir: home}).Get(t.Context(), "shop")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{shop.URL, shop.Username, shop.Password, string(shop.TOTP.Key)}
	if !slices.Equal(got, []string{"https://shop.example/login", "ada", "tangerine-47", "1234567890"}) {
		t.Errorf("the vault holds %q", got)
	}

	before := contentOf(t, home, "trace.jsonl")
	for line := range strings.Lines(before) {
		var event workflow.Event
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&event); err != nil || event.Version != 1 || event.Tool == "" {
			t.Errorf("%s: %v", line, err)
		}
	}
	readback("memory", "list")
	if added, kept := strings.CutPrefix(contentOf(t, home, "trace.jsonl"), before); !kept || !strings.Contains(added, "memory_list") {
		t.Errorf("the trace became %s", added)
	}
}
