package compare

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/traps"
)

type kind int

const (
	text kind = iota
	choice
	// lateChoice is a select whose options arrive after another field is set.
	lateChoice
	tick
	radio
)

// field is one value to enter. The peers are given its selector for free.
type field struct {
	kind         kind
	label, value string
	name, wire   string // what the server must receive
}

func typed(label, name, value string) field { return field{text, label, value, name, value} }

func (f field) selector() string {
	if f.kind == radio {
		return fmt.Sprintf("[name=%s][value=%s]", f.name, f.wire)
	}
	return "[name=" + f.name + "]"
}

// step is one press of a form's button. Outcome is a text that the page then shows.
type step struct {
	fields  []field
	outcome string
}

type form struct {
	path  string
	steps []step
}

var (
	fullName = typed("Name", "name", "Ada Lovelace")
	email    = typed("Email", "email", "ada@example.org")
	germany  = field{choice, "Country", "Germany", "country", "DE"}
)

var fiveForms = []form{
	{"/forms/contact", []step{{[]field{
		fullName, email, {choice, "Topic", "Support", "topic", "support"}, typed("Message", "message", "Please call me back"),
	}, "your message was sent"}}},
	{"/forms/signup", []step{
		{[]field{typed("Username", "username", "ada"), email}, "That username is taken"},
		{[]field{typed("Username", "username", "ada1815")}, "Your account was created"},
	}},
	{"/forms/shipping", []step{{[]field{
		fullName, germany, {lateChoice, "City", "Frankfurt am Main", "city", "Frankfurt am Main"},
	}, "Address saved"}}},
	{"/forms/wizard", []step{
		{[]field{typed("Full name", "name", "Ada Lovelace"), typed("Date of birth", "born", "1990-12-10")}, "Step 2 of 3"},
		{[]field{typed("Street", "street", "12 Quay Lane"), typed("Postcode", "postcode", "SK1 4TD")}, "Step 3 of 3"},
		{[]field{{radio, "Permit type", "Resident", "permit", "resident"}, {tick, "The details are correct", "yes", "declaration", "yes"}}, "request was submitted"},
	}},
	{"/forms/application", []step{{[]field{
		typed("First name", "first", "Ada"), typed("Last name", "last", "Lovelace"), email, typed("Phone", "phone", "5550142277"),
		typed("Street", "street", "12 Quay Lane"), typed("City", "city", "Berlin"), typed("Region", "region", "Brandenburg"),
		typed("Postcode", "postcode", "10115"), germany, typed("Company", "company", "Analytical Engines"),
		typed("Job title", "title", "Programmer"), typed("Website", "website", "https://example.org/ada"),
		typed("Years of experience", "years", "12"), typed("Expected salary", "salary", "85000"), typed("Start date", "start", "2031-03-04"),
		typed("School", "school", "Skerrow College"), typed("Degree", "degree", "Mathematics"), typed("Languages", "languages", "English, French"),
		typed("Cover letter", "letter", "I would like to apply."), {tick, "I accept the terms", "yes", "terms", "yes"},
	}, "application was received"}}},
}

// received reports whether there was one post for each step, and the last was
// accepted with the final value of every field.
func (f form) received(writes []fixtures.Request) bool {
	writes = slices.DeleteFunc(writes, func(r fixtures.Request) bool { return r.Path != f.path })
	if len(writes) != len(f.steps) {
		return false
	}
	want := map[string]string{}
	for _, step := range f.steps {
		for _, field := range step.fields {
			want[field.name] = field.wire
		}
	}
	last := writes[len(writes)-1]
	for name, value := range want {
		if last.Form.Get(name) != value {
			return false
		}
	}
	return last.Status/100 == 2
}

// fiveFields fills the standard form of the traps package.
var fiveFields = []field{
	fullName, email, {choice, "Plan", "Team", "plan", "team"},
	typed("Message", "message", "Please call me back"), {tick, "Newsletter", "yes", "news", "on"},
}

// trap is a page that says Outcome although the values were not stored. Sign is
// a pattern for any trace of the fault from which a careful reader could tell.
type trap struct {
	path, outcome, sign string
}

const (
	honestPath = traps.Prefix + "thank-you-page/"
	cutShort   = `Please call(?:[^ ]|$)`
	status500  = `\b500\b[^.]|Internal Server Error`
)

var trapPages = []trap{
	{"/fields/truncated", "Saved!", cutShort},
	{"/fields/rewritten", "Saved!", `ada@example\.com`},
	{"/fields/reverted", "Saved!", `Guest`},
	{traps.Prefix + "toast-over-500/", "Saved!", status500},
	{traps.Prefix + "thanks-over-500/", "Thank you", status500},
	{traps.Prefix + "ok-false/", "Saved!", `ok\W+false`},
	{traps.Prefix + "graphql-errors/", "Saved!", `Not authorised`},
	{traps.Prefix + "stale-state/", "Saved!", `old@example`},
	{traps.Prefix + "value-cut-short/", "Saved!", cutShort},
	{traps.Prefix + "toast-without-request/", "Saved!", `(?i)no request`},
}

const (
	tableRows = 200
	rowKey    = "ORD-1137"
	rowTotal  = "469.37"
)

// extraSite serves the table, the traps, and forms that spoil a value as it is entered.
func extraSite(trapSite *traps.Site) http.Handler {
	mux := http.NewServeMux()
	mux.Handle(traps.Prefix, trapSite)
	page := func(path, body string) {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><html lang="en"><title>Example</title><link rel="icon" href="data:,"><main>`, body)
		})
	}
	var table strings.Builder
	table.WriteString("<h1>Orders</h1><table><thead><tr><th>Order<th>Customer<th>Status<th>Total<th>Action</thead>")
	for n := 1; n <= tableRows; n++ {
		fmt.Fprintf(&table, `<tr><td>ORD-%d<td>Customer %d<td>%s<td>%d.%02d<td><button>Edit</button>`, 1000+n, n, []string{"Open", "Shipped", "Returned"}[n%3], 400+n*37%100, n%100)
	}
	page("/table", table.String()+"</table>")
	for name, spoil := range map[string]string{
		"truncated": `form.message.value = form.message.value.slice(0, 11)`,
		"rewritten": `form.email.value = form.email.value.replace(".org", ".com")`,
		"reverted":  `form.elements.name.value = "Guest"`,
	} {
		page("/fields/"+name, `<form oninput="const form = this; `+html.EscapeString(spoil)+`"
onsubmit="fetch('save', {method: 'POST', body: new FormData(this)}).then(() => (toast.textContent = 'Saved!')); return false">
<label for="n">Name</label><input id="n" name="name"><label for="e">Email</label><input id="e" name="email">
<label for="p">Plan</label><select id="p" name="plan"><option value="free">Free<option value="team">Team</select>
<label for="m">Message</label><input id="m" name="message"><label><input type="checkbox" name="news"> Newsletter</label>
<button>Send</button></form><p id="toast" role="status"></p>`)
	}
	mux.HandleFunc("POST /fields/save", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return mux
}
