package workflow

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

const (
	socketMethod = "WS"
	trackerNames = `track|tracking|tracker|log|logging|stats|stat|identify|hit|tr|ga`
)

// call is an exchange, with what it carried and what its answer said.
type call struct {
	Exchange
	address *url.URL
	path    string // the part of the address's path that it does not share with the page's
	sent    *payload
	carries int // how many of the form's values it has
	answer  wire.Answer
}

func (c *call) writes() bool {
	return c.Method != "GET" && c.Method != "HEAD" && c.Method != "OPTIONS"
}

func (c *call) endpoint() string { return c.address.Host + c.address.Path }

func (c *call) request() *Request {
	plain := url.URL{Scheme: c.address.Scheme, Host: c.address.Host, Path: c.address.Path}
	status := c.Status
	if len(c.Redirects) > 0 && status < statusBadRequest {
		status = c.Redirects[0]
	}
	request := &Request{Method: c.Method, URL: plain.String(), Status: status}
	if status == 0 {
		request.Failure = c.Failure
	}
	return request
}

// sealed reports whether the payload cannot be searched for values.
func (c *call) sealed() bool {
	return c.writes() && (wire.Binary(c.Payload) || c.Payload == "" && c.ContentType != "" && !strings.Contains(c.ContentType, "urlencoded") && !strings.Contains(c.ContentType, "json") ||
		slices.ContainsFunc(c.sent.params, func(p wire.Param) bool {
			return wire.Sealed(p.Value) && !tokenKeys.In(words.Split(p.Name))
		}))
}

// names is the words that say what the request is for.
func (c *call) names() string {
	text := c.path
	for _, p := range c.sent.params {
		switch key := lastKey(p.Name); {
		case key == "action", key == "operationname", key == "intent", key == "op", key == "method", key == "mode":
			text += " " + p.Value
		case (key == "autosave" || key == "draft" || key == "validateonly" || key == "dryrun") && yes.Is(tidy(p.Value)):
			text += " " + p.Name
		}
	}
	return words.Split(text)
}

var (
	tokenKeys = words.NewList(`token|csrf*|xsrf*|nonce|viewstate*|eventvalidation|signature|captcha|recaptcha|session|key`)
	telemetry = words.NewList(`analytics|telemetry|collect|beacon|pixel|metrics|rum|gtm|gtag|sentry|envelope|pageview|vitals|heartbeat|ping|keepalive|impression*|matomo|piwik|mixpanel|amplitude|hotjar|doubleclick|posthog|clarity|csp report`)
	// These also name real things, such as a parcel to track or a calendar's
	// events; the first are taken for analytics unless the page is about them.
	trackers       = words.NewList(trackerNames)
	maybeTelemetry = words.NewList(trackerNames + `|event|events|logs|batch|poll|presence|activity|report|errors|audit|insights|monitor*|ev|t|e|i`)
	rehearsals     = words.NewList(`autosave*|auto save|draft|drafts|validate*|validation|check|availability|available|exists|preview|suggest*|autocomplete|typeahead|lookup|dry run|strength`)
)

// traffic is the requests of a submit, sorted by their part in it.
type traffic struct {
	main   []*call // carry the form
	others []*call // writes that the action caused and that carry none of it
	reads  []*call
	polls  []*call // reads that a timer made
	aside  []*call // carry values, but to analytics, an autosave or a validator
}

func (o *Observation) traffic() traffic {
	var t traffic
	for _, c := range o.calls() {
		declared := o.Action != "" && c.endpoint() == parseURL(o.Action).Host+parseURL(o.Action).Path && (c.writes() || c.Document)
		switch {
		case c.Document && !c.Background && (c.writes() && (c.Shown || declared) || declared && c.address.RawQuery != ""):
			t.main = append(t.main, c)
		case o.incidental(c, declared):
			if c.carries > 0 {
				t.aside = append(t.aside, c)
			}
			if c.Background && !c.writes() {
				t.polls = append(t.polls, c)
			}
		case c.carries > 0, declared && c.writes() && c.Payload != "" && o.named(c):
			t.main = append(t.main, c)
		case c.writes():
			t.others = append(t.others, c)
		default:
			t.reads = append(t.reads, c)
		}
	}
	// Next to a write, a read that has a value is a refresh or a thank-you page.
	if slices.ContainsFunc(t.main, (*call).writes) || len(t.others) > 0 && !slices.ContainsFunc(t.main, func(c *call) bool { return c.carries >= o.filled() }) {
		for _, c := range t.main {
			if !c.writes() {
				t.reads = append(t.reads, c)
			}
		}
		t.main = slices.DeleteFunc(t.main, func(c *call) bool { return !c.writes() })
	}
	t.demote(o)
	return t
}

// demote sets aside what only resembles the submit, once a better candidate is known.
func (t *traffic) demote(o *Observation) {
	suspect := func(c *call) bool {
		return !c.Document && (o.likelyTelemetry(c) || c.Beacon || telemetry.In(c.names()) || c.rehearses())
	}
	if slices.ContainsFunc(t.main, func(c *call) bool { return !suspect(c) }) {
		t.main = slices.DeleteFunc(t.main, suspect)
	}
	// A third party that is told a part of what the site itself is told is a bystander.
	most, home := 0, parseURL(o.Page.From).Host
	for _, c := range t.main {
		if c.address.Host == home {
			most = max(most, c.carries)
		}
	}
	t.main = slices.DeleteFunc(t.main, func(c *call) bool {
		return c.address.Host != home && !c.Document && most >= o.filled() && most > 0
	})
	if len(t.main) == 0 {
		t.others = slices.DeleteFunc(t.others, o.likelyTelemetry)
		t.main = slices.DeleteFunc(slices.Clone(t.others), func(c *call) bool { return c.Method == socketMethod && len(t.others) > 1 && c.Body == "" })
		t.others = nil
	}
}

