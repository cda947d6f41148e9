// Package canarytest_test runs secrets through every tool, and looks for them in every output.
package canarytest_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

type args = tooltest.Args

// A watcher calls tools, and fails the test for each trace of a canary.
type watcher struct {
	*testing.T
	session *mcpserver.Session
	called  []string
	traces  []string // of the canaries, in lower case
	place   string   // names the page in a failure
	quiet   bool

	mu    sync.Mutex
	aside bytes.Buffer // the log and the progress messages
}

func (w *watcher) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.aside.Write(p)
}

func (w *watcher) search(where string, data []byte) {
	w.Helper()
	data = bytes.ToLower(data)
	for _, trace := range w.traces {
		if at := bytes.Index(data, []byte(trace)); at >= 0 {
			w.Errorf("%s%s leaks: %q", where, w.place, data[max(0, at-80):min(len(data), at+60)])
		}
	}
}

// call runs a tool, whose reply must hold want: a call that fails early would prove nothing.
func (w *watcher) call(want, name string, arguments args) mcpserver.Reply {
	w.Helper()
	raw, _ := json.Marshal(arguments)
	reply := w.session.Call(w.Context(), mcpserver.Request{Tool: name, Args: raw, Progress: func(_, _ int, message string) { _, _ = w.Write([]byte(message)) }})
	if !w.quiet {
		w.Logf("> %s %.200s\n%.600s", name, raw, reply.Text)
	}
	if w.called = append(w.called, name); !strings.Contains(reply.Text, want) {
		w.Errorf("%s: want %q in the reply", name, want)
	}
	textual := reply
	textual.Images = nil
	whole, _ := json.Marshal(textual)
	w.search(name, whole)
	return reply
}

// green counts the pixels of a reply's picture that are in the colour of the echo.
func (w *watcher) green(reply mcpserver.Reply) (count int) {
	w.Helper()
	if len(reply.Images) != 1 {
		w.Fatalf("%s gave %d pictures", reply.Tool, len(reply.Images))
	}
	picture, _, err := image.Decode(bytes.NewReader(reply.Images[0].Data))
	if err != nil {
		w.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); g > 0xc000 && r < 0x6000 && b < 0x6000 {
				count++
			}
		}
	}
	return count
}

