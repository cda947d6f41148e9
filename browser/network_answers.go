package browser

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// Bounds on the answers that a tab keeps.
const (
	maxAnswers     = 40
	maxAnswerBytes = 2 << 20
	maxAnswersSum  = 8 << 20
)

// Answer is the last good response to a GET by which a page got its document or its data.
type Answer struct {
	URL      string
	Document bool
	Body     string
	// Seq is that of its request. It sets the answer before or after others in the Log.
	Seq int

	header http.Header // of the request
	frame  *Frame
}

// isAnswer reports whether a finished request is a GET for a page or its data.
func (t *Tab) isAnswer(x *exchange) bool {
	data := x.scripted() && !x.Beacon && (strings.Contains(x.MIME, "json") || strings.Contains(x.MIME, "ml") || x.MIME == "text/plain")
	got := x.lastMethod == http.MethodGet && x.Status == http.StatusOK && x.Size <= maxAnswerBytes
	return got && t.number.Load() != 0 && (data || x.Type == "Document")
}

// fetchAnswer gets a body that nothing waits for.
func (t *Tab) fetchAnswer(x *exchange) {
	if !t.isAnswer(x) {
		return
	}
	t.answering++
	session := x.session
	background(func(ctx context.Context) {
		body, err := responseBody(client{ctx: ctx, session: session}, x.ID)
		t.browser.update(func() {
			t.answering--
			t.noteAnswer(x, body, err)
		})
	})
}

func (t *Tab) noteAnswer(x *exchange, body string, err error) {
	if err == nil && t.isAnswer(x) {
		t.storeAnswer(Answer{URL: x.FinalURL, Document: x.Type == "Document", Body: body, Seq: x.Seq, header: x.RequestHeader, frame: x.frame})
	}
}

// storeAnswer puts an answer in the place of the last one from its address. It runs under the lock.
func (t *Tab) storeAnswer(a Answer) {
	t.answers = append(slices.DeleteFunc(t.answers, func(old Answer) bool { return old.URL == a.URL }), a)
	sum := 0
	for i, kept := range slices.Backward(t.answers) {
		if sum += len(kept.Body); sum > maxAnswersSum || len(t.answers)-i > maxAnswers {
			t.answers = slices.Delete(t.answers, 0, i+1)
			break
		}
	}
}

// Answers returns the tab's last 40 answers, of up to 2 MB each and 8 MB together, oldest first.
func (t *Tab) Answers(ctx context.Context) []Answer {
	_ = t.browser.awaitFor(ctx, 500*time.Millisecond, func() bool { return t.answering == 0 }) // one that is late is left out
	return locked(t.browser, func() []Answer { return slices.Clone(t.answers) })
}

// Reread makes the GET of an answer again, with the page's cookies and headers
// and past its caches and service worker. The page is not told, and the Log does
// not show it. A redirect is not followed: its status is given as 302.
func (t *Tab) Reread(ctx context.Context, a Answer) (status int, body string, err error) {
	frame := t.main
	if a.frame != nil && slices.Contains(t.Frames(), a.frame) {
		frame = a.frame
	}
	header := map[string]string{}
	for name := range a.header {
		own := strings.HasPrefix(name, "Sec-") || strings.HasPrefix(name, "If-") || slices.Contains([]string{"User-Agent", "Upgrade-Insecure-Requests", "Content-Type"}, name)
		if !own {
			header[name] = a.header.Get(name)
		}
	}
	if a.Document {
		header = map[string]string{"Accept": "text/html,*/*;q=0.8"}
	}
	bypass := func(ctx context.Context, on bool) error {
		return proto.NetworkSetBypassServiceWorker{Bypass: on}.Call(frame.client(ctx))
	}
	if err := bypass(ctx, true); err != nil {
		return 0, "", err
	}
	defer func() { _ = bypass(context.WithoutCancel(ctx), false) }() // it fails only with the tab
	limit := time.Minute
	if deadline, ok := ctx.Deadline(); ok {
		limit = time.Until(deadline)
	}
	var got struct {
		Status int
		Body   string
	}
	if err := frame.Call(context.WithoutCancel(ctx), js.RereadFetch(a.URL, header, max(limit, 0).Milliseconds(), maxAnswerBytes), &got); err != nil {
		return 0, "", err
	}
	if got.Status == http.StatusOK {
		t.browser.update(func() {
			t.seq++
			a.Body, a.Seq = got.Body, t.seq
			t.storeAnswer(a)
		})
	}
	return got.Status, got.Body, nil
}

// isOwn reports whether our own scripts made a request.
func (t *Tab) isOwn(initiator *proto.NetworkInitiator) bool {
	if initiator == nil || initiator.Stack == nil || len(initiator.Stack.CallFrames) == 0 {
		return false
	}
	return initiator.Stack.CallFrames[0].URL == t.browser.secret
}