// incidental reports whether a request is not the submit, whatever it carries.
func (o *Observation) incidental(c *call, declared bool) bool {
	names := c.names()
	host := ""
	if c.address.Host != parseURL(o.Page.From).Host {
		host = words.Fold(c.address.Hostname())
	}
	// An app about drafts or metrics has them in its pages' addresses too.
	wanted := words.Split(o.Button + " " + path.Dir(parseURL(o.Page.From).Path))
	switch {
	case c.rehearses() && !rehearsals.In(words.Fold(o.Button)) && !records.In(wanted) && (!declared || !rehearsals.In(words.Split(c.path))):
		return true
	case declared && c.carries > 0 && !c.Background:
		return false
	case c.Background, trackers.Ends(words.Split(c.path)) && !trackers.In(wanted) && c.Method == "POST",
		telemetry.In(names+" "+host) && (!telemetry.In(wanted) || c.sent.reportsEvent() || c.carries == 0):
		return true
	}
	// A beacon, or a post to /events, is the submit only if it has most of the form.
	return c.Method != socketMethod && c.sent.reportsEvent() && (o.likelyTelemetry(c) && !o.named(c) || maybeTelemetry.Ends(names) || c.Beacon) ||
		(c.Beacon || o.likelyTelemetry(c)) && c.carries*2 <= o.filled()
}

// rehearses reports whether the request is named like an autosave or a validation.
func (c *call) rehearses() bool { return rehearsals.In(c.names()) && !concluding.Ends(c.names()) }

var records = words.NewList(`drafts|checks|availability|suggestions|validations`)

var concluding = words.NewList(`submit|publish|send|confirm|complete|finalize|commit|check in|check out`)

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (o *Observation) likelyTelemetry(c *call) bool {
	return c.Method != socketMethod && (maybeTelemetry.Ends(words.Split(c.path)) && (o.filled() > 0 || !o.ownSite(c) || c.Method == "POST") || c.sent.reportsEvent() ||
		c.carries == 0 && len(c.sent.byKey["event"])+len(c.sent.byKey["eventname"])+len(c.sent.byKey["metric"]) > 0)
}

var eventNames = words.NewList(`submit*|click*|view*|track*|conversion|form|lead|signup|sign up|pageview`)

// reportsEvent recognises the {"event": "form_submit"} of an analytics call.
func (p *payload) reportsEvent() bool {
	return slices.ContainsFunc(slices.Concat(p.byKey["event"], p.byKey["eventname"], p.byKey["eventtype"]), func(name string) bool {
		return eventNames.In(words.Split(name))
	})
}

func (o *Observation) named(c *call) bool {
	return slices.ContainsFunc(o.Values, func(v Value) bool { return len(c.sent.under(&v)) > 0 })
}

// filled counts the values by which a request can be recognised.
func (o *Observation) filled() int {
	count := 0
	for i := range o.Values {
		if v := &o.Values[i]; v.Kind == Typed && !v.Secret && !v.empty() {
			count++
		}
	}
	return count
}

// ownSite compares the last two labels of the host, which is close enough to
// tell an app's API from a third party.
func (o *Observation) ownSite(c *call) bool {
	site := func(host string) string {
		labels := strings.Split(host, ".")
		return strings.Join(labels[max(0, len(labels)-2):], ".")
	}
	return site(c.address.Hostname()) == site(parseURL(o.Page.From).Hostname())
}

// beyond returns the part of an address's path that it does not share with the
// form's page. What they share names the app, not the request.
func (o *Observation) beyond(address string) string {
	own, page := strings.Split(parseURL(address).Path, "/"), strings.Split(parseURL(o.Page.From).Path, "/")
	for len(own) > 0 && len(page) > 0 && own[0] == page[0] {
		own, page = own[1:], page[1:]
	}
	return strings.Join(own, "/")
}

func parseURL(address string) *url.URL {
	parsed, err := url.Parse(address)
	if err != nil {
		return &url.URL{}
	}
	return parsed
}

func (o *Observation) calls() []*call {
	var calls []*call
	for _, exchange := range o.Exchanges {
		if exchange.Method != "OPTIONS" {
			calls = append(calls, o.newCall(exchange))
		}
	}
	return append(calls, o.socketCalls()...)
}

func (o *Observation) newCall(exchange Exchange) *call {
	c := &call{Exchange: exchange, address: parseURL(exchange.URL)}
	c.path = o.beyond(exchange.URL)
	params := slices.Concat(wire.Query(exchange.URL), wire.Params(exchange.ContentType, exchange.Payload))
	for segment := range strings.SplitSeq(c.address.Path, "/") { // as in /search/tides
		if slices.ContainsFunc(o.Values, func(v Value) bool { return v.Kind == Typed && slices.Contains(v.Shown, segment) }) && segment != "" {
			params = append(params, wire.Param{Value: segment})
		}
	}
	c.sent = newPayload(params)
	for i := range o.Values {
		if c.sent.recognises(&o.Values[i]) {
			c.carries++
		}
	}
	c.answer = wire.ReadAnswer(exchange.Body, o.echo)
	if c.Shown && c.answer.Markup { // the page itself is the better witness
		c.answer = wire.Answer{Markup: true}
	}
	return c
}

// echo reports whether text is one of the form's own values.
func (o *Observation) echo(text string) bool {
	text = tidy(text)
	return text != "" && slices.ContainsFunc(o.Values, func(v Value) bool {
		return v.Kind != Ticked && slices.ContainsFunc(v.spellings(), func(own string) bool { return distinctive(own) && tidy(own) == text })
	})
}
