package formtools_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func labelled(pairs ...any) (all []tooltest.Args) {
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, tooltest.Args{"label": pairs[i], "value": pairs[i+1]})
	}
	return all
}

func TestFiveFieldsInOneCall(t *testing.T) {
	t.Parallel()
	site, err := fixtures.Start("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	reply := tooltest.New(t).Want("FILLED 5/5\nACCEPTED", "form_fill", tooltest.Args{
		"url": site.URL + "/forms/application", "submit": true,
		"fields": labelled("First name", "Ada", "Last name", "Lovelace", "Email", "ada@example.test", "Country", "Canada", "I accept the terms", true),
	})
	if tokens := extract.Tokens(reply.Text); tokens > 120 {
		t.Errorf("the reply has %d tokens:\n%s", tokens, reply.Text)
	}
	if writes := site.Writes(); len(writes) != 1 || writes[0].Form.Get("country") != "CA" || writes[0].Form.Get("last") != "Lovelace" {
		t.Errorf("the server received %v", writes)
	}
}

const troubled = `<form method=post action=/sent><h1>Order</h1>
	<label>Code <input maxlength=3></label><label>Postcode <input oninput="value=value.toUpperCase()"></label>
	<label>Size <select><option value="">Choose<option>Small<option>Large</select></label><label>Total <input readonly value=9></label>
	<label>Password <input type=password maxlength=9></label><label>Email <input required></label><label>Delivery notes <textarea></textarea></label>
	<label>Colours <select multiple><option>Red<option>Blue</select></label>
	<fieldset><legend>Home</legend><label>City <input></label></fieldset><fieldset><legend>Work</legend><label>City <input class=work></label></fieldset><button>Send</button></form>`

func TestEveryVerdictIsExplained(t *testing.T) {
	t.Parallel()
	site, s := testkit.Serve(t, testkit.Pages(map[string]string{"/": troubled})), tooltest.New(t)
	reply := s.Call("form_fill", tooltest.Args{"url": site.URL, "submit": true, "fields": labelled(
		"Code", 12345, "Postcode", "sw1", "Size", "Huge", "Total", "1", "Password", "correct horse", "City", "Oslo", "Emial", "a", "Notes", `["x"]`, "Colours", `["Red","Blue"]`)})
	for _, line := range []string{
		"FILLED 3/9\n",
		`MISMATCH "Code": it holds "123"; it takes at most 3 characters`,
		`REFORMATTED "Postcode": it holds "SW1"`,
		`NO OPTION "Size": it offers "Large", "Small"`,
		`NOT EDITABLE "Total": it is read-only`,
		`MISMATCH "Password": what it holds is secret`,
		`AMBIGUOUS "City": use one of these as the key "Home / City [e`,
		`UNMATCHED "Emial": the nearest fields are "Email"`,
		`Note on "Notes" (taken to be "Delivery notes")`,
		`Still empty and required: "Email"`,
		"\nNOT SUBMITTED",
	} {
		if !strings.Contains(reply.Text, line) {
			t.Errorf("no %q in\n%s", line, reply.Text)
		}
	}
	if len(site.Writes()) > 0 {
		t.Errorf("the server received %v", site.Writes())
	}
	s.Want("FILLED 1/1", "fill_field", tooltest.Args{"target": "css=.work", "value": "Bergen"})
	s.Want("FILLED 2/2", "form_fill", tooltest.Args{"values": tooltest.Args{"Home / City": "Oslo", "Colours": []string{"Blue"}}})
	view := s.Want(`text = "Bergen"`, "form_inspect", tooltest.Args{})
	for _, text := range []string{reply.Text, string(reply.Result), view.Text, string(view.Result)} {
		if strings.Contains(text, "correct") {
			t.Errorf("the password shows in %s", text)
		}
	}
}

func TestBadCalls(t *testing.T) {
	t.Parallel()
	site, s := testkit.Serve(t, testkit.Pages(map[string]string{"/": troubled, "/none": "<p>Nothing"})), tooltest.New(t)
	one := labelled("Code", "1")
	s.Want("ERROR bad_argument", "form_fill", tooltest.Args{})
	s.Want("ERROR bad_argument", "form_fill", tooltest.Args{"fields": labelled(" ", "1")})
	s.Want("ERROR bad_argument", "form_fill", tooltest.Args{"fields": labelled("Code", tooltest.Args{"a": 1})})
	s.Want("ERROR bad_url", "form_fill", tooltest.Args{"url": "nonsense", "fields": one})
	s.Want("ERROR no_form", "form_fill", tooltest.Args{"url": site.URL + "/none", "fields": one})
	s.Want(`"Order"`, "form_fill", tooltest.Args{"url": site.URL, "form": "Checkout", "fields": one})
	ref := regexp.MustCompile(`"Code" \[(e\d+)`).FindStringSubmatch(s.Call("form_inspect", tooltest.Args{}).Text)[1]
	s.Want("ERROR stale_ref", "form_fill", tooltest.Args{"url": site.URL, "fields": labelled(ref, "1")})
}
