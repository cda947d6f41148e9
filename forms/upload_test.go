package forms_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

const uploadScript = `<p id=out></p><script>
	const up = (file, to = "/store") => { const data = new FormData(); data.append("f", file); return fetch(to, {method: "POST", body: data}) };
	const pick = () => Object.assign(document.createElement("input"), {type: "file", onchange() { up(this.files[0]) }}).click();
	const renew = (input, to) => { up(input.files[0], to).then(r => { if (!r.ok) out.innerHTML = "<span class=error>Too large</span>" }); input.outerHTML += "" }</script>`

func TestWaysOfUploading(t *testing.T) {
	t.Parallel()
	const zone = `ondragover="return false" ondrop="up(event.dataTransfer.files[0]); return false"`
	cases := []struct {
		name, html, key, verdict, says string
		stored                         bool
	}{
		{"a drop zone", `<div ` + zone + `>Drop your report here</div>`, "Drop your report here", "FILLED", "", true},
		{"a drop zone under a caption", `<h3>Evidence</h3><div style="height:60px" ` + zone + `></div>`, "Evidence", "FILLED", "", true},
		{"a link that opens a chooser", `<a href=# onclick="pick(); return false">Liite</a>`, "Liite", "FILLED", "", true},
		{"a box that opens a chooser", `<div style="cursor:pointer" onclick="pick()">Portrait</div>`, "Portrait", "FILLED", "", true},
		{"an input over a button", `<div style="position:relative;width:99px"><form><button>Pick one</button><input type=file onchange="renew(this)" style="position:absolute;inset:0;width:99px;opacity:0"></form></div>`,
			"Pick one", "FILLED", "", true},
		{"the answer objects", `<label>Report <input type=file onchange="renew(this, '/object')"></label>`, "Report", "MISMATCH", "Not a picture", false},
		{"an input that is replaced", `<label>Report <input type=file onchange="renew(this)"></label>`, "Report", "FILLED", "", true},
		{"it is replaced and refused", `<label>Report <input type=file onchange="renew(this, '/fail')"></label>`, "Report", "MISMATCH", "Too large", false},
		{"it keeps a file whose upload failed", `<label>Report <input type=file onchange="up(files[0], '/fail')"></label>`, "Report", "MISMATCH", "status 500", false},
		{"a file that is the whole body", `<label>Report <input type=file onchange="fetch('/fail', {method: 'PUT', body: files[0]})"></label>`, "Report", "MISMATCH", "status 500", false},
		{"a zone that ignores the drop", `<div ondragover="return false">Drop here</div>`, "Drop here", "MISMATCH", "neither", false},
		{"a link that leaves is not clicked", `<label>Name <input></label><a href=/away>Upload</a>`, "Upload", "UNMATCHED", "", false},
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "report.txt"), []byte("tides"), 0o600); err != nil {
		t.Fatal(err)
	}
	var lock sync.Mutex
	var stored []string
	pages := map[string]string{"/": `<input type=file aria-label=Report>`}
	for i, c := range cases {
		pages[fmt.Sprint("/", i)] = c.html + uploadScript
	}
	mux := http.NewServeMux()
	mux.Handle("/", testkit.Pages(pages))
	mux.HandleFunc("/fail", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	mux.HandleFunc("/object", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"success": false, "error_message": "Not a picture"}`)
	})
	mux.HandleFunc("/store", func(_ http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("f"); err == nil {
			content, _ := io.ReadAll(file)
			lock.Lock()
			defer lock.Unlock()
			stored = append(stored, string(content))
		}
	})
	server := testkit.Serve(t, mux)
	tab := browsertest.Tab(t, server.URL)

	t.Run("a file that Chrome cannot read", func(t *testing.T) {
		input, err := tab.Resolve(t.Context(), "Report")
		if err == nil {
			err = input.SetFiles(t.Context(), []string{filepath.Join(dir, "unseen.txt")})
		}
		if refusal, ok := errors.AsType[*browser.NotActionableError](err); !ok || !strings.Contains(refusal.Reason, "cannot read") {
			t.Errorf("got %v, want a refusal", err)
		}
	})
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if _, err := tab.Navigate(t.Context(), fmt.Sprint(server.URL, "/", i)); err != nil {
				t.Fatal(err)
			}
			report := mustFill(t, tab, c.key+"=report.txt", c.verdict, forms.FillOptions{UploadDirs: []string{dir}})
			if !strings.Contains(explain(report), c.says) {
				t.Errorf("it does not say %q:%s", c.says, explain(report))
			}
			lock.Lock()
			defer lock.Unlock()
			if slices.Equal(stored, []string{"tides"}) != c.stored {
				t.Errorf("the server stored %q", stored)
			}
			stored = nil
		})
	}
}
