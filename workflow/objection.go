package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// HTTP statuses. Package net/http is not imported, as this module does no I/O.
const (
	statusOK                = 200
	statusCreated           = 201
	statusAccepted          = 202
	statusNoContent         = 204
	statusTemporaryRedirect = 307
	statusBadRequest        = 400
	statusUnauthorized      = 401
	statusForbidden         = 403
	statusPageExpired       = 419
	statusServerError       = 500
)

var (
	// failures are the statuses below 500 that say nothing of the values: not found, wrong method, too slow, too many.
	failures        = []int{404, 405, 408, 429}
	gatewayTimeouts = []int{504, 524}

	neverArrived, failurePaths = words.Named("never-arrived"), words.Named("failure-paths")
)

// objection is an answer's reason against a write.
type objection struct {
	verdict Verdict
	reason  string
	call    *call
}

// objections are tried in order on each answer.
var objections = []struct {
	holds   func(*call) bool
	verdict Verdict
	reason  string
}{
	{func(c *call) bool { return c.Pending && c.Status == 0 }, Uncertain, "the server has not answered"},
	{func(c *call) bool { return c.Pending && c.Status < 300 && !c.Shown }, Uncertain, "the server has not finished its answer"},
	{(*call).ledToBrokenPage, Uncertain, "the server redirected to a page that failed to load"},
	{(*call).neverArrived, Failed, "the server could not be reached"},
	{(*call).unanswered, Uncertain, "the request left, but no answer came back"},
	{func(c *call) bool { return c.writes() && slices.Contains(gatewayTimeouts, c.Status) }, Uncertain, "a gateway gave up waiting for the server"},
	{func(c *call) bool { return c.Status >= statusServerError || slices.Contains(failures, c.Status) }, Failed, ""},
	{func(c *call) bool { return c.Status >= statusBadRequest }, NotAccepted, ""},
	{func(c *call) bool { return c.Status == statusCreated && c.answer.Stance >= wire.Refuses }, Uncertain, "the status says created, but the response reports an error"},
	{func(c *call) bool { return c.answer.Stance == wire.Breaks }, Failed, "the response reports a server error"},
	{func(c *call) bool { return c.answer.Stance == wire.Refuses }, NotAccepted, "the response reports an error"},
	{func(c *call) bool { return c.answer.Stance == wire.Doubts }, Uncertain, "the response suggests that it was not carried out"},
	{(*call).changedNoRow, Uncertain, "the response lists no changed row"},
	{(*call).gotTheShell, Uncertain, "a web page came back instead of an answer, so the address may not exist"},
	{(*call).brokeOff, Uncertain, "the page could not read the answer"},
	{func(c *call) bool { return len(c.Redirects) > 0 && reportsFailure(c.FinalURL, c.URL) }, NotAccepted, "the server redirected to an error address"},
}

func (c *call) objection() *objection {
	for _, o := range objections {
		if o.holds(c) {
			return &objection{o.verdict, o.reason, c}
		}
	}
	return nil
}

// ledToBrokenPage: after a redirect that turned the write into a read, the status is another page's.
func (c *call) ledToBrokenPage() bool {
	handedOn := c.writes() && slices.ContainsFunc(c.Redirects, func(status int) bool { return status < statusTemporaryRedirect })
	refused := c.Status == statusUnauthorized || c.Status == statusForbidden || reportsFailure(c.FinalURL, c.URL)
	return handedOn && !refused && (c.Status >= statusBadRequest || c.Status == 0)
}

func (c *call) unanswered() bool { return c.Status == 0 && c.Method != socketMethod }

func (c *call) neverArrived() bool {
	return c.unanswered() && (!c.writes() || neverArrived.In(words.Fold(c.Failure+" "+c.Cause)))
}

// changedNoRow recognises an update that answers with the rows that it changed, and has none.
func (c *call) changedNoRow() bool {
	return c.writes() && c.Method != "POST" && c.address.RawQuery != "" && strings.TrimSpace(c.Body) == "[]"
}

// gotTheShell recognises the page that a single-page app's server gives for any address.
func (c *call) gotTheShell() bool {
	scripted := c.writes() && !c.Document && len(c.Redirects) == 0
	page := c.answer.Whole && !c.answer.SignIn
	return scripted && page && (c.answer.Blank || strings.Contains(c.ContentType, "json"))
}

func (c *call) brokeOff() bool {
	return c.Failure != "" && !strings.Contains(c.Failure, "ABORTED") && !strings.Contains(c.Failure, "ORB")
}

// reportsFailure recognises /error and ?error=taken in an address that was
// reached from another without them.
func reportsFailure(address, from string) bool {
	bad := func(address string) bool {
		path := parseURL(address).Path
		last := words.Split(path[strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1:])
		// A longer last segment is a slug made of someone's title.
		return strings.Count(last, " ") < 2 && failurePaths.In(last) || slices.ContainsFunc(wire.Query(address), func(p wire.Param) bool {
			return p.Value == "" && failurePaths.Is(lastKey(p.Name)) || wire.Objects(p)
		})
	}
	return bad(address) && (!bad(from) || address == from)
}
