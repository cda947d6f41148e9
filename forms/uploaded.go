package forms

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// A handover is files that were given to a page at one time.
type handover struct {
	frame *browser.Frame
	names []string
	at    time.Time
}

// handOver notes that files are about to be given. Those given before get the
// time to set off first, so that each request can be told to belong to one.
func (f *filler) handOver(ctx context.Context, frame *browser.Frame, paths []string) (*handover, error) {
	if len(f.handovers) > 0 {
		if _, err := f.watch.Settle(ctx, 0); err != nil {
			return nil, err
		}
	}
	h := &handover{frame, baseNames(paths), time.Now()}
	f.handovers = append(f.handovers, h)
	return h, nil
}

// judgeUploads gives a verdict on files that the page has sent by requests of
// their own, whatever it shows. It reports whether those requests decide.
func (f *filler) judgeUploads(ctx context.Context, h *handover, r *Result) (decided bool) {
	decided = true
	for _, name := range h.names {
		requests := f.uploadsOf(h, name)
		if decided = decided && slices.ContainsFunc(requests, func(r browser.Request) bool { return hasContent(r, name) }); len(requests) == 0 {
			continue
		}
		last := requests[len(requests)-1]
		if last.Pending {
			r.Verdict, r.Reason = Uncertain, "its upload is still under way"
			return true
		}
		if reason, said := refusedUpload(last); reason != "" {
			if r.Candidates = []string{said}; said == "" {
				r.Candidates = nil
				_ = h.frame.Call(ctx, js.formFileComplaints(name), &r.Candidates) // a page that has gone says nothing
			}
			if r.Verdict, r.Reason, r.Got = Mismatch, reason, nil; len(r.Candidates) > 0 {
				r.Reason += ", with the message"
			}
			return true
		}
	}
	if decided {
		r.Verdict, r.Reason, r.Got = Filled, "", h.names
	}
	return decided
}

// uploadsOf returns the writes that name a file of a handover, or have a file for their body.
func (f *filler) uploadsOf(h *handover, name string) []browser.Request {
	return slices.DeleteFunc(slices.Clone(f.changes.Requests), func(r browser.Request) bool {
		write := r.Caused && !r.Beacon && r.Method != http.MethodGet && r.Method != http.MethodOptions
		superseded := slices.ContainsFunc(f.handovers, func(later *handover) bool {
			return later.at.After(h.at) && later.at.Before(r.Started) && (isBareFile(r) || slices.Contains(later.names, name))
		})
		concerns := hasContent(r, name) || carries(&browser.Changes{Requests: []browser.Request{r}}, name)
		return !write || !concerns || superseded || r.Started.Before(h.at)
	})
}

// hasContent reports whether a request carried a file itself, and not only its name.
func hasContent(r browser.Request, name string) bool {
	inline := strings.Contains(r.Payload, name) && strings.Contains(r.Payload, "base64")
	return strings.Contains(r.Payload, `filename="`+name+`"`) || isBareFile(r) || inline
}

// isBareFile reports whether a request's body is a file and nothing else. Chrome does not show such a body.
func isBareFile(r browser.Request) bool {
	form := strings.Contains(r.ContentType, "json") || strings.Contains(r.ContentType, "urlencoded")
	return r.Payload == "" && r.ContentType != "" && !form
}

// refusedUpload says why a finished request did not store its file, and quotes the server; "" if nothing speaks against it.
func refusedUpload(r browser.Request) (reason, said string) {
	x, _ := exchangeOf(r)
	j := workflow.JudgeAnswer(x)
	if len(j.Messages) > 0 {
		said = j.Messages[0].Text
	}
	switch {
	case j.Verdict == "":
		return "", ""
	case r.Status == 0:
		return "its upload got no answer", ""
	case r.Status >= http.StatusBadRequest:
		return fmt.Sprintf("its upload was answered with status %d", r.Status), said
	}
	return "the server objected to its upload", said
}

// uploading reports whether a file is still on its way to the server.
func (f *filler) uploading() bool {
	return slices.ContainsFunc(f.handovers, func(h *handover) bool {
		return slices.ContainsFunc(f.uploadsOf(h, h.names[0]), func(r browser.Request) bool { return r.Pending })
	})
}
