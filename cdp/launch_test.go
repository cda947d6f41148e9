//go:build linux

package cdp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func launch(t *testing.T, opts Options) *Chrome {
	t.Helper()
	c, err := Launch(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

func visit(t *testing.T, c *Chrome, url string) *rod.Page {
	t.Helper()
	page, err := c.Browser().Page(proto.TargetCreateTarget{URL: url})
	must(t, err)
	must(t, page.Timeout(time.Minute).WaitLoad())
	return page
}

// groupRuns reports whether any process of the group is running.
func groupRuns(group int) bool {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	return slices.ContainsFunc(stats, func(file string) bool {
		stat, _ := os.ReadFile(file)
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		return len(fields) > 2 && fields[0] != "Z" && fields[2] == fmt.Sprint(group)
	})
}

func TestLaunchedBrowser(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var strays []string
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch r.Host {
		case "site.example":
			_, _ = io.WriteString(w, `<!doctype html><html lang=de><form><input name=email><input type=password></form><iframe src="http://frame.example/"></iframe>`)
		case "frame.example":
			_, _ = io.WriteString(w, `<!doctype html>frame`)
		default:
			strays = append(strays, r.Method+" "+r.RequestURI)
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	defer proxy.Close()
	c := launch(t, Options{Proxy: proxy.URL})
	visit(t, c, "http://site.example/")

	targets, err := proto.TargetGetTargets{}.Call(c.Browser())
	must(t, err)
	var kinds []string
	for _, target := range targets.TargetInfos {
		kinds = append(kinds, string(target.Type))
	}
	if slices.Sort(kinds); !slices.Equal(kinds, []string{"iframe", "page"}) {
		t.Errorf("targets are %v, want our page and its frame in a process of its own", kinds)
	}
	if c.attached() {
		t.Error("a launched browser counts as attached")
	}

	time.Sleep(6 * time.Second) // silence has no condition to wait on
	socket, err := os.Readlink(filepath.Join(c.profile.dir, "SingletonSocket"))
	must(t, err)
	must(t, c.Close())
	mu.Lock()
	defer mu.Unlock()
	if len(strays) > 0 {
		t.Errorf("background traffic: %q", strays)
	}
	if isDir(c.profile.dir) || isDir(filepath.Dir(socket)) {
		t.Error("the profile or its socket's folder is still there")
	}
	testkit.Eventually(t, "every process has gone", func() bool { return !groupRuns(c.PID()) })
}

func TestFaults(t *testing.T) {
	t.Parallel()
	injected := errors.New("injected failure")
	var calls atomic.Int64
	c := launch(t, Options{Intercept: func(context.Context, string) error {
		if calls.Add(1) == 2 {
			return injected
		}
		return nil
	}})
	for call := 1; call <= 3; call++ {
		if _, err := c.Browser().Version(); errors.Is(err, injected) != (call == 2) {
			t.Errorf("call %d: %v", call, err)
		}
	}
	must(t, syscall.Kill(c.PID(), syscall.SIGKILL))
	<-c.Done()
	if _, err := c.Browser().Version(); !errors.Is(err, ErrClosed) {
		t.Errorf("after the kill: %v", err)
	}
}

// TestParentProcess is the program that startParent runs.
func TestParentProcess(t *testing.T) {
	dir, ok := os.LookupEnv("CDP_TEST_PROFILE")
	if !ok {
		t.Skip("runs only as another test's child")
	}
	c := launch(t, Options{ProfileDir: dir})
	visit(t, c, "about:blank")
	fmt.Println(c.PID(), c.profile.dir)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// startParent starts a process that launches Chrome. Its first line of output
// must be its own, so Launch has printed nothing.
func startParent(t *testing.T, profileDir string, env ...string) (parent *exec.Cmd, chrome int, dir string) {
	t.Helper()
	parent = exec.Command(os.Args[0], "-test.run=^TestParentProcess$")
	parent.Env = slices.Concat(os.Environ(), env, []string{"CDP_TEST_PROFILE=" + profileDir})
	_, err := parent.StdinPipe()
	must(t, err)
	out, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	t.Cleanup(func() { killParent(parent) })
	line, _ := bufio.NewReader(out).ReadString('\n')
	if _, err := fmt.Sscan(line, &chrome, &dir); err != nil {
		t.Fatalf("the parent printed %q", line)
	}
	return parent, chrome, dir
}

func killParent(parent *exec.Cmd) {
	_ = parent.Process.Kill()
	_ = parent.Wait()
}

// The parent is also given a home that cannot be written to, even by root, and a
// temporary folder whose path is too long for a socket.
func TestKilledParentLeavesNothing(t *testing.T) {
	t.Parallel()
	root := filepath.Join(t.TempDir(), strings.Repeat("long", 20))
	lookalike := filepath.Join(root, throwawayPrefix+"mine")
	must(t, os.MkdirAll(lookalike, 0o700))
	parent, chrome, dir := startParent(t, "", "TMPDIR="+root, "HOME=/dev/null/home", "XDG_CONFIG_HOME=")
	if sweep(root); !isDir(dir) {
		t.Fatal("a profile in use was swept")
	}
	killParent(parent)
	testkit.Eventually(t, "Chrome has gone", func() bool { return !groupRuns(chrome) })
	if sweep(root); isDir(dir) || !isDir(lookalike) {
		t.Errorf("stale profile kept: %v; someone else's folder kept: %v", isDir(dir), isDir(lookalike))
	}
}

func TestNamedProfile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Set-Cookie", "login=yes; Max-Age=3600")
	}))
	parent, _, _ := startParent(t, dir)
	_, err := Launch(t.Context(), Options{ProfileDir: dir})
	wantError(t, err, codeProfileInUse, fmt.Sprint("process ", parent.Process.Pid))

	killParent(parent)
	var first *Chrome
	testkit.Eventually(t, "the dead parent's browser lets go", func() bool {
		first, err = Launch(t.Context(), Options{ProfileDir: dir})
		return err == nil
	})
	visit(t, first, site.URL)
	must(t, first.flush(t.Context()))
	first.process.kill() // so that only the flush can have saved it
	must(t, first.Close())

	visit(t, launch(t, Options{ProfileDir: dir}), site.URL+"/later")
	for _, r := range site.Received() {
		if r.Path == "/later" && r.Header.Get("Cookie") == "login=yes" {
			return
		}
	}
	t.Errorf("the cookie was lost: %v", site.Received())
}

