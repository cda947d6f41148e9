package testertest

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestFiles(t *testing.T) {
	dir := t.TempDir()
	content := func(name string) string {
		t.Helper()
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	s, server := tooltest.Visit(t, routes{
		"/": `<h1>Stock of widgets</h1><table><tr><th>Name<th>Change<tr><td>=SUM(A1)<td>-5<tr><td>a;@b<td>-1+2` +
			strings.Repeat("<tr><td>Größe, large<td>+3.5%", 60) + `</table>`,
		"/card": `<label>Card number <input autocomplete="cc-number" value="4242424242424242"></label>`,
		"/invoice": `<button onclick="fetch('/file').then(r => r.blob()).then(b => window.open(window.URL.createObjectURL(b)))">Show</button>
			<button onclick="fetch('/file').then(r => r.blob()).then(b => { const u = window.URL.createObjectURL(b); window.open(u); window.URL.revokeObjectURL(u) })">Once</button>
			<button onclick="fetch('/file').then(r => r.blob()).then(b => location = window.URL.createObjectURL(b) + '#page=1')">Here</button>`,
		"/file": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/pdf")
			http.ServeFile(w, r, filepath.Join(dir, "page.pdf"))
		},
	}, func(c *mcpserver.Config) { c.OutputDir = dir })

	s.Want("It has 62 rows", "extract", args{"file": "rows.csv"})
	if got, want := content("rows.csv"), "\uFEFFName,Change\n'=SUM(A1),-5\na;'@b,'-1+2\n\"Größe, large\",+3.5%\n"; !strings.HasPrefix(got, want) {
		t.Errorf("the CSV begins %.90q, want %q", got, want)
	}
	s.Want("exists", "extract", args{"file": "rows.csv"})
	s.Want(".csv or .json", "extract", args{"file": "rows.xlsx"})
	s.Want("It has 62 rows", "extract", args{"file": "rows.json"})
	var rows []map[string]string
	if err := json.Unmarshal([]byte(content("rows.json")), &rows); err != nil || len(rows) != 62 || rows[0]["Name"] != "=SUM(A1)" {
		t.Errorf("the JSON has %v: %v", rows, err)
	}

	wantNot(t, s.Want("Wrote", "read", args{"file": "page.md"}), "Größe")
	if got := strings.Count(content("page.md"), "Größe"); got != 60 {
		t.Errorf("the Markdown has %d of 60 rows", got)
	}
	s.Want("BLOCKED", "read", args{"file": "../page.md"})

	if reply := s.Want("Wrote", "screenshot", args{"file": "a/shot.png"}); len(reply.Images) > 0 || !strings.HasPrefix(content("a/shot.png"), "\x89PNG") {
		t.Error("the picture was sent, or is no PNG")
	}

	s.Want("Wrote", "pdf", args{})
	s.Call("navigate", args{"url": server.URL + "/card"})
	s.Want("BLOCKED", "pdf", args{"file": "card.pdf"})

	s.Call("navigate", args{"url": server.URL + "/invoice"})
	s.Want("New tab t2", "click", args{"target": "Show"})
	s.Want("Stock of widgets", "read", args{"tab": "t2"})
	s.Want("New tab t3", "click", args{"target": "Once"})
	s.Want("Stock of widgets", "read", args{"tab": "t3"})
	s.Want("revoked", "read", args{"tab": "t1", "url": "blob:" + server.URL + "/never-made"})
	s.Call("click", args{"tab": "t1", "target": "Here"})
	s.Want("Stock of widgets", "read", args{"tab": "t1"})
}
