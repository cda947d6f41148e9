package formtools_test

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestARefusedSubmitStillTellsOfTheFill(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": `<form method=post><label>Amount <input name=a></label><button>Pay now</button></form>`}))
	reply := tooltest.New(t).Want("FILLED 1/1\nNEEDS CONFIRMATION", "form_fill", tooltest.Args{"url": site.URL, "fields": labelled("Amount", "5"), "submit": true})
	if reply.Verdict != "NEEDS CONFIRMATION" || reply.Error == nil || len(site.Writes()) > 0 {
		t.Errorf("the reply is %+v, and the server received %v", reply, site.Writes())
	}
}

func TestNoCallComesBetweenOpeningAndFilling(t *testing.T) {
	t.Parallel()
	s := tooltest.New(t)
	var others sync.WaitGroup
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/first" { // the fill has the tab now, and this call waits for it
			others.Go(func() { s.Call("navigate", tooltest.Args{"url": "/second"}) })
		}
		_, _ = io.WriteString(w, `<!doctype html><form method=post action="`+r.URL.Path+`/sent"><label>Name <input name=n></label><button>Send</button></form>`)
	}))
	s.Call("form_fill", tooltest.Args{"url": site.URL + "/first", "fields": labelled("Name", "Ada"), "submit": true})
	others.Wait()
	if writes := site.Writes(); len(writes) != 1 || writes[0].Path != "/first/sent" {
		t.Errorf("the server received %v", writes)
	}
}

func TestAnAddressWithNoPageDoesNotFillTheLastOne(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/empty":
			w.WriteHeader(http.StatusNoContent)
			return
		case "/file":
			w.Header().Set("Content-Disposition", "attachment; filename=form.html")
		}
		_, _ = io.WriteString(w, `<!doctype html><form method=post><label>Name <input name=n></label><button>Send</button></form>`)
	}))
	s := tooltest.New(t)
	s.Want("Name", "navigate", tooltest.Args{"url": site.URL})
	for _, path := range []string{"/empty", "/file"} {
		s.Want("ERROR not_a_page", "form_fill", tooltest.Args{"url": path, "fields": labelled("Name", "Ada"), "submit": true})
	}
	if writes := site.Writes(); len(writes) > 0 {
		t.Errorf("the server received %v", writes)
	}
	s.Want("FILLED 1/1", "form_fill", tooltest.Args{"url": "/#name", "fields": labelled("Name", "Ada")})
}

func TestAChoiceThatSendsItsForm(t *testing.T) {
	t.Parallel()
	const options = `<option value=n>New<option value=s>Shipped</select></label>`
	posting := func(path, then string) string {
		return `<label>Status <select name=status onchange="fetch('` + path + `', {method: 'POST', body: new URLSearchParams({status: value})}).then(() => {` + then + `})">` + options + `<p role=status id=out>`
	}
	pages := testkit.Pages(map[string]string{
		"/navigates": `<form method=post action=/done><label>Status <select name=status onchange="form.submit()">` + options + `</form>`,
		"/forgets":   `<form method=post><label>Status <select name=status onchange="form.submit()">` + options + `</form>`,
		"/done":      `<h1>Order updated</h1>`,
		"/lies":      posting("/broken", `out.textContent = 'Saved'`),
		"/depends":   posting("/carriers", ``),
		"/carriers":  `["Post"]`,
	})
	site, s := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/broken" {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		pages.ServeHTTP(w, r)
	})), tooltest.New(t)
	for i, c := range []struct {
		path, verdict string
		submit        bool
	}{{"/navigates", "ACCEPTED", true}, {"/lies", "FAILED", false}, {"/depends", "FILLED", false}, {"/forgets", "UNCERTAIN", false}} {
		reply := s.Call("form_fill", tooltest.Args{"url": site.URL + c.path, "fields": labelled("Status", "Shipped"), "submit": c.submit})
		if string(reply.Verdict) != c.verdict || strings.Contains(reply.Text, "moved on") || len(site.Writes()) != i+1 {
			t.Errorf("%s: want %s after %d writes, got\n%s", c.path, c.verdict, len(site.Writes()), reply.Text)
		}
	}
}

func TestGoingBackDoesNotClearTheGuard(t *testing.T) {
	t.Parallel()
	page := testkit.Pages(map[string]string{"/": `<form method=post action=/slow><label>Name <input name=n></label><button>Send</button></form>`})
	site, s := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		}
		page.ServeHTTP(w, r)
	})), tooltest.New(t)
	fields := labelled("Name", "Ada")
	if reply := s.Want("UNCERTAIN", "form_fill", tooltest.Args{"url": site.URL, "fields": fields, "submit": true}); strings.Contains(reply.Text, "\n- ") {
		t.Errorf("Chrome's error page is quoted as the site's:\n%s", reply.Text)
	}
	s.Call("back", tooltest.Args{})
	s.Want("DUPLICATE", "form_fill", tooltest.Args{"fields": fields, "submit": true})
	if len(site.Writes()) != 1 {
		t.Errorf("the server received %v", site.Writes())
	}
}
