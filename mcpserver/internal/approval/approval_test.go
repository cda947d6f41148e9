package approval

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	asForm = "application/x-www-form-urlencoded"
	asJSON = "application/json"
)

func post(contentType, body string) *browser.Outgoing {
	return &browser.Outgoing{Method: "POST", URL: "https://shop.example/buy", Header: http.Header{"Content-Type": {contentType}}, Body: []byte(body)}
}

func inParts(boundary, value string) *browser.Outgoing {
	return post("multipart/form-data; boundary="+boundary, "--"+boundary+"\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n"+value+"\r\n--"+boundary+"--\r\n")
}

func TestGraphQLQueries(t *testing.T) {
	for body, want := range map[string]bool{
		`{"query":"{a}"}`: true,
		`{"query":"# mutation\nquery A($f: In = {b: \"}\"}) {mutation {...F}} fragment F on T {a}","variables":{},"operationName":"A"}`: true,
		`[{"query":"{a}"},{"query":"query {b}"}]`:    true,
		`[{"query":"{a}"},{"query":"mutation {b}"}]`: false,
		`[]`:                                                        false,
		`{"query":"shoes"}`:                                         false,
		`{"query":"query"}`:                                         false,
		`{"query":"subscription {a}"}`:                              false,
		`{"query":"{a} #\rmutation {b}"}`:                           false,
		`{"query":"{a(s: \"{\")} mutation {b}"}`:                    false,
		`{"query":"{a}","amount":5}`:                                false,
		`{"query":"mutation {b}","query":"{a}"}`:                    false,
		`{"query":"{a}"} {"query":"mutation {b}"}`:                  false,
		`{"extensions":{"persistedQuery":{}}}`:                      false,
		`{"query":"{a(s: \"\"\" \\\"\"\" { \"\"\")} mutation {b}"}`: false,
	} {
		if got := graphQLQuery(post(asJSON, body)); got != want {
			t.Errorf("%s: got %v", body, got)
		}
	}
}

