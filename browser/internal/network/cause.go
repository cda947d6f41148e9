package network

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
)

// inputWindow is how soon after an input a request is taken to be its doing.
const inputWindow = 100 * time.Millisecond

// caused judges whether a request follows from what was just done, or is the page's routine.
func (o *Observer) caused(x *Exchange, initiator *proto.NetworkInitiator) bool {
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
	if len(o.polled) > bound.Entries {
		clear(o.polled)
	}
	endpoint := withoutStamps(x.Method + " " + bound.Clip(x.URL, 200) + " " + bound.Clip(x.Payload, 200))
	habit := o.polled[endpoint]
	if habit.count <= pollRepeats && !habit.inputAt.Equal(o.tab.Page().InputAt) {
		habit = poll{inputAt: o.tab.Page().InputAt}
	}
	habit.count++
	o.polled[endpoint] = habit
	return x.watched && !o.renewsLongPoll(x) && (habit.count <= pollRepeats || time.Since(o.tab.Page().InputAt) < inputWindow)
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
func (o *Observer) renewsLongPoll(x *Exchange) bool {
	began := o.windows[0].began
	path, _, _ := strings.Cut(x.URL, "?")
	return x.Method == http.MethodGet && slices.ContainsFunc(o.requests, func(earlier *Exchange) bool {
		earlierPath, _, _ := strings.Cut(earlier.URL, "?")
		if earlierPath != path || earlier.Method != x.Method || earlier.Status == 0 || !earlier.Started.Before(began) {
			return false
		}
		return earlier.activeAt.After(began) && time.Since(earlier.activeAt) < 500*time.Millisecond
	})
}

// LooksLikeBeacon reports whether a request is for analytics. It goes by the words that analytics endpoints are commonly named with.
func LooksLikeBeacon(kind, address string) bool {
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
