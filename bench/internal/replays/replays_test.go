//go:build apps

// Package replays records a flow in each real app through the readback binary, and runs the test that it leaves on a
// fresh copy at another port.
//
//	go test -tags apps ./bench/internal/replays -v -faults                   # also what --faults finds
//	go test -tags apps ./bench/internal/replays -run XXX -bench . -benchtime 5x # the time beside Playwright's
package replays

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

var (
	repeat = flag.Int("repeat", 20, "how many times each recorded test must pass")
	faults = flag.Bool("faults", false, "also log what --faults finds in each app")
	keep   = flag.String("keep", "", "a folder in which to leave the scripts and reports")
)

// A bench is one flow's folder and tools.
type bench struct {
	testing.TB
	flow
	dir, binary string
}

func newBench(t testing.TB, f flow) *bench {
	return &bench{t, f, filepath.Join(cmp.Or(*keep, t.TempDir()), f.app), cmp.Or(os.Getenv("READBACK_BINARY"), filepath.Join(testkit.Root(t), "bin", "readback"))}
}

func TestAppsReplay(t *testing.T) {
	for _, f := range flows {
		t.Run(f.app, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, f)
			script := b.record()
			fresh, runs := b.start(), *repeat
			// One at a time, since two runs that edit one page or deploy one flow are in conflict.
			b.test(0, "--base-url", fresh.URL, "--repeat", strconv.Itoa(runs), "--workers", "1")
			b.wantRecords(fresh, runs)
			if f.exported {
				runs++
				b.playwright(fresh)()
				b.wantRecords(fresh, runs)
			}
			b.failsWhereTheWriteIsDropped(fresh, script)
			b.wantRecords(fresh, runs)
			if *faults {
				b.test(0, "--base-url", fresh.URL, "--faults", "--report", "faults.html")
				b.wantRecords(fresh, runs+1)
			}
		})
	}
}

// BenchmarkReplay times a recorded test and its Playwright export in turn, each as a whole command with its Chrome.
func BenchmarkReplay(timed *testing.B) {
	for _, f := range flows {
		if !f.exported {
			continue
		}
		timed.Run(f.app, func(timed *testing.B) {
			b := newBench(timed, f)
			b.record()
			fresh, took := b.start(), map[string]time.Duration{}
			runners := map[string]func(){"readback": func() { b.test(0, "--base-url", fresh.URL) }, "playwright": b.playwright(fresh)}
			for _, warm := range runners {
				warm()
			}
			for timed.Loop() {
				for name, run := range runners {
					start := time.Now()
					run()
					took[name] += time.Since(start)
				}
			}
			b.wantRecords(fresh, 2*(timed.N+1))
			timed.ReportMetric(0, "ns/op")
			for name, total := range took {
				timed.ReportMetric(total.Seconds()/float64(timed.N), name+"-s/op")
			}
		})
	}
}

// note logs for a test. A benchmark would always print it.
func (b *bench) note(text string) {
	if b.Helper(); testing.Verbose() {
		b.Log(text)
	}
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) start() *apps.App {
	app, err := apps.Start(b.Context(), b.app)
	b.must(err)
	b.Cleanup(func() {
		if exchanges := app.Exchanges(); b.Failed() {
			b.Logf("the last requests:\n%v\nthe app's log:\n%.4000s", exchanges[max(0, len(exchanges)-8):], app.Log())
		}
		app.Close()
	})
	return app
}

// read returns one of the flow's files, none of which may hold the password.
func (b *bench) read(name string) string {
	content, err := os.ReadFile(filepath.Join(b.dir, name))
	if b.must(err); bytes.Contains(content, []byte(apps.Password)) {
		b.Errorf("%s holds the password", name)
	}
	return string(content)
}

func (b *bench) record() string {
	app := b.start()
	defer app.Close()
	server, err := client.Readback(b.binary, b.TempDir(), "--output-dir", b.dir)
	b.must(err)
	session, err := client.Start(b.Context(), server)
	b.must(err)
	defer session.Close()
	steps := b.steps
	for _, file := range []string{"flow.star", "flow.spec.mjs"} {
		steps = append(steps[:len(steps):len(steps)], step{"record", client.Args{"file": file, "overwrite": true, "unique": []string{mark}}})
	}
	for _, s := range steps {
		args := maps.Clone(s.args)
		if path, ok := args["url"].(string); ok {
			args["url"] = app.URL + path
		}
		reply, err := session.Call(b.Context(), s.tool, args)
		if b.must(err); reply.IsError || reply.Says("NOT", "FAILED") {
			b.Fatalf("%s %v:\n%s", s.tool, args, reply.Text)
		}
	}
	b.wantRecords(app, 1)
	b.note(b.read("flow.star"))
	return b.read("flow.star")
}

