package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// objection is a witness's reason against ACCEPTED.
type objection struct {
	verdict Verdict
	reason  string
	call    *call
}

var (
	neverArrived = words.NewList(`refused|name not resolved|name resolution|unreachable|disconnected|cert|ssl|blocked by client|blocked by csp|tunnel|proxy|unsafe port|mixed content`)
	signInPaths  = words.NewList(`login|log in|logon|signin|sign in|sso|session new|sessions new|authorize|authenticate|anmelden|connexion|iniciar sesion|inloggen`)
	failurePaths = words.NewList(`error|errors|failed|failure|fail|denied|declined|rejected|expired|forbidden|unauthorized|maintenance|blocked|oops|sorry|invalid|unavailable|captcha|challenge`)
	successPaths = words.NewList(`thanks|thank*|success*|done|complete|completed|confirmation|confirmed|sent|saved|received|submitted|welcome|danke|merci|gracias`)
)

// objection judges one response.
func (c *call) objection() *objection {
	object := func(verdict Verdict, reason string) *objection { return &objection{verdict, reason, c} }
	// After a redirect that turned the write into a read, the status is another page's.
	handedOn := c.writes() && slices.ContainsFunc(c.Redirects, func(status int) bool { return status < statusTemporaryRedirect })
	switch status := c.Status; {
	case c.Pending && status == 0:
		return object(Uncertain, "the server has not answered")
	case c.Pending && status < 300 && !c.Shown:
		return object(Uncertain, "the server has not finished its answer")
	case handedOn && (status >= 400 || status == 0) && status != statusUnauthorized && status != statusForbidden && !failurePaths.In(words.Split(parseURL(c.FinalURL).Path)):
		return object(Uncertain, "the server redirected to a page that failed to load")
	case status == 0 && c.Method != socketMethod && (!c.writes() || neverArrived.In(words.Fold(c.Failure))):
		return object(Failed, "the server could not be reached")
	case status == 0 && c.Method != socketMethod:
		return object(Uncertain, "the request left, but no answer came back")
	case c.writes() && (status == statusGatewayTimeout || status == 524):
		return object(Uncertain, "a gateway gave up waiting for the server")
	case status >= 500, status == statusNotFound, status == statusMethodNotAllowed, status == statusRequestTimeout, status == statusTooManyRequests:
		return object(Failed, "")
	case status >= 400:
		return object(NotAccepted, "")
	case status == statusCreated && c.answer.Stance >= wire.Refuses:
		return object(Uncertain, "the status says created, but the response reports an error")
	case c.answer.Stance == wire.Breaks:
		return object(Failed, "the response reports a server error")
	case c.answer.Stance == wire.Refuses:
		return object(NotAccepted, "the response reports an error")
	case c.answer.Stance == wire.Doubts:
		return object(Uncertain, "the response suggests that it was not carried out")
	case c.writes() && c.Method != "POST" && strings.TrimSpace(c.Body) == "[]" && strings.Contains(c.address.RawQuery, "=eq."):
		return object(Uncertain, "the response lists no changed row") // PostgREST's answer when its policy hides the row
	case c.writes() && !c.Document && c.answer.Whole && c.answer.Stance == wire.Silent && !c.answer.SignIn && len(c.Redirects) == 0 && (c.answer.Blank || strings.Contains(c.ContentType, "json")):
		return object(Uncertain, "a web page came back instead of an answer, so the address may not exist")
	case c.Failure != "" && !strings.Contains(c.Failure, "ABORTED") && !strings.Contains(c.Failure, "ORB"):
		return object(Uncertain, "the page could not read the answer")
	case len(c.Redirects) > 0 && reportsFailure(c.FinalURL, c.URL):
		return object(NotAccepted, "the server redirected to an error address")
	}
	return nil
}

// reportsFailure recognises /error and ?error=taken in an address that was
// reached from another without them.
func reportsFailure(address, from string) bool {
	bad := func(address string) bool {
		path := parseURL(address).Path
		last := words.Split(path[strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1:])
		// A longer last segment is a slug made of someone's title.
		return strings.Count(last, " ") < 2 && failurePaths.In(last) || slices.ContainsFunc(wire.Query(address), func(p wire.Param) bool {
			key, value := lastKey(p.Name), words.Split(p.Value)
			switch key {
			case "error", "err", "errors", "errorcode", "failed":
				return !no.Is(value)
			case "status", "result", "state", "msg":
				return failurePaths.In(value)
			case "success", "ok", "saved", "sent":
				return no.Is(value)
			}
			return false
		})
	}
	return bad(address) && (!bad(from) || address == from)
}

