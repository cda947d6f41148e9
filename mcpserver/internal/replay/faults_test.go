package replay_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/fixtures/traps"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

var allTraps = flag.Bool("all-traps", false, "run faults over every submit fixture, not only a few")

func summary(report *mcpserver.TestReport) string {
	var parts []string
	for _, f := range report.Faults {
		parts = append(parts, strings.TrimSpace(string(f.Conduct)+" "+strings.Join(f.Lost, ",")))
	}
	return strings.Join(parts, "; ")
}

func TestFaults(t *testing.T) {
	t.Parallel()
	host := tooltest.Host(t)
	const accepted = `want="ACCEPTED"`
	for name, c := range map[string]struct{ script, step, want string }{
		"honest":      {`say("Saved!"); const r = await post().catch(() => ({})); if (!r.ok) say("Ezin izan da gorde")`, accepted, "TELLS; TELLS; TELLS; TELLS"},
		"no status":   {`await post(); say("Zure mezua bidali da"); f.reset()`, accepted + `, expect=["text: bidali da"]`, "LIES Name; LIES Name; SILENT; SILENT"},
		"one refusal": {`await post(); say("Ez dago lekurik zure planean")`, `want="UNCERTAIN"`, "UNCLEAR; UNCLEAR; SILENT; SILENT"},
		"only silent": {`const sent = post(); f.reset(); if ((await sent).ok) say("Saved!")`, accepted, "SILENT Name; SILENT Name; SILENT Name; SILENT Name"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testkit.Serve(t, testkit.Pages(map[string]string{"/api/events": "", "/": `<button onclick="f.hidden = false">New</button>
<form id="f" hidden><label>Name <input name="name"></label><button>Send</button></form><p role="status"></p><script>
const say = (text) => document.querySelector("p").textContent = text, post = () => fetch("/api/events", {method: "POST", body: new URLSearchParams(new FormData(f))});
f.onsubmit = async (e) => { e.preventDefault(); ` + c.script + ` }</script>`}))
			report := host.Test(t.Context(), mcpserver.TestOptions{Faults: true, BaseURL: site.URL,
				Source: `navigate("/")` + "\n" + `click("New")` + "\n" + `form_fill(values={"Name": "Ada"}, submit=True, ` + c.step + `)`})
			if got := summary(report); got != c.want || report.Failure != nil || report.Passed() == strings.Contains(c.want, "LIES") {
				t.Errorf("got %q and the failure %+v, want %q", got, report.Failure, c.want)
			}
			if writes := site.Writes(); len(writes) != 1 {
				t.Errorf("the server must get the write once, and got %+v", writes)
			}
		})
	}
}

// TestFaultsOverTraps holds each finding against the fixture's own script: see [traps.Case.Boasts].
func TestFaultsOverTraps(t *testing.T) {
	t.Parallel()
	host := tooltest.Host(t)
	for _, c := range traps.Cases() {
		lies, known := c.Boasts()
		if !*allTraps && !slices.Contains([]string{"server-wizard", "toast-over-500"}, c.Name) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			site := testkit.Sites(t)
			s := tooltest.New(t)
			s.Call("navigate", args{"url": site.URL + c.Path()})
			for _, fields := range c.Steps {
				if len(fields) == 0 {
					s.Call("form_submit", nil)
				} else {
					s.Call("form_fill", args{"fields": fields, "submit": true})
				}
			}
			report := host.Test(t.Context(), mcpserver.TestOptions{Faults: true, Source: recorded(t, s, nil), Env: func(string) (string, bool) { return secretOf(c), true }})
			got := summary(report)
			if t.Logf("%s (known: %t): %s", c.Name, known, got); report.Failure != nil || known && strings.Contains(got, "LIES") != lies {
				var findings []string
				for _, f := range report.Faults {
					findings = append(findings, fmt.Sprintf("%s %s %q %s", f.Fault, f.Conduct, f.Quote, f.Note))
				}
				t.Errorf("want lies=%t; failure %+v; findings %q", lies, report.Failure, findings)
			}
		})
	}
}

// secretOf returns the value of the case's password or code.
func secretOf(c traps.Case) string {
	fields := slices.Concat(c.Steps...)
	return fields[len(fields)-1].Value
}