func (b *bench) wantRecords(app *apps.App, want int) {
	b.Helper()
	if b.replaces {
		saves := slices.DeleteFunc(app.Exchanges(), func(x apps.Exchange) bool { return x.Status != http.StatusOK || !strings.Contains(x.Sent, mark) })
		if len(saves) != want {
			b.Fatalf("the app took %d writes, want %d", len(saves), want)
		}
		want = 1
	}
	var count string
	var err error
	if b.path == "" {
		count, err = app.Shell(b.Context(), b.count)
	} else {
		count, err = app.API(b.Context(), http.MethodGet, b.path, "")
		count = strconv.Itoa(strings.Count(count, mark))
	}
	if b.must(err); count != strconv.Itoa(want) {
		b.Fatalf("the app has %s records, want %d", count, want)
	}
}

// run runs a program in the flow's folder.
func (b *bench) run(want int, env []string, program string, args ...string) string {
	b.Helper()
	command := exec.CommandContext(b.Context(), program, args...)
	command.Dir, command.Env = b.dir, append(append(os.Environ(), env...), "TEST_PASSWORD="+apps.Password)
	start := time.Now()
	output, err := command.CombinedOutput()
	told := fmt.Sprintf("%s %s took %.1f s\n%s", filepath.Base(program), args, time.Since(start).Seconds(), output)
	if got := command.ProcessState.ExitCode(); got != want || bytes.Contains(output, []byte(apps.Password)) {
		b.Fatalf("the exit status is %d (%v), want %d and no password: %s", got, err, want, told)
	}
	b.note(told)
	return string(output)
}

func (b *bench) test(want int, args ...string) string {
	b.Helper()
	return b.run(want, []string{"READBACK_HOME=" + b.TempDir()}, b.binary, append([]string{"test", "flow.star"}, args...)...)
}

// failsWhereTheWriteIsDropped puts a server in front of the app that answers the write with a 200, and keeps it.
func (b *bench) failsWhereTheWriteIsDropped(app *apps.App, script string) {
	target, err := url.Parse(app.URL)
	b.must(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // browsers hang up all the time
	lossy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)                                                  // a part will do
		reads := r.Method == http.MethodGet || strings.HasSuffix(r.URL.Path, "/batch") // Kinto lists its buckets so
		if reads || !strings.Contains(r.URL.Path+string(body), mark) {
			r.Body = io.NopCloser(bytes.NewReader(body))
			proxy.ServeHTTP(w, r)
		}
	}))
	defer lossy.Close()
	calls := regexp.MustCompile(`(?m)^\w+\(`).FindAllStringIndex(script, -1)
	line := 1 + strings.Count(script[:calls[len(calls)-1][0]], "\n")
	if output := b.test(1, "--base-url", lossy.URL, "--junit", "junit.xml"); !strings.Contains(output, fmt.Sprintf("flow.star:%d: expected ACCEPTED", line)) {
		b.Errorf("it must fail on line %d", line)
	}
	if report := b.read("readback-report.html"); !strings.Contains(report, "data:image/jpeg") {
		b.Error("the report has no picture")
	}
	b.read("junit.xml")
	const reader = `from junitparser import JUnitXml; print([(c.name, type(r).__name__, r.message) for s in JUnitXml.fromfile("junit.xml") for c in s for r in c.result])`
	want := fmt.Sprintf("[('flow.star', 'Failure', 'line %d: expected ACCEPTED')]\n", line)
	if got := b.run(0, nil, testkit.Python(b, "junit"), "-c", reader); got != want {
		b.Errorf("junitparser read %s, want %s", got, want)
	}
}

// playwright returns what runs the export, in the Chrome that Readback uses.
func (b *bench) playwright(app *apps.App) func() {
	words := testkit.Playwright(b, b.dir)
	b.note(b.read("flow.spec.mjs"))
	return func() { b.run(0, []string{"BASE_URL=" + app.URL}, words[0], words[1:]...) }
}