// objection returns the gravest objection of the responses.
func (t *traffic) objection(o *Observation) *objection {
	var worst *objection
	rank := []Verdict{Uncertain, NotAccepted, Failed}
	for i, c := range t.main {
		found := c.objection()
		if found == nil || retried(c, t.main[i+1:]) {
			continue
		}
		if slices.ContainsFunc(t.main[:i], func(first *call) bool {
			return first.writes() && first.objection() == nil && retried(first, t.main[i:i+1])
		}) && !c.Pending {
			found = &objection{Uncertain, "the page sent it twice, and the second did not go through", c}
		}
		if worst == nil || slices.Index(rank, found.verdict) > slices.Index(rank, worst.verdict) {
			worst = found
		}
	}
	if worst != nil {
		if t.partial(worst) {
			worst.reason = "one request went through and another did not, so a part may be saved"
		}
		return worst
	}
	for i, c := range t.others {
		found := c.objection()
		switch {
		case found == nil, retried(c, t.others[i+1:]), c.Method == socketMethod && c.Pending:
		case t.follows(c) && found.verdict == Uncertain:
			return found
		case t.follows(c):
			return &objection{found.verdict, "the values were sent, but the request that completes them did not go through", c}
		case c.address.Host == t.decisive().address.Host && !o.likelyTelemetry(c) && !c.Pending && t.after(c, o):
			return &objection{Uncertain, "the values were sent, but another write to the site failed", c}
		}
	}
	if poll := t.progress(); poll != nil && poll.answer.Stance >= wire.Refuses {
		return &objection{Failed, "the server queued the work and then reported that it failed", poll}
	}
	return nil
}

// progress returns the last answer to the page's polls about work that was only queued.
func (t *traffic) progress() *call {
	if last := t.last(); last.Status != statusAccepted && !last.answer.Unfinished {
		return nil
	}
	for _, c := range slices.Backward(slices.Concat(t.reads, t.polls)) {
		if !c.Pending && !c.Document && t.follows(c) {
			return c
		}
	}
	return nil
}

// partial reports whether a write with some of the values went through despite the objection.
func (t *traffic) partial(against *objection) bool {
	return against.verdict != Uncertain && against.call.writes() && slices.ContainsFunc(t.main, func(c *call) bool {
		return c.writes() && c.carries > 0 && c.objection() == nil && c.endpoint() != against.call.endpoint()
	})
}

// doubled reports whether the page made the same successful write twice.
func (t *traffic) doubled() bool {
	return slices.ContainsFunc(t.main, func(a *call) bool {
		return a.writes() && a.objection() == nil && slices.ContainsFunc(t.main, func(b *call) bool {
			return a != b && a.endpoint() == b.endpoint() && a.Payload == b.Payload && a.carries > 0
		})
	})
}

func (t *traffic) last() *call { return t.main[len(t.main)-1] }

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

// after reports whether c started after the form's first request.
func (t *traffic) after(c *call, o *Observation) bool {
	index := func(c *call) int {
		return slices.IndexFunc(o.Exchanges, func(e Exchange) bool { return e.ID == c.ID && e.URL == c.URL })
	}
	return index(c) > index(t.main[0])
}

// retried reports whether the page sent the same again, as it does after
// refreshing a token. The later answer is then the one that counts.
func retried(c *call, later []*call) bool {
	return slices.ContainsFunc(later, func(again *call) bool {
		const expiredToken = 419
		if (c.Status == statusUnauthorized || c.Status == expiredToken) && c.carries > 0 && again.Payload == c.Payload {
			return true
		}
		return again.endpoint() == c.endpoint() && again.Method == c.Method && again.names() == c.names() && again.carries >= c.carries &&
			(again.Payload == c.Payload || slices.Equal(again.sent.keyList(), c.sent.keyList()) && !again.Pending)
	})
}

func (p *payload) keyList() []string {
	keys := make([]string, len(p.params))
	for i, param := range p.params {
		keys[i] = param.Name
	}
	return keys
}

// follows reports whether c continues the submit: it goes to an address under
// the submit's, or names something that the submit's answer named.
func (t *traffic) follows(c *call) bool {
	return slices.ContainsFunc(t.main, func(first *call) bool {
		if strings.Count(first.address.Path, "/") > 0 && len(first.address.Path) > 1 && strings.HasPrefix(c.endpoint(), first.endpoint()+"/") && !maybeTelemetry.Ends(c.names()) {
			return true
		}
		return !first.answer.Markup && !c.sent.reportsEvent() && slices.ContainsFunc(wire.Params("", first.Body), func(p wire.Param) bool {
			key := lastKey(p.Name)
			named := strings.HasSuffix(key, "id") || strings.HasSuffix(key, "token") || strings.HasSuffix(key, "url") || key == "job"
			return named && p.Value != "" && (slices.Contains(strings.Split(c.address.Path, "/"), p.Value) || p.Value == c.address.Path || len(p.Value) > 1 && len(c.sent.byText[tidy(p.Value)]) > 0)
		})
	})
}
