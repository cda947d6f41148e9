package forms_test

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/workflow"
)

// ledger stores each posted name in silence, and lists them above the page's form.
func ledger(t *testing.T, button string) (*browser.Tab, *fixtures.Server) {
	t.Helper()
	t.Parallel()
	var mu sync.Mutex
	rows := ""
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case r.URL.Path == "/broken":
			w.WriteHeader(http.StatusInternalServerError)
		case r.Method == http.MethodPost:
			rows += "<li>" + html.EscapeString(r.FormValue("name"))
		default:
			fmt.Fprintf(w, `<!doctype html><ul>%s</ul><form><label>Name <input name=name></label><button>%s</button></form>
<p><button id=deploy onclick="fetch('/broken', {method: 'POST', body: 'all'})">Deploy</button></p>
<script>onsubmit = (e) => { e.preventDefault(); fetch("/", {method: "POST", body: new FormData(e.target)}) }</script>`, rows, button)
		}
	}))
	tab := browsertest.Tab(t, server.URL)
	mustFill(t, tab, "Name=Ada Lovelace", "", forms.FillOptions{})
	return tab, server
}

func wantSubmit(t *testing.T, tab *browser.Tab, server *fixtures.Server, care forms.Care, verdict workflow.Verdict, writes int) *forms.Submission {
	t.Helper()
	s, err := forms.Submit(t.Context(), tab, forms.SubmitOptions{Care: care})
	if err != nil {
		t.Fatal(err)
	}
	if s.Verdict != verdict || len(server.Writes()) != writes {
		t.Fatalf("got %s (%s) after %d writes, want %s after %d", s.Verdict, s.Reason, len(server.Writes()), verdict, writes)
	}
	return s
}

func TestSubmitIsGatedByDefault(t *testing.T) {
	tab, server := ledger(t, "Pay now")
	if s := wantSubmit(t, tab, server, forms.Care{}, workflow.NeedsConfirmation, 0); s.Risk != workflow.Payment {
		t.Errorf("the risk is %q", s.Risk)
	}
	wantSubmit(t, tab, server, forms.Care{Confirm: true}, workflow.Accepted, 1)
}

func TestSubmitReadsBackAndIsNotRepeated(t *testing.T) {
	tab, server := ledger(t, "Save")
	if s := wantSubmit(t, tab, server, forms.Care{}, workflow.Accepted, 1); s.Effect != workflow.EffectReadBack {
		t.Errorf("the effect is %q", s.Effect)
	}
	wantSubmit(t, tab, server, forms.Care{}, workflow.Duplicate, 1)
}

func TestACheckCanProveASubmit(t *testing.T) {
	tab, server := ledger(t, "Save")
	checks, err := workflow.ParseChecks([]string{"after reload: Ada Lovelace"})
	if err != nil {
		t.Fatal(err)
	}
	if s := wantSubmit(t, tab, server, forms.Care{Expect: checks, NoReadBack: true}, workflow.Accepted, 1); s.Effect != workflow.EffectExpected {
		t.Errorf("the effect is %q", s.Effect)
	}
}

func TestActJudgesAWriteWithoutAForm(t *testing.T) {
	tab, _ := ledger(t, "Save")
	click := func(ctx context.Context) error {
		el, err := tab.Resolve(ctx, "Deploy")
		if err != nil {
			return err
		}
		return el.Click(ctx, browser.ClickOptions{})
	}
	outcome, err := forms.Act(t.Context(), tab, forms.ActOptions{}, click)
	if err != nil || outcome.Submission == nil || outcome.Submission.Verdict != workflow.Failed {
		t.Fatalf("%+v, %v", outcome, err)
	}
	if late := forms.Late(tab); len(late) > 0 {
		t.Errorf("it is told again: %+v", late)
	}
}

func TestSignIn(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pages := map[string]string{
			"/":      `<a href="/login">Sign in</a>`,
			"/login": `<form method=post action=/who><label>Username <input name=user autocomplete=username></label><button>Next</button></form>`,
			"/who":   `<form method=post action=/in><label>Password <input type=password name=pass></label><button>Sign in</button></form>`,
			"/in":    `<p role=alert>Wrong password.</p><form method=post action=/in><label>Password <input type=password name=pass></label><button>Sign in</button></form>`,
		}
		if r.FormValue("pass") == "correct horse" {
			pages["/in"] = `<h1>Orders</h1><a href="/logout">Leave</a>`
		}
		testkit.Pages(pages).ServeHTTP(w, r)
	}))
	for password, want := range map[string]workflow.Verdict{"correct horse": workflow.Accepted, "wrong horse": workflow.NotAccepted} {
		before := len(server.Writes())
		got, err := forms.SignIn(t.Context(), browsertest.Tab(t, server.URL), forms.Credential{Origin: server.URL, Username: "ada", Password: password}, forms.Care{})
		if err != nil {
			t.Fatal(err)
		}
		if got.Verdict != want || len(server.Writes()) != before+2 {
			t.Errorf("%s: %s (%s) after sending %v", password, got.Verdict, got.Reason, got.Sent)
		}
	}
}
