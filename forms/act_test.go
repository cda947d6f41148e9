package forms_test

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/workflow"
)

func TestAScriptMeetsTheGate(t *testing.T) {
	tab, server := ledger(t, "Pay now")
	run := func(care forms.Care) workflow.Verdict {
		outcome, err := forms.Act(t.Context(), tab, forms.ActOptions{Script: true, Care: care}, func(ctx context.Context) error {
			_, err := tab.Eval(ctx, `document.querySelector("form button").click()`)
			return err
		})
		if err != nil || outcome.Submission == nil {
			t.Fatalf("%+v, %v", outcome, err)
		}
		return outcome.Submission.Verdict
	}
	if got := run(forms.Care{}); got != workflow.NeedsConfirmation || len(server.Writes()) != 0 {
		t.Errorf("%s after %d writes", got, len(server.Writes()))
	}
	if got := run(forms.Care{Confirm: true}); got != workflow.Accepted || len(server.Writes()) != 1 {
		t.Errorf("confirmed: %s after %d writes", got, len(server.Writes()))
	}
}

func TestChecksTellWhatAnActionChanged(t *testing.T) {
	tab, _ := ledger(t, "Save")
	checks, err := workflow.ParseChecks([]string{"POST /broken 5xx", "value: Name = Ada Lovelace", "no request: /broken"})
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := forms.Act(t.Context(), tab, forms.ActOptions{Care: forms.Care{Expect: checks}}, func(ctx context.Context) error {
		_, err := tab.Eval(ctx, `deploy.click()`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var got [][2]bool
	for _, finding := range outcome.Findings {
		got = append(got, [2]bool{finding.Holds, finding.Already})
	}
	if want := [][2]bool{{true, false}, {true, true}, {false, false}}; !slices.Equal(got, want) {
		t.Errorf("holds and held already: %v, want %v", got, want)
	}
}

func TestAWizardIsCheckedAtItsEnd(t *testing.T) {
	t.Parallel()
	tab, server := openForm(t, `<body><form id=one><label>Name <input name=name></label><button>Next</button></form>
<form id=two hidden><label>City <input name=city required></label><button>Finish</button></form><p role=status></p><script>
one.onsubmit = (e) => { e.preventDefault(); one.hidden = true; two.hidden = false };
two.onsubmit = async (e) => {
  e.preventDefault();
  await fetch("/sent", {method: "POST", body: new URLSearchParams({name: "Grace Hopper", city: two.city.value})});
  document.querySelector("p").textContent = "Saved";
}</script>`)
	if s := submitted(t, tab, "Name=Ada Lovelace"); s.Verdict != workflow.NextStep || len(s.Next) != 1 || s.Next[0].Label != "City" {
		t.Fatalf("the first step: %+v", s)
	}
	s := submitted(t, tab, "City=Kyoto")
	want := []workflow.Difference{{Field: "Name", Stage: workflow.Sent, Got: server.Writes()[0].Form.Get("name")}}
	if s.Verdict != workflow.Uncertain || !slices.Equal(s.Differences, want) {
		t.Errorf("the last step: %+v", s)
	}
}

func TestADialogsQuestionIsAnsweredByTheNextSubmit(t *testing.T) {
	t.Parallel()
	tab, server := openForm(t, `<body><form><label>Name <input name=name></label><button>Send</button></form><p role=status></p>
<dialog id=ask><p>Send it?</p><button onclick="ask.close()">Cancel</button><button onclick="send()">Confirm</button></dialog><script>
onsubmit = (e) => { e.preventDefault(); ask.showModal() };
async function send() {
  await fetch("/sent", {method: "POST", body: new FormData(document.forms[0])});
  ask.close();
  document.querySelector("[role=status]").textContent = "Sent";
}</script>`)
	mustFill(t, tab, "Name=Ada Lovelace", "", forms.FillOptions{})
	wantSubmit(t, tab, server, forms.Care{}, workflow.NextStep, 0)
	if s := wantSubmit(t, tab, server, forms.Care{}, workflow.Accepted, 1); s.Seen != 1 {
		t.Errorf("%d values were seen", s.Seen)
	}
}

func TestARestoredSessionIsJudgedByThePage(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := `<form method=post><label>Username <input name=user></label><label>Password <input type=password></label><button>Sign in</button></form>`
		if cookie, err := r.Cookie("sid"); err == nil && cookie.Value == "good" {
			page = `<h1>Orders</h1><a href="/logout">Leave</a>`
		}
		testkit.Pages(map[string]string{"/": page}).ServeHTTP(w, r)
	}))
	tab := browsertest.Tab(t, server.URL)
	with := func(session string) *forms.AccountPage { return accountPageWith(t, tab, server.URL, session) }
	without := with("")
	for session, want := range map[string]workflow.Verdict{"good": workflow.Accepted, "ended": workflow.NotAccepted} {
		page := with(session)
		if got := forms.JudgeRestored(without, page, "ada"); got.Verdict != want || page.SignedIn() != (want == workflow.Accepted) {
			t.Errorf("%s: %+v", session, got)
		}
	}
}

func accountPageWith(t *testing.T, tab *browser.Tab, origin, session string) *forms.AccountPage {
	t.Helper()
	if _, err := tab.Eval(t.Context(), `document.cookie = "sid=`+session+`"`); err != nil {
		t.Fatal(err)
	}
	if _, err := tab.Reload(t.Context()); err != nil {
		t.Fatal(err)
	}
	page, err := forms.ReadAccountPage(t.Context(), tab, origin)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestASubmitDoesNotOvertakeAnAutosave(t *testing.T) {
	t.Parallel()
	arrived, release := make(chan struct{}), make(chan struct{})
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/draft" {
			close(arrived)
			<-release
		}
		testkit.Pages(map[string]string{"/draft": "", "/create": "", "/update": "", "/": `<form method=post action=/create><label>Name <input name=name></label><button>Save</button></form>
<script>const draft = () => { fetch("/draft", {method: "POST", body: new FormData(document.forms[0])}).then(() => document.forms[0].action = "/update") }</script>`}).ServeHTTP(w, r)
	}))
	tab := browsertest.Tab(t, server.URL)
	mustFill(t, tab, "Name=Ada Lovelace", "", forms.FillOptions{})
	if _, err := tab.Eval(t.Context(), "draft()"); err != nil {
		t.Fatal(err)
	}
	<-arrived
	testkit.Eventually(t, "the tab to know of the draft", func() bool {
		return slices.ContainsFunc(tab.Log().Requests, func(r browser.Request) bool { return r.Payload != "" })
	})
	time.AfterFunc(time.Second, func() { close(release) }) // the server is this slow
	if _, err := forms.Submit(t.Context(), tab, forms.SubmitOptions{Care: forms.Care{NoReadBack: true}}); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(server.Writes(), func(r fixtures.Request) bool { return r.Path == "/update" }) {
		t.Errorf("the server received %v", server.Writes())
	}
}
