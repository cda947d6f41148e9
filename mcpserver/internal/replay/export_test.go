//go:build interop

package replay_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// orderPage has a combobox to type in, one that only opens, and native controls. Both comboboxes draw their options late.
const orderPage = `<title>Order</title><form id="f">
<label for="city">City *</label><input id="city" role="combobox" aria-autocomplete="list" aria-controls="cities" aria-expanded="false" value="Lima"><ul id="cities" role="listbox" aria-label="City" hidden></ul>
<span id="l">Size</span><div id="size" role="combobox" tabindex="0" aria-labelledby="l" aria-controls="sizes" aria-expanded="false">Pick one</div><ul id="sizes" role="listbox" hidden></ul>
<label>Plan <select name="plan"><option value="f">Free<option value="t">Team (5+)</select></label>
<fieldset><legend>Gift wrap</legend><label><input type="radio" name="wrap" value="y"> Yes</label><label><input type="radio" name="wrap" value="n"> No</label></fieldset>
<fieldset><legend>Express</legend><label><input type="radio" name="fast" value="y"> Yes</label><label><input type="radio" name="fast" value="n"> No</label></fieldset>
<fieldset><legend>Extras</legend><label><input type="checkbox" name="extra" value="c" checked> Card</label><label><input type="checkbox" name="extra" value="r"> Ribbon</label></fieldset>
<label><input type="checkbox" name="terms"> I agree</label><label>Remark <input name="remark"></label><button>Send</button></form>
<p id="draft">Draft</p><p id="out" role="status"></p><button id="undo" hidden>Undo</button><script>
const chosen = {};
function combobox(box, list, all) {
  const show = (open) => { list.hidden = !open; box.ariaExpanded = open };
  box.onclick = box.oninput = (e) => setTimeout(() => { show(true);
    list.innerHTML = all.filter((text) => e.type === "click" || text.startsWith(box.value)).map((text) => '<li role="option">' + text).join("") }, 50);
  list.onclick = (e) => { chosen[box.id] = box["value" in box ? "value" : "textContent"] = e.target.textContent; show(false) };
}
combobox(city, cities, ["Lima", "Oslo", "Oslo East"]); combobox(size, sizes, ["Small", "Large"]);
f.onsubmit = async (e) => { e.preventDefault();
  const answer = await (await fetch("/save", {method: "POST", body: new URLSearchParams([...new FormData(f), ...Object.entries(chosen)])})).json();
  if (!answer.ok) return;
  out.textContent = "Order saved."; document.title = "Thanks"; location.hash = "done"; draft.remove(); undo.hidden = false; f.querySelector("button").disabled = true;
  localStorage.last = f.remark.value };
if (localStorage.last) out.textContent = "Last: " + localStorage.last;
</script>`

const ratesPage = `<button onclick="ask('GET')">Load</button><button onclick="ask('POST')">Store</button><p id="out"></p><script>let count = 0;
const ask = (method) => fetch("/api/rates?v=1", {method}).then(async (r) => r.status + " " + await r.text(), () => navigator.onLine ? "dropped" : "offline")
  .then((text) => out.textContent = ++count + ": " + text)</script>`

