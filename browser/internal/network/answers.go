package network

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// Bounds on the answers that a tab keeps.
const (
	maxAnswers     = 40
	MaxAnswerBytes = 2 << 20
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
	frame  proto.PageFrameID
}

// isAnswer reports whether a finished request is a GET for a page or its data.
func (o *Observer) isAnswer(x *Exchange) bool {
	textual := strings.Contains(x.MIME, "json") || strings.Contains(x.MIME, "ml") || x.MIME == "text/plain"
	data := x.scripted() && !x.Beacon && textual
	got := x.LastMethod == http.MethodGet && x.Status == http.StatusOK && x.Size <= MaxAnswerBytes
	return got && !o.tab.Page().Side && (data || x.Type == "Document")
}

// fetchAnswer gets a body that nothing waits for.
func (o *Observer) fetchAnswer(x *Exchange) {
	if !o.isAnswer(x) {
		return
	}
	o.answering++
	session := x.session
	monitor.Background(func(ctx context.Context) {
		body, err := FetchBody(direct{ctx, session}, x.ID)
		o.shared.Monitor.Update(func() {
			o.answering--
			o.noteAnswer(x, body, err)
		})
	})
}

func (o *Observer) noteAnswer(x *Exchange, body string, err error) {
	if err == nil && o.isAnswer(x) {
		o.storeAnswer(Answer{URL: x.FinalURL, Document: x.Type == "Document", Body: body, Seq: x.Seq, header: x.RequestHeader, frame: x.Frame})
	}
}

// storeAnswer puts an answer in the place of the last one from its address. It runs under the lock.
func (o *Observer) storeAnswer(a Answer) {
	o.answers = append(slices.DeleteFunc(o.answers, func(old Answer) bool { return old.URL == a.URL }), a)
	sum := 0
	for i, kept := range slices.Backward(o.answers) {
		if sum += len(kept.Body); sum > maxAnswersSum || len(o.answers)-i > maxAnswers {
			o.answers = slices.Delete(o.answers, 0, i+1)
			break
		}
	}
}

// Answers returns the tab's last 40 answers, of up to 2 MB each and 8 MB together, oldest first.
func (o *Observer) Answers(ctx context.Context) []Answer {
	_ = o.shared.Monitor.AwaitFor(ctx, 500*time.Millisecond, func() bool { return o.answering == 0 }) // one that is late is left out
	return monitor.Read(o.shared.Monitor, func() []Answer { return slices.Clone(o.answers) })
}

// Source returns the frame that asked for an answer, and the headers that a script must set to ask again.
func Source(a Answer) (frame proto.PageFrameID, header map[string]string) {
	if a.Document {
		return a.frame, map[string]string{"Accept": "text/html,*/*;q=0.8"}
	}
	header = map[string]string{}
	for name := range a.header {
		own := strings.HasPrefix(name, "Sec-") || strings.HasPrefix(name, "If-") || slices.Contains([]string{"User-Agent", "Upgrade-Insecure-Requests", "Content-Type"}, name)
		if !own {
			header[name] = a.header.Get(name)
		}
	}
	return a.frame, header
}

// Renew stores the body that an answer's address has just given.
func (o *Observer) Renew(a Answer, body string) {
	a.Body, a.Seq = body, o.tab.Next()
	o.storeAnswer(a)
}
