package workflow

import (
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// traffic is the requests of an action, sorted by their part in it.
type traffic struct {
	main   []*call // are the write
	others []*call // writes that the action caused and that carry none of the form
	reads  []*call
	polls  []*call // reads that a timer made
	aside  []*call // carry values, but to analytics, an autosave or a validator
}

func (o *Observation) traffic() traffic {
	var t traffic
	var calls []*call
	for _, exchange := range o.Exchanges {
		if exchange.Method != "OPTIONS" {
			calls = append(calls, o.newCall(exchange))
		}
	}
	for _, c := range append(calls, o.socketCalls()...) {
		switch {
		case t.onlyFollows(c):
			t.reads = append(t.reads, c)
		case o.sendsTheForm(c), len(t.main)+len(t.others) == 0 && o.signsInByHeader(c):
			t.main = append(t.main, c)
		case c.Background && !c.writes():
			t.polls = append(t.polls, c)
		case o.incidental(c):
			if c.carries > 0 {
				t.aside = append(t.aside, c)
			}
		case c.carries > 0 && (c.writes() || !o.Formless), o.declared(c) && o.named(c):
			t.main = append(t.main, c)
		case c.writes():
			t.others = append(t.others, c)
		default:
			t.reads = append(t.reads, c)
		}
	}
	t.narrow(o)
	return t
}

// declared reports whether a request goes where the form says that it goes.
func (o *Observation) declared(c *call) bool {
	return o.Action != "" && c.endpoint() == pageOf(o.Action) && (c.writes() || c.Document)
}

// onlyFollows recognises the POST by which a script goes to the address that the answer to its write has named.
func (t *traffic) onlyFollows(c *call) bool {
	if !c.Document || !c.writes() || len(c.Redirects) == 0 || len(c.sent.params) != 1 {
		return false
	}
	return slices.ContainsFunc(slices.Concat(t.main, t.others), func(write *call) bool {
		return slices.ContainsFunc(wire.Params("", write.Body), func(p wire.Param) bool { return p.Value == c.sent.params[0].Value })
	})
}

// sendsTheForm recognises the browser's own submission.
func (o *Observation) sendsTheForm(c *call) bool {
	if !c.Document || c.Background {
		return false
	}
	if c.writes() {
		return c.Shown || o.declared(c)
	}
	return o.declared(c) && c.address.RawQuery != ""
}

// signsInByHeader recognises HTTP Basic: the first question that has the credentials is the sign-in.
func (o *Observation) signsInByHeader(c *call) bool {
	return o.Account != nil && c.Authorized && !c.writes() && !c.Background
}

// narrow sets aside what only resembles the write, once a better candidate is known.
func (t *traffic) narrow(o *Observation) {
	whole := func(c *call) bool { return c.carries >= max(o.filled(), 1) }
	// Next to a write, a read that has a value is a refresh or a thank-you page.
	if slices.ContainsFunc(t.main, (*call).writes) || len(t.others) > 0 && !slices.ContainsFunc(t.main, whole) {
		t.reads = append(t.reads, keep(t.main, func(c *call) bool { return !c.writes() })...)
		t.main = keep(t.main, (*call).writes)
	}
	// A third party that is told what the site itself is told is a bystander.
	home := func(c *call) bool { return c.Document || c.address.Host == parseURL(o.Page.From).Host }
	if slices.ContainsFunc(t.main, func(c *call) bool { return home(c) && whole(c) }) {
		t.main = keep(t.main, home)
	}
	if len(t.main) == 0 {
		t.main, t.others = keep(t.others, func(c *call) bool { return !o.likelyTelemetry(c) }), nil
	}
	for _, better := range []func(*call) bool{o.unsuspected, func(c *call) bool { return c.Document || !c.asks() }, answeredOrHTTP} {
		if slices.ContainsFunc(t.main, better) {
			t.main = keep(t.main, better)
		}
	}
}

func answeredOrHTTP(c *call) bool { return c.Method != socketMethod || c.carries > 0 || !c.Pending }

func keep(calls []*call, wanted func(*call) bool) []*call {
	return slices.DeleteFunc(slices.Clone(calls), func(c *call) bool { return !wanted(c) })
}

var (
	telemetry, trackers, maybeTelemetry = words.Named("telemetry"), words.Named("trackers"), words.Named("maybe-telemetry")
	rehearsals, trials, concluding      = words.Named("rehearsals"), words.Named("trials"), words.Named("concluding")
	records, eventNames                 = words.Named("records"), words.Named("event-names")
	reads, layout                       = words.Named("reads"), words.Named("layout")
)

// incidental reports whether a request is not the write, whatever it carries.
func (o *Observation) incidental(c *call) bool {
	// An app about drafts or metrics has them in its pages' addresses too.
	wanted := words.Split(o.Button + " " + path.Dir(parseURL(o.Page.From).Path))
	switch {
	case c.Background, o.rehearses(c, wanted):
		return true
	case o.declared(c) && c.carries > 0:
		return false
	case c.carries == 0 && c.savesLayout() && !layout.In(words.Fold(o.Button)):
		return true
	}
	return o.tracks(c, wanted)
}

// rehearses recognises a validation, and an autosave beside a submit. By itself an autosave is the write.
func (o *Observation) rehearses(c *call, wanted string) bool {
	if concluding.Ends(c.names) || records.In(wanted) {
		return false
	}
	named := func(list words.List) bool {
		return list.In(c.names) && !list.In(words.Fold(o.Button)) && (!o.declared(c) || !list.In(c.path))
	}
	return named(trials) || named(rehearsals) && !o.Formless
}

func (o *Observation) tracks(c *call, wanted string) bool {
	names := c.names
	if !o.ownSite(c) {
		names += " " + words.Fold(c.address.Hostname())
	}
	reportsEvent := c.Method != socketMethod && c.sent.reportsEvent()
	switch {
	case c.Method == "POST" && trackers.Ends(c.path) && !trackers.In(wanted):
		return true
	case telemetry.In(names) && (!telemetry.In(wanted) || reportsEvent || c.carries == 0):
		return true
	case reportsEvent:
		return !o.named(c) || c.Beacon || maybeTelemetry.Ends(c.names)
	}
	// A beacon, or a post to /events, is the write only if it has most of the form.
	return (c.Beacon || o.likelyTelemetry(c)) && c.carries*2 <= o.filled()
}

func (o *Observation) unsuspected(c *call) bool {
	suspect := o.likelyTelemetry(c) || c.Beacon || telemetry.In(c.names)
	final := concluding.Ends(c.names) || !rehearsals.In(c.names) && !trials.In(c.names)
	return c.Document || !suspect && final
}

func (o *Observation) likelyTelemetry(c *call) bool {
	if c.Method != "POST" && c.Method != "GET" {
		return false
	}
	namesEvent := len(c.sent.byKey["event"])+len(c.sent.byKey["eventname"])+len(c.sent.byKey["metric"]) > 0
	return maybeTelemetry.Ends(c.path) || c.sent.reportsEvent() || c.carries == 0 && namesEvent
}

// ownBusiness reports whether the action made a request to its own site, and not to report on itself.
func (o *Observation) ownBusiness(c *call) bool {
	return !c.Background && !c.Beacon && o.ownSite(c) && !telemetry.In(c.names)
}

// reportsEvent recognises the {"event": "form_submit"} of an analytics call.
func (p *payload) reportsEvent() bool {
	return slices.ContainsFunc(slices.Concat(p.byKey["event"], p.byKey["eventname"], p.byKey["eventtype"]), func(name string) bool {
		return eventNames.In(words.Split(name))
	})
}

// asks reports whether a POST or a socket message is named like a question.
func (c *call) asks() bool {
	if c.Method != "POST" && c.Method != socketMethod {
		return !c.writes()
	}
	last := words.Split(path.Base(c.address.Path[strings.LastIndexByte(c.address.Path, '.')+1:]))
	named := reads.Ends(c.names) || reads.Starts(last) || reads.Starts(c.operation())
	return named || wire.OnlyQueries(c.sent.params)
}

// savesLayout recognises the state of an app's own furniture, by its address or by the names in its payload.
func (c *call) savesLayout() bool {
	if !c.writes() || c.Method == "DELETE" {
		return false
	}
	count := 0
	for _, p := range c.sent.params[:min(len(c.sent.params), 100)] {
		count += boolInt(layout.In(words.Split(p.Name)))
	}
	return layout.Ends(c.names) || count*2 > min(len(c.sent.params), 100)
}

// decisive is the request that carried most of the form.
func (t *traffic) decisive() *call {
	best := t.main[0]
	for _, c := range t.main {
		if c.carries >= best.carries {
			best = c
		}
	}
	return best
}
