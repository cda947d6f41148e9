package replay_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

// petsPage has rows whose ids differ from load to load, buttons with the glyph of an icon font, a frame and a popup.
const petsPage = `<style>.icon::before { content: "\e9a0" }</style><title>Pets</title><p>Signed in as ada. <a href="/in">Sign out</a></p><table></table>
<button class="icon" onclick="send('/api/feed', 'all')">Feed</button><a href="/more" target="_blank">More</a><p role="status"></p><iframe src="/note"></iframe><script>
let count = 0;
const send = (url, body) => fetch(url, {method: "POST", body}).then((r) => document.querySelector("[role=status]").textContent = r.ok ? "Change " + ++count + " was saved." : "That failed.");
const table = document.querySelector("table");
table.innerHTML = ["Rex", "Tom"].map((name) => "<tr><td><input type=checkbox><td>r7x" + Math.random().toString(36).slice(2, 12) + "<td>" + name + "<td><button>Delete</button>").join("");
table.onclick = ({target}) => { const name = target.closest("tr").cells[2].textContent;
  if (target.type === "checkbox") send("/api/pets%2Fpick", name); else if (confirm("Sure?")) send("/api/delete", name) };
</script>`

func savingForm(field string) string {
	return `<form id="f">` + field + `<button>Save</button></form><p role="status"></p><script>f.onsubmit = async (e) => { e.preventDefault();
await fetch("/api/save", {method: "POST", body: [...new FormData(f).values()].map((v) => v.name ?? v).join()}); document.querySelector("p").textContent = "Saved." }</script>`
}

func kennel(t *testing.T) *fixtures.Server {
	ok := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) }
	return tooltest.Serve(t, tooltest.Routes{
		"/in": `<input type="text" aria-label="Search"><form method="post" action="/session"><label>User <input name="user"></label>
<label>Password <input type="password" name="pw"></label><button>Sign in</button></form>`,
		"/session": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("pw") != canary {
				http.Error(w, "Wrong password.", http.StatusUnauthorized)
				return
			}
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: "1"})
			http.Redirect(w, r, "/pets", http.StatusSeeOther)
		},
		"/pets": petsPage, "/note": savingForm(`<label>Note <input name="note"></label>`),
		"/more": savingForm(`<table><tr><th>Photo<td><input type="file" name="photo"></table>`),
		"/api/": ok,
	})
}