func TestWhatCountsAsTheSameWrite(t *testing.T) {
	elsewhere, overridden := post(asForm, "a=1"), post(asForm, "a=1")
	elsewhere.URL += "?to=2"
	overridden.Header.Set("X-HTTP-Method-Override", "DELETE")
	for i, c := range []struct {
		a, b *browser.Outgoing
		same bool
	}{
		{post(asForm, "a=1&csrf_token=aaaaaaaa"), post(asForm, "a=1&csrf_token=bbbbbbbb"), true},
		{post(asJSON, `{"in":{"clientMutationId":"aaaaaaaa"}}`), post(asJSON, `{"in":{"clientMutationId":"bbbbbbbb"}}`), true},
		{inParts("x", "1"), inParts("y", "1"), true},
		{inParts("x", "1"), inParts("x", "2"), false},
		{post(asForm, "a=1&csrf=aaaaaaaa"), post(asForm, "a=1&csrf=pay+someone+else"), false},
		{post(asForm, "payment_method_nonce=aaaaaaaa"), post(asForm, "payment_method_nonce=bbbbbbbb"), false},
		{post(asForm, "a=1"), post(asForm, "a=1&a=2"), false},
		{post(asJSON, `{"a":1}`), post(asJSON, `{"a":"1"}`), false},
		{post(asJSON, `{"a.b":1}`), post(asJSON, `{"a":{"b":1}}`), false},
		{post(asJSON, `{"a":1}`), post(asJSON, `{"a":1,"b":[]}`), false},
		{post(asForm, "a=1"), elsewhere, false},
		{post(asForm, "a=1"), overridden, false},
	} {
		if same := parse(c.a).identity() == parse(c.b).identity(); same != c.same {
			t.Errorf("case %d: same is %v", i, same)
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	known := new(secrets.Set)
	known.Add("admin")
	known.Add("correct horse battery")
	body := `{"user":{"password":"one"},"n":"4242 4242 4242 4242","cvc":"737","x":"admin","note":"it is correct horse battery","y":"typed","to":"Ada"}`
	shown := parse(post(asJSON, body)).show(known.ScrubRequest, []string{"typed"}, time.Now()).String()
	for _, secret := range []string{"one", "4242", "737", "admin", "horse", "typed"} {
		if strings.Contains(shown, secret) {
			t.Errorf("%s is in:\n%s", secret, shown)
		}
	}
	if !strings.Contains(shown, `"to": "Ada"`) {
		t.Errorf("a plain value is missing from:\n%s", shown)
	}
}

// showsSafely reports whether a write is shown in printable lines, one for each value.
func showsSafely(request *browser.Outgoing) bool {
	w := parse(request).show(strings.Clone, nil, time.Now())
	text := w.String()
	return strings.Count(text, "\n") == len(w.Fields)+min(w.More, 1) && !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

func TestProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	with := func(name, value string) *browser.Outgoing {
		return post(asForm, url.Values{"v" + name: {value}}.Encode())
	}
	properties.Property("page text stays on its line", prop.ForAll(func(name, value string) bool {
		return showsSafely(with(name+"\n\x1b[2J", value+"\r\u202e"))
	}, gen.AnyString(), gen.AnyString()))
	properties.Property("another value replaces the write", prop.ForAll(func(value, more string) bool {
		return parse(with("", value+more+"!")).identity().replaces(parse(with("", value)).identity())
	}, gen.AnyString(), gen.AnyString()))
	properties.TestingRun(t, gopter.NewFormatedReporter(false, 80, os.Stderr))
}

func FuzzRequest(f *testing.F) {
	f.Add(asJSON, `[{"query":"query A($a: B = {c: \"\"\"}\"\"\"}) {d}"}]`)
	f.Add(asForm, "a=%zz&&b")
	f.Add("multipart/form-data; boundary=x", string(inParts("x", "\x00").Body))
	f.Fuzz(func(t *testing.T, contentType, body string) {
		request := post(contentType, body)
		if graphQLQuery(request); !showsSafely(request) {
			t.Error("it is not shown safely")
		}
		if onlyQueries(body) && onlyQueries(body+"\nmutation {a}") {
			t.Error("a mutation passed for a query")
		}
	})
}

func TestAnswersExpire(t *testing.T) {
	office := &Office{Folder: In(t.TempDir())}
	d := office.Open(nil, strings.Clone)
	defer d.Close()
	request := post(asForm, "a=1")
	approved := func(ago time.Duration) bool {
		t.Helper()
		pending, err := office.Folder.Pending()
		if err != nil || len(pending) != 1 {
			t.Fatalf("pending: %v, %v", pending, err)
		}
		id, at := pending[0].ID, time.Now().Add(-ago)
		if err := errors.Join(office.Folder.Answer(id, true), os.Chtimes(office.Folder.path(id, approvedFile), at, at)); err != nil {
			t.Fatal(err)
		}
		if err := office.Folder.Answer(id, true); !errors.Is(err, ErrGone) {
			t.Errorf("a second answer gave %v", err)
		}
		return d.admit(request)
	}
	if d.admit(request) || approved(approvedFor+time.Second) {
		t.Fatal("a write passed without a valid approval")
	}
	if !approved(0) || d.admit(request) {
		t.Error("an approval did not count exactly once")
	}
}

func TestALateAnswerApprovesTheRepeat(t *testing.T) {
	d := new(Office).Open(nil, strings.Clone)
	defer d.Close()
	answer, request := make(chan Answer), post(asForm, "a=1")
	call := d.Begin(t.Context(), func(context.Context, string) Answer { return <-answer })
	call.began = time.Now().Add(time.Second - askLimit) // its time is nearly over
	if d.admit(request) {
		t.Fatal("it passed unanswered")
	}
	reply := call.End(tool.Reply{Outcome: tool.OutcomeOK}, true)
	if reply.Verdict != tool.NeedsConfirmation || !call.Awaited() {
		t.Errorf("got %+v", reply)
	}
	answer <- Yes
	testkit.Eventually(t, "the repeat passes", func() bool { return d.admit(request) })
}
