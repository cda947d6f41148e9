package workflow

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"
)

// TraceVersion is the version of the [Event] format.
const TraceVersion = 1

const redacted = "[redacted]"

// Event is one action in a trace. Encoded as JSON it is one line.
type Event struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Session string    `json:"session,omitempty"`
	Tool    string    `json:"tool"`
	// Args keeps what says where the action was aimed, and nothing that was entered.
	Args     map[string]any `json:"args,omitempty"`
	Millis   int64          `json:"ms"`
	Outcome  string         `json:"outcome"`
	Verdict  string         `json:"verdict,omitempty"`
	Error    string         `json:"error,omitempty"`
	Request  *Request       `json:"request,omitempty"`
	ReplyLen int            `json:"reply_bytes"`
}

// NewEvent starts the event of a call. Strings among the JSON arguments are
// redacted unless their key is known to name a place or a mode, so an argument
// that is added later is private from the start. Addresses lose their
// credentials, query and fragment.
func NewEvent(tool string, args []byte, start time.Time, duration time.Duration) Event {
	event := Event{Version: TraceVersion, Time: start.UTC(), Tool: tool, Millis: duration.Milliseconds()}
	if json.Unmarshal(args, &event.Args) != nil {
		event.Args = nil
	}
	for key, value := range event.Args {
		event.Args[key] = redact(key, value)
	}
	return event
}

var (
	placeKeys  = []string{"target", "label", "form", "tab", "mode", "action", "name", "auto", "format", "direction", "button", "from", "to"}
	numberKeys = []string{"k", "max_chars", "offset", "limit", "depth", "width", "height", "timeout"}
	flagKeys   = []string{"submit", "confirm", "interactive", "accept", "full_page"}
)

func redact(key string, value any) any {
	const longest = 200
	switch value := value.(type) {
	case map[string]any:
		for name, child := range value {
			// Elsewhere the keys are the caller's, and may well be "name" or "url".
			if value[name] = redacted; key == "fields" || key == "args" {
				value[name] = redact(name, child)
			}
		}
		return value
	case []any:
		for i, child := range value {
			value[i] = redact(key, child)
		}
		return value
	case string:
		switch {
		case key == "url" || key == "urls":
			return redactURL(value)
		case slices.Contains(placeKeys, key):
			return strings.ToValidUTF8(value[:min(len(value), longest)], "")
		}
	case float64:
		if slices.Contains(numberKeys, key) {
			return value
		}
	case bool:
		if slices.Contains(flagKeys, key) {
			return value
		}
	}
	return redacted
}

func redactURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Opaque != "" {
		return redacted
	}
	segments := strings.Split(parsed.Path, "/")
	for i, segment := range segments { // reset links and webhooks keep their token in the path
		if len(segment) >= 20 && len(digits(segment)) > 2 && strings.Count(segment, "-") < 5 || strings.Contains(segment, "@") {
			segments[i] = "-"
		}
	}
	return (&url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.Join(segments, "/")}).String()
}

// Sent notes the request that the action's submit made.
func (e *Event) Sent(request Request) {
	request.URL = redactURL(request.URL)
	e.Request = &request
}