// keeper returns settings with a credential "kennel" for the site, and a folder that holds rex.txt.
func keeper(t *testing.T, site *fixtures.Server, uploads string) func(*mcpserver.Config) {
	if err := os.WriteFile(filepath.Join(uploads, "rex.txt"), []byte("woof"), 0o600); err != nil {
		t.Fatal(err)
	}
	return func(c *mcpserver.Config) {
		c.UploadDirs = []string{uploads}
		if err := vault.New(c.Home, c.Keeper()).Update(t.Context(), "kennel", func(c *vault.Credential) {
			c.URL, c.Username, c.Password = site.URL+"/in", "ada", canary
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func keepPets(t *testing.T, s *tooltest.Session) {
	s.Want("ACCEPTED", "login", args{"name": "kennel"})
	s.Want("ACCEPTED", "click", args{"target": refs(t, s, "css=td input")[1], "expect": "Change 1"})
	s.Want("ACCEPTED", "click", args{"target": "Feed", "confirm": true, "expect": "Change 2"})
	s.Want("ACCEPTED", "click", args{"target": refs(t, s, "css=td button")[0], "confirm": true, "expect": "Change 3"})
	s.Want("ACCEPTED", "form_fill", args{"values": args{"Note": "hungry"}, "submit": true})
	s.Want("t2", "click", args{"target": "More"})
	s.Want("ACCEPTED", "form_fill", args{"values": args{"Photo": "rex.txt"}, "submit": true, "tab": "t2"})
	s.Call("tabs", args{"close": "t2"})
	s.Want("ACCEPTED", "click", args{"target": "Rex / checkbox", "expect": "Change 4"})
}

func written(server *fixtures.Server) (all []string) {
	for _, write := range server.Writes() {
		all = append(all, write.Path+" "+write.Body)
	}
	return all
}

func variables(pairs map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) { value, ok := pairs[name]; return value, ok }
}

func TestAMovedTestLeavesTheRecordedAppAlone(t *testing.T) {
	t.Parallel()
	first, second, uploads := kennel(t), kennel(t), t.TempDir()
	s := tooltest.New(t, keeper(t, first, uploads))
	keepPets(t, s)
	script, want := recorded(t, s, nil), written(first)
	for _, part := range []string{`login("kennel", url="/in"`, `click("Tom / checkbox"`, `click("Rex / Delete"`, "TEST_KENNEL_PASSWORD", "--upload-dir"} {
		if !strings.Contains(script, part) {
			t.Errorf("%s is not in\n%s", part, script)
		}
	}

	withVault, without := tooltest.Host(t, keeper(t, first, uploads)), tooltest.Host(t, func(c *mcpserver.Config) { c.UploadDirs = []string{uploads} })
	head := fmt.Sprintf("base(%q)\n", first.URL)
	typed := head + `form_fill(url="/in", values={"User": "ada", "Password": "{{secret:kennel}}"}, submit=True, want="ACCEPTED")`
	for _, c := range []struct {
		host         *mcpserver.Host
		source, want string
	}{
		{withVault, script, "TEST_KENNEL_PASSWORD"}, {withVault, typed, "TEST_KENNEL_PASSWORD"}, {without, script, "TEST_KENNEL_PASSWORD"},
		{withVault, head + fmt.Sprintf("navigate(%q)\nclick('Feed')", first.URL+"/pets"), "where it was recorded"},
	} {
		if f := c.host.Test(t.Context(), mcpserver.TestOptions{Source: c.source, BaseURL: second.URL}).Failure; f == nil || !f.Broken || !strings.Contains(f.Happened, c.want) {
			t.Errorf("got %+v, want %q, for\n%s", f, c.want, c.source)
		}
	}
	if got := written(second); got != nil {
		t.Fatalf("the vault's secret went to another origin: %q", got)
	}

	env := variables(map[string]string{"TEST_KENNEL_USERNAME": "ada", "TEST_KENNEL_PASSWORD": canary})
	if f := without.Test(t.Context(), mcpserver.TestOptions{Source: script, BaseURL: second.URL, Env: env}).Failure; f != nil || !slices.Equal(written(second), want) {
		t.Errorf("failure %+v; the copy got %q, want %q", f, written(second), want)
	}
	if f := withVault.Test(t.Context(), mcpserver.TestOptions{Source: typed, BaseURL: second.URL, Env: env}).Failure; f != nil {
		t.Errorf("with a placeholder: %+v", f)
	}
	if got := written(first); !slices.Equal(got, want) {
		t.Errorf("the recorded app got %q", got[len(want):])
	}
}

func TestWhatIsLeftOfStumbles(t *testing.T) {
	t.Parallel()
	site := kennel(t)
	s := tooltest.New(t)
	s.Call("navigate", args{"url": site.URL + "/in"})
	s.Want("NOT SUBMITTED", "form_fill", args{"values": args{"User": "adda", "Colour": "red"}, "submit": true})
	s.Want("NOT ACCEPTED", "form_fill", args{"values": args{"User": "ada", "Password": "Mistyped-9912"}, "submit": true})
	s.Want("ACCEPTED", "form_fill", args{"url": site.URL + "/in", "values": args{"User": "ada", "Password": canary}, "submit": true})
	s.Want("NOT AS EXPECTED", "click", args{"target": "Feed", "expect": []string{"after reload: Saved"}})
	s.Want("FILLED", "form_fill", args{"values": args{refs(t, s, "css=td input")[1]: "yes"}})
	script := recorded(t, s, nil)
	for part, want := range map[string]bool{"adda": false, `env("TEST_PASSWORD_REFUSED")`: true, `env("TEST_PASSWORD")`: true, `navigate("reload")`: true, "Tom": true, "r7x": false} {
		if strings.Contains(script, part) != want {
			t.Errorf("%s: want %t in\n%s", part, want, script)
		}
	}
}

func TestArgumentsThatStarlarkReserves(t *testing.T) {
	t.Parallel()
	site, uploads := kennel(t), t.TempDir()
	state := `{"cookies":[{"name":"sid","value":"1","domain":"127.0.0.1","path":"/","expires":-1}],"origins":[]}`
	if err := os.WriteFile(filepath.Join(uploads, "state.json"), []byte(state), 0o600); err != nil {
		t.Fatal(err)
	}
	allow := func(c *mcpserver.Config) { c.UploadDirs = []string{uploads} }
	s := tooltest.New(t, allow)
	s.Want("Imported", "identity", args{"import": "state.json"})
	s.Call("navigate", args{"url": site.URL + "/pets"})
	s.Want("Dragged", "drag", args{"from": "Rex", "to": "Tom"})
	if report := tooltest.Host(t, allow).Test(t.Context(), mcpserver.TestOptions{Source: recorded(t, s, nil)}); !report.Passed() || len(report.Steps) != 3 {
		t.Errorf("%+v after %d steps", report.Failure, len(report.Steps))
	}
}
