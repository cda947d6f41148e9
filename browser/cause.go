package browser

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// inputWindow is how soon after an input a request is taken to be its doing.
const inputWindow = 100 * time.Millisecond

// caused judges whether a request follows from what was just done, or is the page's routine.
func (t *Tab) caused(x *exchange, initiator *proto.NetworkInitiator) bool {
	if !x.scripted() {
		return x.watched
	}
	// mainworld/hook.js runs timers through a function named for their kind.
	if initiator != nil && initiator.Stack != nil {
		for _, frame := range initiator.Stack.CallFrames {
			if frame.FunctionName == "readbackBackgroundTimer" {
				return false
			}
		}
	}
	// A poll that goes through promises leaves no such trace, but it repeats itself.
	if len(t.polled) > maxObserved {
		clear(t.polled)
	}
	endpoint := withoutStamps(x.Method + " " + clip(x.URL, 200) + " " + clip(x.Payload, 200))
	habit := t.polled[endpoint]
	if habit.count <= pollRepeats && !habit.inputAt.Equal(t.inputAt) {
		habit = poll{inputAt: t.inputAt}
	}
	habit.count++
	t.polled[endpoint] = habit
	return x.watched && !t.renewsLongPoll(x) && (habit.count <= pollRepeats || time.Since(t.inputAt) < inputWindow)
}

// poll counts the same request since an input. Once that is more than
// pollRepeats, the request stays known as a poll for as long as the document lasts.
type poll struct {
	count   int
	inputAt time.Time
}

const pollRepeats = 2

// withoutStamps drops the long numbers by which polls get past caches.
func withoutStamps(text string) string {
	var out strings.Builder
	for text != "" {
		rest := strings.TrimLeft(text, "0123456789")
		if digits := len(text) - len(rest); digits < 8 {
			rest = text[max(digits, 1):]
			out.WriteString(text[:max(digits, 1)])
		}
		text = rest
	}
	return out.String()
}

// renewsLongPoll reports whether a request takes the place of one that was open
// before the action and has just been answered, often because of it.
func (t *Tab) renewsLongPoll(x *exchange) bool {
	began := t.watches[0].began
	path, _, _ := strings.Cut(x.URL, "?")
	return x.Method == http.MethodGet && slices.ContainsFunc(t.requests, func(earlier *exchange) bool {
		earlierPath, _, _ := strings.Cut(earlier.URL, "?")
		if earlierPath != path || earlier.Method != x.Method || earlier.Status == 0 || !earlier.Started.Before(began) {
			return false
		}
		return earlier.activeAt.After(began) && time.Since(earlier.activeAt) < 500*time.Millisecond
	})
}

// looksLikeBeacon goes by the words that analytics endpoints are commonly named with.
func looksLikeBeacon(kind, address string) bool {
	if kind == "Ping" || kind == "CSPViolationReport" {
		return true
	}
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return false
	}
	parts := append(strings.Split(parsed.Path, "/"), strings.FieldsFunc(parsed.Hostname(), func(r rune) bool { return r == '.' || r == '-' })...)
	return slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"analytics", "collect", "beacon", "telemetry", "pixel", "rum", "track", "metrics", "pagead", "ingest"}, part)
	})
}

// holds reports whether settling should wait for the request.
func (x *exchange) holds() bool {
	age := time.Since(x.Started)
	switch {
	case x.fetching > 0 && age < backgroundLimit && x.Caused:
		return true
	case !x.Pending || !x.Caused || x.Type == "Ping":
		return false
	case x.Beacon:
		return age < 300*time.Millisecond
	case x.complete:
		return time.Since(x.activeAt) < 100*time.Millisecond
	case x.Status != 0:
		// What has gone quiet is a stream, or a body that the page does not read.
		return (x.scripted() || x.Type == "Script" || x.Type == "Stylesheet") && x.MIME != "text/event-stream" && time.Since(x.activeAt) < 500*time.Millisecond
	case x.Method != http.MethodGet:
		return true
	case !x.MainFrame:
		return age < 2*time.Second && (x.scripted() || x.Type == "Document" || x.Type == "Script")
	}
	return x.scripted() || x.Type == "Script" || x.Type == "Stylesheet"
}
