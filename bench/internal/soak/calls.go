package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures"
)

type args = client.Args

// call is one use of a tool, with what is known to be true of it.
type call struct {
	tool string
	args args
	// want is in the right reply, and never is in no true one.
	want, never string
	// mark is a value that no other submit has.
	mark string
	// static calls need no Chrome, so its death is no excuse for them. A call
	// that opens a page does not depend on what the tab held before.
	static, opens bool
}

// draw returns a few calls that belong together. Their mark also goes into
// pages and addresses, so that a reply meant for another client is noticed.
func draw(random *rand.Rand, site, mark string) []call {
	submit := func(path, want string, pairs ...string) []call {
		return []call{{tool: "form_fill", args: args{"url": site + path, "fields": client.Fields(pairs...), "submit": true}, want: "\n" + want, mark: mark, opens: true}}
	}
	article := site + "/research/tidal"
	choices := [][]call{
		submit("/forms/contact", "ACCEPTED", "Name", mark, "Email", "ada@example.org", "Topic", "Press", "Message", "Hello"),
		submit("/forms/shipping", "ACCEPTED", "Name", mark, "Country", "Japan", "City", "Osaka"),
		submit("/forms/signup", "NOT ACCEPTED", "Username", "ada", "Email", mark+"@example.org"),
		submit("/forms/settings", "FAILED", "Display name", mark),
		submit("/forms/shipping", "NOT SUBMITTED", "Name", mark, "Country", "Japan", "City", "Berlin"),
		{
			{tool: "read", args: args{"url": article, "query": "audited output"}, want: "61.4", static: true},
			{tool: "cite", args: args{"url": article, "quote": "generated 61.4 gigawatt-hours"}, want: "\nVERIFIED", never: "\nNOT VERIFIED", static: true},
			{tool: "cite", args: args{"url": article, "quote": "generated 95 gigawatt-hours"}, want: "\nNOT VERIFIED", never: "\nVERIFIED", static: true},
		},
		{{tool: "read", args: args{"url": site + "/research/archive"}, want: "\nCHALLENGE", never: "\nREAD", static: true}},
		{{tool: "read", args: args{"url": site + "/research/live", "mode": "browser"}, want: "14 megawatts"}},
		{
			{tool: "navigate", args: args{"url": site + "/forms/signup?" + mark}, want: mark, opens: true},
			{tool: "type", args: args{"target": "Username", "text": mark}, want: "\nFILLED", never: "\nMISMATCH"},
			{tool: "snapshot", args: args{}, want: `= "` + mark + `"`},
			{tool: "look", args: args{"force": true}, want: "Create account"},
		},
		{
			{tool: "navigate", args: args{"url": article}, want: "Marram Sound", opens: true},
			{tool: "click", args: args{"target": "the same design"}, want: "/research/turbines"},
			{tool: "eval", args: args{"expression": "location.pathname"}, want: "/research/turbines"},
		},
	}
	return choices[random.IntN(len(choices))]
}

// answered is a call and how it went.
type answered struct {
	call
	reply client.Reply
	// shaken is set if Chrome was killed since the client last began to open a page with success.
	shaken bool
}

func (a answered) has(text string) bool { return strings.Contains("\n"+a.reply.Text, text) }

func (a answered) String() string { return fmt.Sprintf("%s %v: %q", a.tool, a.args, a.reply.Text) }

type grade int

const (
	right grade = iota
	// interrupted is a truthful failure that a killed Chrome explains, and unexplained one that it does not.
	interrupted
	unexplained
	wrong
)

// grade judges a reply, given the posts that carried the call's mark.
func (a answered) grade(posts []fixtures.Request) grade {
	saved := len(posts) > 0 && posts[0].Status/100 == 2
	doubts := a.reply.Says("UNCERTAIN") || a.reply.IsError && a.has(" may ")
	switch accepted := a.reply.Says("ACCEPTED"); {
	case len(posts) > 1, accepted && !saved, saved && !accepted && !doubts,
		len(posts) > 0 && a.reply.Says("NOT SUBMITTED", "NO EFFECT"), a.never != "" && a.has(a.never):
		return wrong
	case a.has(a.want) && !a.reply.IsError:
		return right
	case a.shaken && !a.static && !a.reply.Says("ERROR internal"):
		return interrupted
	}
	return unexplained
}

// postsByMark sorts writes by the marks in their values.
func postsByMark(writes []fixtures.Request) map[string][]fixtures.Request {
	posts := map[string][]fixtures.Request{}
	for _, write := range writes {
		for _, values := range write.Form {
			if mark, _, _ := strings.Cut(values[0], "@"); strings.HasPrefix(mark, markPrefix) {
				posts[mark] = append(posts[mark], write)
			}
		}
	}
	return posts
}
