package workflow_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	. "github.com/readback-mcp/readback/workflow"
)

var facts = Facts{
	URL: site + "/orders/7?done=1", Title: "Order 7",
	Lines:    []string{"No results", "11 items unsaved", "Request received", "Your account is disabled", "Status: Active", "Text message sent"},
	Requests: []Request{{Method: "POST", URL: site + "/api/save", Status: 500}, {Method: "GET", URL: site + "/api/list", Status: 200}},
	Elements: map[string][]Element{
		"Save": {{States: []string{"visible"}}}, "e4": {{States: []string{"visible", "enabled", "checked"}}},
		"css=[name=a]": {{Value: "Ada"}}, "Edit": {{States: []string{"visible"}}, {States: []string{"visible"}}},
	},
}

func TestChecks(t *testing.T) {
	for want, sources := range map[bool][]string{
		true: {
			"No results", "text: no RESULTS", `text "11 items"`, "text=11 items", "Request received", "Your account is disabled", "Status: Active", "Text message sent",
			"no text: Error", "!Error", "absent: Error", "not: Error", "text not Error", "no_text:Error", "url: /orders/*?done", "url contains /orders", "URL~orders", "not url: /login",
			"title: order 7", "disabled: Save", `"Save" is disabled`, "e4 checked", "not checked: Save", "hidden: Spinner", "value: css=[name=a] = Ada",
			"POST /api/save 500", "request: post /api/* -> 5xx", "request /api/list", "status 500", "no request: DELETE", "no console errors", "console: clean", "no errors",
		},
		false: {
			"saved", "1 items", "no text: No results", "url: /login", "enabled: Save", "disabled: Missing", "disabled: Edit", "visible: Spinner", "value: css=[name=a]=Bob",
			"POST /api/save 2xx", "status: 200", "no request", "console errors",
		},
	} {
		for _, source := range sources {
			checks, err := ParseChecks([]string{source})
			if err != nil || checks[0].Test(facts).Holds != want {
				t.Errorf("%q: want %v; read as %+v, %v", source, want, checks, err)
			}
		}
	}
}

func TestReloadChecks(t *testing.T) {
	for _, sources := range [][]string{{"after reload: Ada"}, {"Ada after reload"}, {"reload: text: Ada"}, {"Ada", "reload"}} {
		checks, err := ParseChecks(sources)
		if err != nil || !checks[len(checks)-1].Reload || checks[len(checks)-1].Text != "Ada" {
			t.Errorf("%q: %+v, %v", sources, checks, err)
		}
	}
}

func TestBadChecks(t *testing.T) {
	for _, sources := range [][]string{{""}, {"text:"}, {"value: Email"}, {"status: 20"}, {"after reload: POST /a"}, {strings.Repeat("a", 501)}, make([]string, 21)} {
		_, err := ParseChecks(sources)
		if _, ok := errors.AsType[*CheckError](err); !ok {
			t.Errorf("%q: %v", sources, err)
		}
	}
}

func FuzzParseChecks(f *testing.F) {
	for _, seed := range []string{"not url: *", `value: "a" = b`, "status 2xx", "ſtatus: İ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if checks, err := ParseChecks([]string{source}); err == nil && checks[0].Test(facts).Check != source {
			t.Fatalf("%+v", checks)
		}
	})
}

func TestTask(t *testing.T) {
	for _, c := range []struct {
		check   string
		before  Facts
		submits []Verdict
		want    Verdict
	}{
		{"Request received", Facts{}, []Verdict{NotAccepted, Accepted}, Verified},
		{"Request received", Facts{}, []Verdict{NotSubmitted}, NotVerified},
		{"Request received", facts, nil, Uncertain},
		{"no console errors", Facts{}, nil, Uncertain},
		{"Shipped", Facts{}, []Verdict{Accepted}, NotVerified},
		{"Request received", Facts{}, []Verdict{Failed}, NotVerified},
		{"Request received", Facts{}, []Verdict{Uncertain}, Uncertain},
		{"after reload: Request received", Facts{}, []Verdict{Uncertain}, Verified},
	} {
		checks, _ := ParseChecks([]string{c.check})
		task := NewTask("goal", checks, site, []bool{!checks[0].OfEvents() && checks[0].Test(c.before).Holds}, time.Time{})
		for _, verdict := range c.submits {
			task.Submitted("form", Judgement{Verdict: verdict})
		}
		if got := task.Judge([]Finding{checks[0].Test(facts)}, site); got.Verdict != c.want {
			t.Errorf("%q after %v: %+v, want %s", c.check, c.submits, got, c.want)
		}
	}
}

func TestWhatAnotherPageOrAnErrorPageLacksProvesNothing(t *testing.T) {
	checks, _ := ParseChecks([]string{"after reload: no text: Invoice 7"})
	for _, c := range []struct {
		facts  Facts
		page   string
		submit Verdict
		want   Verdict
	}{
		{Facts{}, site + "/invoices", Uncertain, Verified},
		{Facts{Gap: "the page failed to load"}, site + "/invoices", Failed, NotVerified},
		{Facts{Gap: "the page failed to load"}, site + "/invoices", Accepted, Uncertain},
		{Facts{Unread: "the page is still loading"}, site + "/invoices", Accepted, Uncertain},
		{Facts{}, site + "/help", Uncertain, Uncertain},
		{Facts{}, site + "/help", Failed, NotVerified},
	} {
		task := NewTask("goal", checks, site+"/invoices", []bool{false}, time.Time{})
		task.Submitted("form", Judgement{Verdict: c.submit})
		if got := task.Judge([]Finding{checks[0].Test(c.facts)}, c.page); got.Verdict != c.want {
			t.Errorf("%+v: %s (%s)", c, got.Verdict, got.Reason)
		}
	}
}

func TestTraceHoldsNothingEntered(t *testing.T) {
	p := properties()
	p.Property("no entered text reaches the trace", prop.ForAll(func(text string) bool {
		text = "secret" + text
		args, _ := json.Marshal(map[string]any{
			"text": text, "key": text, "expression": text, "unheard_of": []any{text}, "values": map[string]any{"name": text, "url": text}, "args": `{"text":"` + text + `"}`,
			"fields": []any{map[string]any{"label": "Name", "value": map[string]any{"name": text}}}, "url": "https://u:" + text + "@example.org/a?q=" + text + "#" + text,
		})
		line, err := json.Marshal(NewEvent("form_fill", args, time.Time{}, 0))
		return err == nil && !strings.Contains(string(line), "secret") && strings.Contains(string(line), `"Name"`)
	}, gen.AlphaString()))
	p.TestingRun(t)
}

func ExampleNewEvent() {
	event := NewEvent("type", []byte(`{"target":"Email","text":"ada@example.org"}`), time.Unix(0, 0), 12*time.Millisecond)
	event.Outcome = "ok"
	line, _ := json.Marshal(event)
	fmt.Println(string(line))
	// Output: {"v":1,"time":"1970-01-01T00:00:00Z","tool":"type","args":{"target":"Email","text":"[redacted]"},"ms":12,"outcome":"ok","reply_bytes":0}
}

func ExampleParseChecks() {
	checks, _ := ParseChecks([]string{"POST /api/save 2xx"})
	finding := checks[0].Test(Facts{Requests: []Request{{Method: "POST", URL: "https://example.org/api/save", Status: 500}}})
	fmt.Println(finding.Holds, finding.Actual)
	// Output: false POST /api/save 500
}
