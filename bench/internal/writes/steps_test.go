//go:build apps

package writes

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// step is a call by the agent, or something that befalls the app meanwhile.
type step func(*agent)

type steps = []step

// call goes ahead when it is asked to confirm, as the user wants each of these writes.
func (a *agent) call(tool string, args client.Args) client.Reply {
	a.t.Helper()
	reply, err := a.session.Call(a.t.Context(), tool, args)
	shown, _ := json.Marshal(args)
	a.t.Logf("> %s %s\n%s", tool, shown, reply.Text)
	a.must(err)
	if reply.Says("NEEDS CONFIRMATION") && args["confirm"] == nil {
		args = maps.Clone(args)
		args["confirm"] = true
		return a.call(tool, args)
	}
	a.replies = append(a.replies, reply)
	return reply
}

func (a *agent) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func call(tool string, args client.Args) step { return func(a *agent) { a.call(tool, args) } }

func open(path string) step {
	return func(a *agent) { a.call("navigate", client.Args{"url": a.app.URL + path}) }
}

func click(target string) step { return call("click", client.Args{"target": target}) }

func doubleClick(target string) step { return call("click", client.Args{"target": target, "count": 2}) }

func press(key string) step { return call("press", client.Args{"key": key}) }

func await(text string) step { return call("wait_for", client.Args{"text": text, "seconds": 40}) }

// agree answers the next confirm() with yes.
var agree = call("dialog", client.Args{"accept": true})

// choose clicks something that opens a file chooser.
func choose(target, file string) step {
	return call("click", client.Args{"target": target, "files": []string{file}})
}

// enter types into a field and presses Enter.
func enter(target, text string) step {
	return call("type", client.Args{"target": target, "text": text, "submit": true})
}

// fill takes labels and values in turn.
func fill(pairs ...string) step {
	return call("form_fill", client.Args{"fields": client.Fields(pairs...)})
}

// submit fills, and leaves the choice of button to Readback.
func submit(pairs ...string) step {
	return call("form_fill", client.Args{"fields": client.Fields(pairs...), "submit": true})
}

// submitBy submits what was filled.
func submitBy(button string) step { return call("form_submit", client.Args{"button": button}) }

// together makes one step of several, so that any of their replies can hold the verdict.
func together(parts ...step) step {
	return func(a *agent) {
		for _, part := range parts {
			if part(a); stuck(a.replies) {
				return
			}
		}
	}
}

// while takes a step between a change to the app and its undoing.
func while(change, during, undo step) step {
	return func(a *agent) {
		change(a)
		defer undo(a)
		during(a)
	}
}

// later waits until the app has answered a write that holds the text, and makes one more call.
func later(text string) step {
	return func(a *agent) {
		testkit.Eventually(a.t, "the page to send "+text, func() bool {
			return slices.ContainsFunc(a.written(), func(e apps.Exchange) bool { return e.Status != 0 && strings.Contains(e.Sent, text) })
		})
		a.call("wait_for", client.Args{"seconds": 1})
	}
}

func serverDown(a *agent) { a.app.Down() }

// signedOut marks a step that ends the session, so that the next write signs in first.
func signedOut(end step) step {
	return func(a *agent) {
		a.signedIn = false
		end(a)
	}
}

// The steps by which someone else changes the app.

func otherSQL(statements string) step { return func(a *agent) { sql(statements)(a) } }

func otherShell(script string) step { return func(a *agent) { shell(script)(a) } }

func otherAPI(method, path, body string) step {
	return func(a *agent) {
		_, err := a.app.API(a.t.Context(), method, path, body)
		a.must(err)
	}
}

// probe asks the app's own record whether it has a write.
type probe func(*agent) bool

// sql holds if the query has a row.
func sql(query string) probe {
	return func(a *agent) bool {
		rows, err := a.app.SQL(a.t.Context(), query)
		a.must(err)
		return rows != ""
	}
}

// shell holds if the script prints something.
func shell(script string) probe {
	return func(a *agent) bool {
		output, err := a.app.Shell(a.t.Context(), script)
		a.must(err)
		return output != ""
	}
}

// api holds if the answer to a GET has the text.
func api(path, text string) probe {
	return func(a *agent) bool {
		answer, err := a.app.API(a.t.Context(), http.MethodGet, path, "")
		a.must(err)
		return strings.Contains(answer, text)
	}
}

// inFile holds if one of the app's files has the text.
func inFile(file, text string) probe {
	return shell(`grep -rsF -- '` + text + `' ` + file + ` || true`)
}

func hasFile(path string) probe { return shell(`ls -d ` + path + ` 2>/dev/null || true`) }

func not(p probe) probe { return func(a *agent) bool { return !p(a) } }

// uploads makes the files that writes can upload.
func uploads(t *testing.T) string {
	files := map[string][]byte{"minutes.txt": []byte("Minutes of the spring meeting.\n"), "fake.png": []byte("This is no picture.\n"), "tool.exe": []byte("MZ")}
	for i, name := range []string{"leaf.png", "bark.png", "root.png"} {
		var picture bytes.Buffer
		if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64+i, 64))); err != nil {
			t.Fatal(err)
		}
		files[name] = picture.Bytes()
	}
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
