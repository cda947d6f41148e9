package memorytools_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

type args = tooltest.Args

// at starts a run of the program with its state in home.
func at(t *testing.T, home string, settings mcpserver.MemoryConfig) *tooltest.Session {
	return tooltest.New(t, func(c *mcpserver.Config) { c.Home, c.Memory = home, settings })
}

func remember(s *tooltest.Session, facts map[string]string) {
	for key, value := range facts {
		s.Want("Remembered", "memory_remember", args{"key": key, "value": value})
	}
}

func input(label, name, more string) string {
	return fmt.Sprintf(`<p><label>%s <input name=%q %s></label></p>`, label, name, more)
}

func section(legend string, fields ...string) string {
	return "<fieldset><legend>" + legend + "</legend>" + strings.Join(fields, "") + "</fieldset>"
}

// site serves a form with the fields that fieldsAt gives for a path. It
// refuses a code that starts with "OLD", and a path that ends in 1 leads to 2.
func site(t *testing.T, fieldsAt func(path string) string) *fixtures.Server {
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		path, fields := r.URL.Path, ""
		switch code := r.PostFormValue("code"); {
		case r.Method != http.MethodPost:
			fields = fieldsAt(path)
		case strings.HasPrefix(code, "OLD"):
			w.WriteHeader(http.StatusUnprocessableEntity)
			fields = input("Member number", "code", `aria-invalid=true aria-describedby=why`) + `<p id=why role=alert>` + code + ` is not valid: it has expired.</p>`
		case strings.HasSuffix(path, "1"):
			http.Redirect(w, r, strings.TrimSuffix(path, "1")+"2", http.StatusSeeOther)
			return
		default:
			fmt.Fprint(w, `<title>Done</title><h1>Thank you, your details were saved.</h1>`)
			return
		}
		button := map[bool]string{true: "Next", false: "Save"}[strings.HasSuffix(path, "1")]
		fmt.Fprintf(w, `<title>Form</title><form method=post action=%q>%s<button>%s</button></form>`, path, fields, button)
	}))
}

func lastPost(t *testing.T, server *fixtures.Server) url.Values {
	t.Helper()
	writes := server.Writes()
	if len(writes) == 0 {
		t.Fatal("nothing was posted")
	}
	return writes[len(writes)-1].Form
}

func lacks(t *testing.T, reply mcpserver.Reply, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(reply.Text+string(reply.Result), text) {
			t.Errorf("the reply has %q:\n%s", text, reply.Text)
		}
	}
}

func noFileHolds(t *testing.T, dir string, texts ...string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for _, text := range texts {
			if strings.Contains(string(data), text) {
				t.Errorf("%s holds %q", path, text)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
