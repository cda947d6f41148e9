package workflow_test

import (
	"slices"
	"strings"

	. "github.com/readback-mcp/readback/workflow"
)

// Basque stands for any language that is not known.
const unknownWords = "Ezin izan da gorde"

type change = func(*Observation)

func says(mark Mark, texts ...string) change {
	return func(o *Observation) {
		for _, text := range texts {
			o.Page.Notices = append(o.Page.Notices, Notice{Text: text, Mark: mark})
		}
	}
}

func answers(status int, body string) change {
	return func(o *Observation) { o.Exchanges[0].Status, o.Exchanges[0].Body = status, body }
}

func redirects(path string) change {
	return func(o *Observation) {
		x := &o.Exchanges[0]
		x.Document, x.Shown, x.Redirects, x.FinalURL = true, true, []int{303}, site+path
		o.Page.URL, o.Page.NewDocument = site+path, true
		o.Values[0].Present, o.Values[1].Present = false, false
	}
}

func rereads(before, now string) change {
	return func(o *Observation) {
		o.Sources = append(o.Sources, Source{URL: site + "/form", Document: true, Known: true, Before: before, Again: &Reread{Status: 200, Body: now}})
	}
}

// serves gives the written address data, which is asked for again.
func serves(before, now string) change {
	return func(o *Observation) {
		o.Sources = append(o.Sources, Source{URL: o.Exchanges[0].URL, Known: true, Before: before, Again: &Reread{Status: 200, Body: now}})
	}
}

// refetches makes the page get its data anew by itself.
func refetches(before, now string) change {
	return func(o *Observation) {
		o.Sources = append(o.Sources, Source{URL: site + "/api/people", Known: true, Fresh: true, Before: before, Latest: now})
	}
}

// enters makes v the form's only value.
func enters(v Value, payload string) change {
	return func(o *Observation) { o.Values, o.Exchanges[0].Payload = []Value{v}, payload }
}

func polls(state string) change {
	return func(o *Observation) {
		answers(202, `{"id":9,"state":"queued"}`)(o)
		o.Exchanges = append(o.Exchanges, Exchange{ID: "2", Method: "GET", URL: site + "/api/jobs/9", Status: 200, Body: `{"id":9,"state":"` + state + `"}`, Background: true})
	}
}

// stars makes it the click of a button that has no form.
func stars(o *Observation) {
	o.Formless, o.Values, o.Button, o.Exchanges[0].Payload = true, nil, "Star", ""
	o.Page.Subject = Topic{Name: "Star", Lines: []string{"Tide tables", "Star"}}
}

const storedValues = `"name":"Ada Lovelace","email":"ada@example.org"`

// addresses makes it a PUT to a record whose id the form shows.
func addresses(id string) change {
	return func(o *Observation) {
		o.Values = append(o.Values, Value{Label: "Id", Names: []string{"id"}, Shown: []string{id}})
		o.Exchanges[0].Method, o.Exchanges[0].URL = "PUT", site+"/api/groups/"+id
	}
}

func prefixed(o *Observation) {
	o.Values[0].Names, o.Values[1].Names = []string{"root_name"}, []string{"root_email"}
}

func alsoSends(v Value, members string) change {
	return func(o *Observation) {
		o.Values, o.Exchanges[0].Payload = append(o.Values, v), "{"+storedValues+","+members+"}"
	}
}

func ticks(label, name, members string) change {
	return alsoSends(Value{Label: label, Kind: Ticked, Names: []string{name}, Shown: []string{"true"}, Verified: true}, members)
}

func typesJSON(members string) change {
	return alsoSends(typed("Metadata", "metadata", `{"town": "Leith", "rooms": [2, 3]}`), members)
}

func presses(button string) change { return func(o *Observation) { o.Button = button } }

func bringsAField(o *Observation) { o.Page.NewFields = 1 }

func deletesSeven(o *Observation) {
	stars(o)
	o.Exchanges[0].Method, o.Exchanges[0].URL = "DELETE", site+"/api/people/7"
}

func flips(o *Observation) { o.Page.Subject.Changed = true }

func longPage(o *Observation) { says(MarkData, strings.Fields(strings.Repeat("Guide ", 20))...)(o) }

// silent is a submit that the server answered with nothing, on a page that shows nothing.
func silent(changes ...change) Observation {
	o := saved()
	o.Page.Notices = nil
	for _, change := range changes {
		change(&o)
	}
	return o
}

const (
	blankForm  = `<form><input name="name"><input name="email"></form>`
	oldProfile = `<form><input name="name" value="Grace Hopper"><input name="email" value="grace@example.org"></form>`
	newProfile = `<form><input name="name" value="Ada Lovelace"><input name="email" value="ada@example.org"></form>`
	listed     = blankForm + `<table><tr><td>Ada Lovelace<td>ada@example.org</table>`
)

const oldRecord = `{"id":7,"name":"Grace Hopper","email":"grace@example.org"}`

var (
	choosesJapan = enters(Value{Label: "Country", Kind: Chosen, Names: []string{"to"}, Shown: []string{"Japan"}, Verified: true}, `{"to":"Japan"}`)
	choosesDeed  = enters(Value{Label: "Action", Kind: Chosen, Names: []string{"do"}, Shown: []string{"Move to the bin"}, Codes: []string{"bin"}, Verified: true}, `{"do":"bin"}`)
	editsSource  = enters(typed("Source", "source", "Baker\n  Food  14.25 EUR"), `{"source":"Baker\n  Food  14.25 EUR"}`)
)