func TestBrowsersOwnLock(t *testing.T) {
	here, _ := os.Hostname()
	for _, c := range []struct{ link, deadHost, holder string }{
		{link: here + "-4194305"},                  // no such process
		{link: fmt.Sprint(here, "-", os.Getpid())}, // the id of something else
		{link: "old-container-7", deadHost: "old-container"},
		{link: "other-host-7", holder: "process 7 on other-host"},
	} {
		dir := t.TempDir()
		must(t, os.Symlink(c.link, filepath.Join(dir, "SingletonLock")))
		if err := browserLock(dir, c.deadHost); c.holder != "" {
			wantError(t, err, codeProfileInUse, c.holder)
		} else if err != nil {
			t.Errorf("%s is stale, but: %v", c.link, err)
		}
	}
}

// These tests do not run in parallel: a file that is being written while
// another goroutine forks cannot be run.
func TestFailedLaunchIsExplained(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("TMPDIR", t.TempDir())
	fake := func(path, script string) Options {
		return Options{Path: writeProgram(t, filepath.Join(home, path), "#!/bin/sh\n"+script)}
	}
	_, err := Launch(t.Context(), fake("a/chrome", `echo "chrome: error while loading shared libraries: libnss3.so" >&2; exit 127`))
	wantError(t, err, codeLaunchFailed, "exit status 127", "libnss3.so", "Install the missing library")

	_, err = Launch(t.Context(), fake("b/chrome", `echo "[1:1:FATAL:zygote.cc(1)] No usable sandbox!" >&2; echo "#0 0x55" >&2; exit 1`))
	wantError(t, err, codeLaunchFailed, `"No usable sandbox!"`, noSandboxVariable)

	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err = Launch(ctx, fake("c/chrome", "exec sleep 600"))
	wantError(t, err, codeLaunchFailed, "did not answer in time")

	everyday := filepath.Join(home, ".config", "google-chrome")
	must(t, os.MkdirAll(everyday, 0o700))
	_, err = Launch(t.Context(), Options{ProfileDir: everyday})
	wantError(t, err, codeLaunchFailed, "everyday profile", "sign in there once")

	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestSnapGetsAProfileItCanUse(t *testing.T) {
	browser, err := Find("")
	must(t, err)
	home := t.TempDir()
	t.Setenv("HOME", home)
	snap := writeProgram(t, filepath.Join(t.TempDir(), "snap/bin/chromium"), fmt.Sprintf(
		"#!/bin/sh\ncase \"$*\" in *--user-data-dir=%s/snap/chromium/common/*) exec %q \"$@\";; esac\nexit 21", home, browser.Path))
	launch(t, Options{Path: snap})
	_, err = Launch(t.Context(), Options{Path: snap, ProfileDir: filepath.Join(home, ".hidden")})
	wantError(t, err, codeLaunchFailed, "exit status 21", "~/snap/chromium/common")
}

func TestFeatureListsAreMerged(t *testing.T) {
	got := mergeFeatures([]string{"--disable-features=A", "--x", "--enable-features=B", "--disable-features=C,D"})
	if want := []string{"--disable-features=A,C,D", "--x", "--enable-features=B"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// BenchmarkLaunch measures the time to a first page that answers.
func BenchmarkLaunch(b *testing.B) {
	for b.Loop() {
		c, err := Launch(b.Context(), Options{})
		if err != nil {
			b.Fatal(err)
		}
		page, err := c.Browser().Page(proto.TargetCreateTarget{})
		if err == nil {
			_, err = proto.RuntimeEvaluate{Expression: "0"}.Call(page)
		}
		b.StopTimer()
		if err = errors.Join(err, c.Close()); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
	}
}
