package workflow_test

import (
	"testing"

	. "github.com/readback-mcp/readback/workflow"
)

// The texts in Basque stand for any language that is not known.
func TestWhatCountsAsAResult(t *testing.T) {
	says := func(o *Observation, mark Mark, texts ...string) {
		o.Page.Notices = nil
		for _, text := range texts {
			o.Page.Notices = append(o.Page.Notices, Notice{Text: text, Mark: mark})
		}
	}
	redirects := func(o *Observation, path string, formStays bool, texts ...string) {
		x := &o.Exchanges[0]
		x.Document, x.Shown, x.Redirects, x.FinalURL, x.Body = true, true, []int{302}, site+path, "<p></p>"
		o.Page.URL, o.Page.NewDocument = site+path, true
		o.Values[0].Present, o.Values[1].Present = formStays, formStays
		says(o, Unmarked, texts...)
	}
	returns := func(o *Observation, result string) {
		o.Exchanges[0].Body = "0:{\"a\":\"$@1\"}\n1:" + result + "\n"
		o.Values[0].After, o.Values[1].After = nil, nil
		says(o, MarkLive, "Ezin izan da gorde")
	}
	polls := func(o *Observation, status int, state, text string) {
		o.Exchanges[0].Status, o.Exchanges[0].Body = status, `{"id":9,"state":"queued"}`
		o.Exchanges = append(o.Exchanges, Exchange{ID: "2", Method: "GET", URL: site + "/api/jobs/9", Status: 200, Body: `{"id":9,"state":"` + state + `"}`, Background: true})
		says(o, Unmarked, text)
	}
	for name, c := range map[string]struct {
		change func(*Observation)
		want   Verdict
	}{
		"an action's unread message":  {func(o *Observation) { returns(o, `{"message":"Ezin izan da gorde"}`) }, Uncertain},
		"an action's message with ok": {func(o *Observation) { returns(o, `{"ok":true,"message":"Gorde da"}`) }, Accepted},
		"a job that still runs":       {func(o *Observation) { polls(o, 202, "running", "Lanean") }, Uncertain},
		"a job that failed":           {func(o *Observation) { polls(o, 202, "failed", "Amaituta") }, Failed},
		"a job queued under a 200":    {func(o *Observation) { polls(o, 200, "failed", "Received") }, Failed},
		"a job that succeeded":        {func(o *Observation) { polls(o, 202, "succeeded", "Amaituta") }, Accepted},
		"a text that trails off":      {func(o *Observation) { says(o, MarkLive, "Gordetzen…") }, Uncertain},
		"a value shown cut short":     {func(o *Observation) { redirects(o, "/me", false, "Saved", "Name: Ada Lovel") }, Uncertain},
		"a value shown abridged":      {func(o *Observation) { redirects(o, "/me", false, "Saved", "Ada Lovel…", "ada") }, Accepted},
		"a value also shown whole":    {func(o *Observation) { redirects(o, "/me", false, "Saved", "Ada Lovel", "Ada Lovelace") }, Accepted},
		"a sentence about a value":    {func(o *Observation) { redirects(o, "/form", true, "ada@example.org helbidea hartuta dago") }, Uncertain},
		"a value above its form":      {func(o *Observation) { redirects(o, "/form", true, "Ada Lovelace") }, Accepted},
		"a record's address":          {func(o *Observation) { redirects(o, "/people/7", false, "Pertsona") }, Accepted},
		"a version in the address":    {func(o *Observation) { redirects(o, "/v2/hasiera", false, "Hasiera") }, Uncertain},
		"a status in the address":     {func(o *Observation) { redirects(o, "/500.html", false, "Barkatu") }, Uncertain},
		"an error page's id":          {func(o *Observation) { redirects(o, "/x", false, "Barkatu", "Request ID: 8f3a21") }, Uncertain},
		"a home page's section": {func(o *Observation) {
			redirects(o, "/start", false, "Acme", "Tools for makers", "Saved searches", "Over 900 parcels delivered")
		}, Uncertain},
		"a confirmation further down": {func(o *Observation) {
			redirects(o, "/start", false, "Acme", "Tools for makers", "Your message was sent")
		}, Accepted},
		"a button named Done": {func(o *Observation) {
			redirects(o, "/x", false, "Ez dago lekurik", "Done")
			o.Page.Buttons = []string{"Done"}
		}, Uncertain},
		"no row changed": {func(o *Observation) {
			x := &o.Exchanges[0]
			x.Method, x.URL, x.Body = "PATCH", site+"/rest/people?id=eq.4", "[]"
		}, Uncertain},
		"one green text": {func(o *Observation) {
			redirects(o, "/form", true)
			says(o, MarkGreen, "Mezua bidali da")
		}, Accepted},
		"a green text among others": {func(o *Observation) {
			redirects(o, "/form", true, "Helbidea hartuta dago")
			o.Page.Notices = append(o.Page.Notices, Notice{Text: "Ondo", Mark: MarkGreen})
		}, Uncertain},
	} {
		o := saved()
		c.change(&o)
		if got := Judge(o); got.Verdict != c.want {
			t.Errorf("%s: %s (%s), want %s", name, got.Verdict, got.Reason, c.want)
		}
	}
}