// follows makes it the GET of a link, which redirects back.
func follows(path string) change {
	return func(o *Observation) {
		o.Exchanges[0] = Exchange{Method: "GET", URL: site + path, Document: true, Shown: true, Redirects: []int{302}, FinalURL: o.Page.From, Status: 200}
		o.Page.NewDocument = true
	}
}

// asksFirst makes a GET the only request.
func asksFirst(o *Observation) {
	o.Exchanges[0] = Exchange{Method: "GET", URL: site + "/api/people?name=Ada+Lovelace&email=ada@example.org", Status: 200, Body: "{}"}
}

func opensDialog(o *Observation) { o.Page.Dialog, o.Exchanges[0].Payload = true, `{"name":"cache"}` }

// signsInUnder ends on a page with a menu, a field and a word of waiting, which gets data so many times.
func signsInUnder(reads int) change {
	return func(o *Observation) {
		o.Values[0].Present, o.Values[1].Present = false, false
		says(Unmarked, "Confirm your email with the button")(o)
		o.Account, o.Page.NewFields = &Account{After: Offer{MenuSignOut: true}}, 1
		data := Exchange{Method: "GET", URL: site + "/api/nodes", Status: 200, Body: "{}", Authorized: true}
		o.Exchanges = append(o.Exchanges, slices.Repeat([]Exchange{data}, reads)...)
	}
}

func signsInByHeader(status int) change {
	return func(o *Observation) {
		o.Exchanges[0] = Exchange{Method: "GET", URL: site + "/api/", Status: status, Body: "{}", Authorized: true}
		o.Account = &Account{Name: "Ada Lovelace", After: Offer{SignOut: status == 200}}
	}
}

// reloadsWith brings the page anew, with a message that the server gives each time.
func reloadsWith(subject Topic) change {
	return func(o *Observation) {
		says(MarkLive, unknownWords)(o)
		rereads("<p>Tides", "<p>Tides<p>"+unknownWords)(o)
		o.Page.NewDocument, o.Page.Subject, o.Sources[0].Fresh = true, subject, true
	}
}

func publishes(path string) change {
	return func(o *Observation) {
		x := &o.Exchanges[0]
		x.URL, x.Payload, x.Body = site+path, `{"state":"live"}`, `{"id":9,"state":"live","author":{"id":3,"name":"Ada"}}`
	}
}

// confirmsDeletion posts a page back to itself. Asked again, that page has this status.
func confirmsDeletion(status int) change {
	return func(o *Observation) {
		const question = "<p>Ziur zaude?</p>"
		o.Formless, o.Button, o.Page.From = false, "Bai", site+"/people/7/delete"
		o.Exchanges[0] = Exchange{Method: "POST", URL: o.Page.From, Document: true, Shown: true, Redirects: []int{302}, FinalURL: site + "/people", Status: 200}
		o.Page.URL, o.Page.NewDocument = site+"/people", true
		o.Sources = []Source{{URL: o.Page.From, Document: true, Known: true, Before: question, Again: &Reread{Status: status, Body: question}}}
	}
}

func sendsRecord(o *Observation) { o.Exchanges[0].Payload = "{" + storedValues + "}" }

func sends(payload string) change { return func(o *Observation) { o.Exchanges[0].Payload = payload } }

func turnsOn(o *Observation) {
	o.Page.Subject.Ticked, o.Page.Subject.Boxes = "true", []bool{false, true}
}

func boxes(first, second string) string {
	return "<input type=checkbox " + first + "><input type=checkbox " + second + ">"
}

// landsOn leads to a page that has this text each time.
func landsOn(text string) change {
	return func(o *Observation) {
		redirects("/people/7")(o)
		says(Unmarked, text)(o)
		hasNow("<p>" + text)(o)
	}
}

func unchanged(o *Observation) { o.Values[0].Optional, o.Values[1].Optional = true, true }

// near puts the last text beside the form.
func near(o *Observation) { o.Page.Notices[len(o.Page.Notices)-1].Near = true }

// syncs makes it a form that the server keeps, and that was sent these texts by a socket.
func syncs(texts ...string) change {
	return func(o *Observation) {
		const socket = "wss://example.org/live"
		for _, text := range texts {
			o.Synced = append(o.Synced, Frame{URL: socket, Sent: true, Data: `["input",{"text":"` + text + `"}]`})
		}
		o.Exchanges[0] = Exchange{Method: "GET", URL: site + "/news", Status: 200, Background: true}
		o.Frames = []Frame{{URL: socket, Sent: true, Data: `["click",{"id":5}]`}, {URL: socket, Data: `["done",{"id":5}]`}}
	}
}

// sendsAhead has a file go up by itself, before a write that names it.
func sendsAhead(name string) change {
	return func(o *Observation) {
		o.Earlier = []Exchange{{Method: "POST", URL: site + "/uploads?filename=" + name, ContentType: "application/octet-stream", Status: 200}}
		o.Exchanges[0].Payload = `{"attachment":"` + name + `"}`
	}
}

// onlyOldRows makes the links and rows so far an app's frame, which was there before.
func onlyOldRows(o *Observation) {
	for i, n := range o.Page.Notices {
		o.Page.Notices[i].Old = n.Mark == MarkData
	}
}

func onlyName(o *Observation) { o.Values = o.Values[:1] }

// hasNow is what the next page, which was not seen before, serves when it is asked again.
func hasNow(body string) change {
	return func(o *Observation) {
		o.Sources = append(o.Sources, Source{URL: o.Page.URL, Document: true, Fresh: true, Again: &Reread{Status: 200, Body: body}})
	}
}

func choosesJapanByID(o *Observation) {
	enters(Value{Label: "Country", Kind: Chosen, Shown: []string{"Japan"}, Verified: true, Optional: true}, `{"id":1}`)(o)
}
