//go:build interop && linux

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/memory"
)

// As root, Chrome's sandbox is off and no permission is ever missing.
func TestInteropAnOrdinaryUser(t *testing.T) {
	const nobody = 65534
	home, err := os.MkdirTemp("/tmp", "user-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(home)
	program, user := filepath.Join(home, "readback"), &syscall.SysProcAttr{}
	run(t, home, "install", "-m", "755", binary(t), program)
	if os.Geteuid() == 0 {
		user.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := os.Chown(home, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	readback := func(args ...string) string {
		command := exec.Command(program, args...)
		command.Dir, command.Env, command.SysProcAttr = home, []string{"HOME=" + home, "PATH=/usr/bin:/bin", "READBACK_KEYCHAIN=false"}, user
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("%q: %v\n%s", args, err, output)
		}
		return string(output)
	}
	defer readback("close")
	site := testkit.Sites(t)
	wantAll(t, readback("setup", "cursor", "--apply"), "Cursor: connected")
	readback("memory", "remember", "email", "grace@example.com")
	wantAll(t, readback("form_fill", "--url", site.URL+"/forms/signup", "--values", `{"Username":"grace","Email":"{{fact:email}}"}`, "--submit"), "ACCEPTED")
	if writes := site.Writes(); len(writes) != 1 || writes[0].Form.Get("email") != "grace@example.com" {
		t.Errorf("the site received %v", writes)
	}
}

func TestInteropTheKeyringServesAClientsServer(t *testing.T) {
	home := t.TempDir()
	env := []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	// A desktop session of its own, which lasts until its input closes.
	desktop := exec.Command("dbus-run-session", "--", "sh", "-c",
		`printf password | gnome-keyring-daemon --unlock --components=secrets >/dev/null; echo "$DBUS_SESSION_BUS_ADDRESS"; cat`)
	desktop.Env = env
	in, _ := desktop.StdinPipe()
	out, _ := desktop.StdoutPipe()
	if err := desktop.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), desktop.Wait() }()
	bus, _ := bufio.NewReader(out).ReadString('\n')
	readback := func(args ...string) string {
		return run(t, home, slices.Concat([]string{"env", "-i", "DBUS_SESSION_BUS_ADDRESS=" + strings.TrimSpace(bus)}, env, []string{binary(t)}, args)...)
	}

	readback("memory", "remember", "city", "Leith")
	wantAll(t, readback("memory", "key"), "keychain")
	if key := strings.TrimSpace(readback("memory", "key", "--show")); strings.Contains(contentOf(t, home, ".config", "readback", "key"), key) {
		t.Error("the key is in the file too")
	}
	readback("setup", "cursor", "--apply")
	wantAll(t, callUnderCursor(t, home, `{"name":"memory_recall","arguments":{"query":"city"}}`), "Leith")
}

func TestInteropTheFirstReleasesVectorsStillServe(t *testing.T) {
	model, err := memory.Model{Cache: filepath.Join(testkit.Root(t), ".cache")}.Download(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, readback := firstState(t)
	wantAll(t, readback("memory", "recall", "wattage produced annually", "--embed-dir", model), "61.4 gigawatt-hours")
}
