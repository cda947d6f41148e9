package workflow

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

const socketMethod = "WS"

// call is an exchange, with what it carried and what its answer said.
type call struct {
	Exchange
	address *url.URL
	path    string // the words of the address's path that it does not share with the page's
	names   string // those, and the words of the operation that the payload names
	sent    *payload
	carries int  // how many of the form's values it has
	synced  bool // they went ahead of it, as they were typed
	answer  wire.Answer
}

func (o *Observation) newCall(exchange Exchange) *call {
	c := &call{Exchange: exchange, address: parseURL(exchange.URL), path: words.Split(o.beyond(exchange.URL))}
	params := slices.Concat(wire.Query(exchange.URL), wire.Params(exchange.ContentType, exchange.Payload))
	for segment := range strings.SplitSeq(c.address.Path, "/") { // as in /search/tides
		if segment != "" && slices.ContainsFunc(o.Values, func(v Value) bool { return v.Kind == Typed && slices.Contains(v.Shown, segment) }) {
			params = append(params, wire.Param{Value: segment})
		}
	}
	c.sent = newPayload(params)
	c.names = strings.TrimSpace(c.path + " " + c.operation())
	c.carries = o.carriedBy(c.sent)
	switch {
	case c.Shown && !strings.HasPrefix(exchange.Body, "{"): // the page itself is the better witness
		c.answer = wire.Answer{Markup: true}
	case c.writes() || c.carries > 0 || len(exchange.Body) < 4096: // a small read may tell of a queued job
		c.answer = wire.ReadAnswer(exchange.Body, o.echo)
	}
	return c
}

func (o *Observation) carriedBy(sent *payload) (count int) {
	for i := range o.Values {
		v := &o.Values[i]
		count += boolInt(sent.recognises(v) || v.Kind == Ticked && len(v.Names) > 0 && len(sent.under(v)) > 0)
	}
	return count
}

// operation returns the words by which a payload says what it is for.
func (c *call) operation() string {
	var parts []string
	for _, key := range []string{"action", "operationname", "intent", "op", "method", "mode"} {
		if values := c.sent.byKey[key]; len(values) == 1 && len(values[0]) < 60 && !c.sent.inRecords(key) {
			parts = append(parts, values[0])
		}
	}
	for key, meaning := range map[string]string{"autosave": "autosave", "validateonly": "validate", "dryrun": "validate"} {
		if slices.ContainsFunc(c.sent.byKey[key], yes.Is) {
			parts = append(parts, meaning)
		}
	}
	if c.Method == socketMethod && len(c.sent.params) > 0 && c.sent.params[0].Name == "" { // ["event", …]
		parts = append(parts, c.sent.params[0].Value[:min(len(c.sent.params[0].Value), 60)])
	}
	return words.Split(strings.Join(parts, " "))
}

func (c *call) writes() bool { return c.Writes() || c.JSONP && c.carries > 0 }

// Writes reports whether a request is of a kind that changes something. That is
// told by its method, but for the link that acts and then redirects to a page.
func (x *Exchange) Writes() bool {
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, x.Method) {
		return true
	}
	returns := x.Shown && len(x.Redirects) > 0 && value.SameSite(x.URL, x.FinalURL)
	return returns && (guardedAgainstForgery(x.URL) || deletesByAddress(x.URL)) && !signOut.In(words.Split(x.URL))
}

var forgeryKeys = words.Named("forgery-keys")

// guardedAgainstForgery recognises the token that only a request with effects needs.
func guardedAgainstForgery(address string) bool {
	return slices.ContainsFunc(wire.Query(address), func(p wire.Param) bool { return forgeryKeys.In(words.Split(p.Name)) })
}

// awaited reports whether the action is still waiting for this request's answer.
func (c *call) awaited() bool {
	return c.Pending && !c.Background && !c.Beacon && c.Method != socketMethod
}

func (c *call) endpoint() string { return c.address.Host + c.address.Path }

func (c *call) request() *Request {
	plain := url.URL{Scheme: c.address.Scheme, Host: c.address.Host, Path: c.address.Path}
	status := c.Status
	if len(c.Redirects) > 0 && status < statusBadRequest {
		status = c.Redirects[0]
	}
	request := &Request{Method: c.Method, URL: plain.String(), Status: status, Answerer: c.Answerer}
	if status == 0 {
		request.Failure = cmp.Or(c.Cause, c.Failure)
	}
	return request
}

// sendsFile reports whether the payload is a file by itself, whose bytes the browser does not show.
func (c *call) sendsFile() bool {
	kind := c.ContentType
	ofFile := kind != "" && !strings.Contains(kind, "form") && !strings.Contains(kind, "json")
	return ofFile && (c.Payload == "" || c.Method == "PUT" || wire.Binary(c.Payload))
}

// files returns the names of the files in a multipart payload, or the one that the address gives to bare bytes.
func (c *call) files() (names []string) {
	if c.sendsFile() {
		return c.sent.byKey["filename"]
	}
	for _, part := range strings.Split(c.Payload, `; filename="`)[1:] {
		if name, _, _ := strings.Cut(part, `"`); name != "" && name != "blob" {
			names = append(names, name)
		}
	}
	return names
}

var tokenKeys = words.Named("token-keys")

// sealed reports whether the payload cannot be searched for values.
func (c *call) sealed() bool {
	encrypted := slices.ContainsFunc(c.sent.params, func(p wire.Param) bool { return wire.Sealed(p.Value) && !tokenKeys.In(words.Split(p.Name)) })
	// Chrome shows nothing of a form that it sends itself with a file in it.
	withheld := c.Payload == "" && (c.sendsFile() || strings.Contains(c.ContentType, "multipart"))
	return c.writes() && (wire.Binary(c.Payload) || withheld || encrypted)
}

func (o *Observation) named(c *call) bool {
	return slices.ContainsFunc(o.Values, func(v Value) bool { return len(c.sent.under(&v)) > 0 })
}

func (o *Observation) ownSite(c *call) bool { return value.SameSite(c.URL, o.Page.From) }

// beyond returns the part of an address's path that it does not share with the
// form's page. What they share names the app, not the request.
func (o *Observation) beyond(address string) string {
	own, page := strings.Split(parseURL(address).Path, "/"), strings.Split(parseURL(o.Page.From).Path, "/")
	for len(own) > 0 && len(page) > 0 && own[0] == page[0] {
		own, page = own[1:], page[1:]
	}
	return strings.Join(own, "/")
}

// SamePage reports whether two addresses differ at most in their query, or in a fragment that is no route.
func SamePage(a, b string) bool {
	routeOf := func(address string) string {
		fragment, _, _ := strings.Cut(parseURL(address).Fragment, "?")
		if !strings.Contains(fragment, "/") {
			fragment = ""
		}
		return strings.TrimSuffix(pageOf(address), "/") + "#" + strings.TrimSuffix(fragment, "/")
	}
	return routeOf(a) == routeOf(b)
}

// segments returns an address's path, and with it the one that a front controller is given in its query.
func segments(address string) []string {
	route := strings.TrimSuffix(parseURL(address).Path, "/")
	frontController := route == "" || strings.HasPrefix(path.Base(route), "index.")
	if query := wire.Query(address); frontController && len(query) > 0 && strings.HasPrefix(query[0].Value, "/") {
		route += query[0].Value
	}
	return strings.Split(route, "/")
}

func parseURL(address string) *url.URL {
	parsed, err := url.Parse(address)
	if err != nil {
		return &url.URL{}
	}
	return parsed
}