func shop(t *testing.T, refuses *atomic.Bool) *fixtures.Server {
	return tooltest.Serve(t, tooltest.Routes{
		"/order": orderPage, "/rates": ratesPage,
		"/save":      func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"ok":%t}`, !refuses.Load()) },
		"/api/rates": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "real") },
	})
}

// TestInteropPlaywrightExport runs exports under the real Playwright. The server must get what it got from the session.
func TestInteropPlaywrightExport(t *testing.T) {
	dir, uploads, refuses := t.TempDir(), t.TempDir(), new(atomic.Bool)
	command := testkit.Playwright(t, dir)
	playwright := func(files ...string) (string, error) {
		run := exec.CommandContext(t.Context(), command[0], slices.Concat(command[1:], files)...)
		run.Dir, run.Env = dir, append(os.Environ(), "TEST_KENNEL_USERNAME=ada", "TEST_KENNEL_PASSWORD="+canary, "READBACK_UPLOAD_DIR="+uploads)
		output, err := run.CombinedOutput()
		return string(output), err
	}
	write := func(name, content string) {
		if t.Log(content); os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	export := func(name string, flow func(*tooltest.Session), changes ...func(*mcpserver.Config)) {
		s := tooltest.New(t, changes...)
		flow(s)
		write(name+".spec.mjs", recorded(t, s, args{"format": "playwright"}))
	}
	site, users := shop(t, refuses), newDesk(t)
	export("1-order", func(s *tooltest.Session) { order(s, site) })
	export("2-mocks", func(s *tooltest.Session) { mocks(s, site) })
	export("3-users", users.twoUsers)
	pets := kennel(t)
	export("5-pets", func(s *tooltest.Session) { keepPets(t, s) }, keeper(t, pets, uploads))
	kept := written(pets)
	write("4-state.spec.mjs", fmt.Sprintf(`import { test } from "@playwright/test";
test("state", async ({ page }) => { await page.goto("%s/enter?name=cy"); await page.context().storageState({ path: "state.json", indexedDB: true }) });`, users.URL))

	want, notes := written(site), []string{"who=bea at bea: late ()", "who=admin at admin: sorry ()"}
	users.wantNotes(t, notes...)
	if output, err := playwright(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if got := written(site)[len(want):]; len(want) != 2 || !slices.Equal(got, want) {
		t.Errorf("the server got %q from Playwright, and %q from the session", got, want)
	}
	users.wantNotes(t, notes...)
	if got := written(pets)[len(kept):]; !slices.Equal(got, kept) {
		t.Errorf("the kennel got %q from Playwright, and %q from the session", got, kept)
	}

	refuses.Store(true)
	if output, err := playwright("1-order"); err == nil || !strings.Contains(output, "toContainText(expected) failed") {
		t.Errorf("a refusal with the same status must fail at the check:\n%s", output)
	}

	s := tooltest.New(t, func(c *mcpserver.Config) { c.UploadDirs = []string{dir} })
	s.Want("Imported cookies: 1; localStorage items: 1", "identity", args{"import": "state.json"})
	s.Call("navigate", args{"url": users.URL})
	s.Want("sepia", "eval", args{"expression": "localStorage.theme"})
	s.Want("ACCEPTED", "form_fill", args{"url": users.URL + "/desk?of=cy", "values": args{"Note": "hello"}, "submit": true})
	users.wantNotes(t, "who=cy at cy: hello ()")
}

func order(s *tooltest.Session, site *fixtures.Server) {
	values := `{"City": "Oslo", "Size": "Large", "Plan": "Team (5+)", "Gift wrap": "No", "Express": "Yes", "Extras": ["Ribbon"], "I agree": "yes", "Remark": "It's \"late\""}`
	s.Want("EXPECTED 14/14", "form_fill", args{"url": site.URL + "/order", "values": json.RawMessage(values), "submit": true, "expect": []string{
		"Order saved", "no text: Draft", "url: #done", "title: thanks", "visible: Undo", "hidden: css=#draft", "disabled: Send", "checked: I agree", "unchecked: Card",
		"value: City = Oslo", "value: Plan = Team (5+)", "POST /save 2xx", "no console errors", "after reload: Last: It's",
	}})
}

func mocks(s *tooltest.Session, site *fixtures.Server) {
	count := 0
	press := func(button, shown string) {
		count++
		s.Want("EXPECTED 1/1", "click", args{"target": button, "expect": []string{fmt.Sprintf("%d: %s", count, shown)}})
	}
	s.Call("mock", args{"url": "/api/*", "body": args{"eur": 1.1}, "method": "get"})
	s.Call("navigate", args{"url": site.URL + "/rates"})
	press("Load", `200 {"eur":1.1}`)
	press("Store", "200 real")
	s.Call("mock", args{"url": site.URL + "/api/rates", "status": 503, "body": "busy", "times": 1})
	press("Store", "503 busy")
	press("Load", `200 {"eur":1.1}`)
	s.Call("mock", args{"url": "*/rates?v=1", "fail": true})
	press("Load", "dropped")
	s.Call("mock", args{"url": "*/rates?v=1", "clear": true})
	press("Load", `200 {"eur":1.1}`)
	s.Call("mock", args{"offline": true})
	press("Load", "offline")
	s.Call("mock", args{"clear": true})
	s.Call("mock", args{"url": "/api/rates", "delay": 0.2})
	press("Load", "200 real")
}