func TestCanary(t *testing.T) {
	server, w := testkit.Serve(t, http.HandlerFunc(site)), &watcher{T: t, traces: traces()}
	home, output := filepath.Join(t.TempDir(), "home"), t.TempDir()
	w.session = tooltest.New(t, func(c *mcpserver.Config) {
		c.Home, c.DownloadDir, c.Research.SearXNG = home, filepath.Join(home, "downloads"), server.URL
		c.OutputDir = output
		c.Log = slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelDebug}))
		c.Memory.Learn, c.Memory.KeepSources = true, true
		if err := vault.New(home, c.Keeper()).Update(t.Context(), "site", func(c *vault.Credential) {
			c.URL, c.Username, c.Password = server.URL+"/login", "ada", vaultPassword
		}); err != nil {
			t.Fatal(err)
		}
	}).Raw()

	w.call("[secret]", "read", args{"url": server.URL + "/earlier"})
	w.call("ACCEPTED", "login", args{"name": "site"})
	w.call("Saved", "login", args{"name": "site", "action": "save"})
	w.typeAndView(server.URL)
	w.act()
	w.research(server.URL + "/echo")
	w.remember()
	w.leaveFiles(server.URL, output)
	w.call("", "stats", nil)
	w.session.Close()

	for _, info := range mcpserver.Tools() {
		if !slices.Contains(w.called, info.Name) {
			t.Errorf("no canary went through the tool %s: add a call of it to this test", info.Name)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.search("the log or a progress message", w.aside.Bytes())
	if !strings.Contains(w.aside.String(), "tool=login") || !strings.Contains(w.aside.String(), "reading pages") {
		t.Error("the log, or the progress of a crawl, was not seen")
	}
	w.files(home, "vault", "trace.jsonl", "evidence", "memory.db")
}

func (w *watcher) typeAndView(url string) {
	w.call("Nothing yet", "navigate", args{"url": url + "/page"})
	if w.green(w.call("", "screenshot", nil)) == 0 {
		w.Fatal("the echo's colour is not seen in a picture")
	}
	w.call("Task started", "task", args{"goal": "Save", "checks": []string{"title: Saved", "url: /saved"}})
	w.call("[secret]", "type", args{"target": "Key", "text": "{{secret:site}}"})
	w.call("FILLED", "fill_field", args{"target": "Password", "value": typedPassword})
	w.call("FILLED 2/2", "form_fill", args{"values": args{"Card number": card, "Note": "plain"}})
	for name, arguments := range map[string]args{"screenshot": {"format": "png"}, "look": nil} {
		if count := w.green(w.call("", name, arguments)); count > 0 {
			w.Errorf("%s shows %d pixels of the echo", name, count)
		}
	}
	w.call("[secret]", "form_inspect", args{"form": "2"})
	handle := regexp.MustCompile(`recover (r\d+)`).FindStringSubmatch(w.call("[secret]", "snapshot", nil).Text)
	if handle == nil {
		w.Fatal("the snapshot names no handle")
	}
	w.call("[secret]", "recover", args{"handle": handle[1]})
	w.call("[secret]", "find", nil)
	w.call("[secret]", "find", args{"pattern": "css=#far *"})
	w.call("[secret]", "read", args{"whole": true})
	w.call("[secret]", "tabs", nil)
	w.call("[secret]", "page_tools", args{"name": "tell"})
	w.call("secret", "pdf", nil)
	w.call("Asia/Tokyo", "emulate", args{"timezone": "Asia/Tokyo"})
	w.call("default", "identity", nil)
	w.call("[secret]", "tool", args{"name": "snapshot", "args": args{"interactive": true}})
	w.call("[secret]", "run", args{"script": "print(snapshot().text)"})
}

func (w *watcher) act() {
	w.call("[secret]", "click", args{"target": "Shout", "expect": []string{"no console errors", "GET /missing 200"}})
	log := w.call("[secret]", "diagnostics", args{"all": true})
	for _, request := range regexp.MustCompile(`#(\d+) POST`).FindAllStringSubmatch(log.Text, -1) {
		number, _ := strconv.Atoi(request[1])
		w.call("[secret]", "diagnostics", args{"request": number})
	}
	w.call("", "dialog", args{"accept": true, "text": "yes"})
	w.call("[secret]", "click", args{"target": "Ask"})
	w.call("[secret]", "click", args{"target": "css=#far button"}) // several match, and are listed
	w.call("[secret]", "hover", args{"target": "css=#seen a"})
	w.call("Pressed", "press", args{"key": "Tab", "target": "css=#ask"})
	w.call("BLOCKED", "drag", args{"from": "Handle", "to": "Target"})
	w.call("BLOCKED", "eval", args{"expression": "[...document.forms[0].k.value].join()"})
	w.call("", "scroll", args{"direction": "bottom"})
	w.call("", "viewport", args{"width": 900, "height": 700})
	w.call("so already", "wait_for", args{"text": "Answer: yes"})
	// A sound call would open a window. It reports through the code of wait_for.
	w.call("ERROR bad_argument", "wait_for_human", args{"seconds": typedPassword})
	w.call("", "context", args{"key": "note", "value": typedPassword})
	w.call("[secret]", "context", nil)
	w.call("[secret]", "task", args{"action": "finish"})
	w.call("is not valid", "form_submit", args{"form": "Save"})
	w.call("[secret]", "back", nil)
}

func (w *watcher) research(url string) {
	w.call("[secret]", "read", args{"url": url})
	w.call("VERIFIED", "cite", args{"url": url, "quote": "This sentence holds nothing of note."})
	w.call("[secret]", "cite", args{"url": url, "quote": "The server was told nothing and keeps it."})
	w.call("[secret]", "read", args{"url": "*", "query": "server"})
	// Parts that are shorter than a secret must not add up to one.
	var joined strings.Builder
	for offset := 0; joined.Len() < 120; {
		var part struct {
			Content string
			Next    int `json:"next_offset"`
		}
		if err := json.Unmarshal(w.call("READ", "read", args{"url": url, "offset": offset, "max_chars": 5}).Result, &part); err != nil || part.Next == 0 {
			break
		}
		joined.WriteString(part.Content)
		offset = part.Next
	}
	w.search("paging", []byte(joined.String()))
	w.call("[secret]", "search", args{"query": "anything"})
	w.call("[secret]", "open_many", args{"urls": []string{url + "?v=" + card, url + "?other"}, "query": "server"})
	w.call("[secret]", "crawl", args{"url": url, "max_pages": 3})
	w.call("[secret]", "links", args{"url": url})
	w.call("[secret]", "extract", args{"url": url})
	w.call("EVIDENCE", "evidence", args{"export": true})
}

func (w *watcher) remember() {
	w.call("", "memory_remember", args{"key": "city", "value": "Leith"})
	w.call("", "memory_remember", args{"key": "note", "value": typedPassword})
	w.call("Leith", "memory_list", nil)
	for _, kind := range []string{"sources", "playbooks", "episodes"} {
		w.call("", "memory_list", args{"kind": kind})
	}
	w.call("[secret]", "memory_recall", args{"query": "somebody typed"})
	w.call("", "memory_forget", args{"key": "city"})
}

// leaveFiles uses the tools of a tester, and searches all that they write to the folder.
func (w *watcher) leaveFiles(url, folder string) {
	w.call("X-Key", "headers", args{"origin": url, "set": []string{"X-Key: {{secret:site}}"}})
	w.call("Authorization", "headers", args{"basic": "site"})
	w.call("/rates", "mock", args{"url": "/rates?v=" + card, "body": typedPassword})
	w.call("/rates", "mock", nil)
	w.call("page.md", "read", args{"url": url + "/echo", "file": "page.md"})
	w.call("rows.csv", "extract", args{"url": url + "/echo", "file": "rows.csv"})
	w.call("flow.star", "record", args{"file": "flow.star"})
	w.call("flow.spec.mjs", "record", args{"file": "flow.spec.mjs"})
	entries, err := os.ReadDir(folder)
	if err != nil || len(entries) != 4 {
		w.Fatalf("want those four files and no PDF, got %v, %v", entries, err)
	}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			w.Fatal(err)
		}
		w.search(entry.Name(), data)
	}
}

// files searches everything under home, which must be its owner's alone and hold the wanted names.
func (w *watcher) files(home string, wanted ...string) {
	err := filepath.WalkDir(home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			w.Errorf("%s has the mode %v", path, info.Mode())
		}
		wanted = slices.DeleteFunc(wanted, func(name string) bool { return name == entry.Name() })
		if w.search("a file's name", []byte(path)); entry.IsDir() {
			return nil
		}
		data, err := os.ReadFile(path)
		if err == nil && strings.HasSuffix(path, ".gz") {
			data, err = gunzip(data)
		}
		w.search(path, data)
		return err
	})
	if err != nil || len(wanted) > 0 {
		w.Errorf("%v were not written: %v", wanted, err)
	}
}

func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
