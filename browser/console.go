package browser

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"
)

// Bounds on what is kept of a page's doings.
const (
	maxObserved = 500       // entries of each kind, in a tab's log and in a Watch
	maxText     = 4000      // bytes of a message or URL
	maxBody     = 8 << 20   // bytes of a payload or response body, during a Watch
	maxKept     = 256 << 10 // and after it, or of a WebSocket message
)

// ConsoleEntry is a console message, an uncaught exception, or a complaint of Chrome's about the page.
type ConsoleEntry struct {
	Seq   int
	Level string // log, info, debug, warning, error or exception
	Text  string
	URL   string
	Line  int // from 1; 0 if unknown
	At    time.Time
}

// Log is the recent past of a tab: its last 500 console entries and 500 requests.
// Seq rises across both lists.
type Log struct {
	Console  []ConsoleEntry
	Requests []Request
	Messages []SocketMessage
	Dropped  int // older entries that are no longer kept
}

// history is a tab's state behind Log.
type history struct {
	seq       int
	dropped   int
	console   []ConsoleEntry
	requests  []*exchange
	messages  []SocketMessage
	open      map[proto.NetworkRequestID]*exchange
	polled    map[string]poll
	answers   []Answer
	answering int // fetches of answers that are under way
}

// Log returns the tab's log.
func (t *Tab) Log() Log {
	return locked(t.browser, func() Log {
		return Log{Console: slices.Clone(t.console), Requests: requestsOf(t.requests), Messages: slices.Clone(t.messages), Dropped: t.dropped}
	})
}

// trimBodies keeps whole payloads and bodies for the last requests only.
func (t *Tab) trimBodies() {
	for i, x := range t.requests {
		limit := maxKept
		if i < len(t.requests)-50 {
			limit = maxText
		}
		if len(x.Payload) > limit {
			x.Payload, x.Whole, x.cut = clip(x.Payload, limit), false, true
		}
		if len(x.Body) > limit {
			x.Body, x.Whole = "", false
		}
	}
}

func (t *Tab) record(level, text, url string, line int) {
	if url == t.browser.secret {
		return // Chrome's complaint is about our own scripts
	}
	t.seq++
	entry := ConsoleEntry{Seq: t.seq, Level: level, Text: clip(text, maxText), URL: clip(url, maxText), Line: line, At: time.Now()}
	if len(t.console) == maxObserved {
		// Chatter must not push the errors out.
		oldest := max(0, slices.IndexFunc(t.console[:maxObserved-50], func(e ConsoleEntry) bool { return !e.isError() }))
		t.console = slices.Delete(t.console, oldest, oldest+1)
		t.dropped++
	}
	t.console = append(t.console, entry)
	for _, w := range t.watches {
		if entry.isError() {
			w.errors = appendBounded(w.errors, entry)
		}
	}
}

func (e ConsoleEntry) isError() bool { return e.Level == "error" || e.Level == "exception" }

func (t *Tab) onConsole(e *proto.RuntimeConsoleAPICalled) {
	level := string(e.Type)
	switch level {
	case "assert":
		level = "error"
	case "info", "debug", "warning", "error":
	case "endGroup", "clear":
		return
	default:
		level = "log"
	}
	url, line := "", 0
	if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
		url, line = e.StackTrace.CallFrames[0].URL, e.StackTrace.CallFrames[0].LineNumber+1
	}
	t.record(level, consoleText(e.Args), url, line)
}

func (t *Tab) onException(e *proto.RuntimeExceptionThrown) {
	t.record("exception", exceptionText(e.ExceptionDetails), e.ExceptionDetails.URL, e.ExceptionDetails.LineNumber+1)
}

// onLogEntry keeps Chrome's own complaints, such as about CORS or a content security policy.
func (t *Tab) onLogEntry(e *proto.LogEntryAdded) {
	// Failed requests are in the log as requests.
	if level := string(e.Entry.Level); e.Entry.Source != proto.LogLogEntrySourceNetwork && (level == "error" || level == "warning") {
		t.record(level, e.Entry.Text, e.Entry.URL, 0)
	}
}

// consoleText joins a console call's arguments, filling in a leading format string.
func consoleText(args []*proto.RuntimeRemoteObject) string {
	var parts []string
	for _, arg := range args {
		parts = append(parts, objectText(arg))
	}
	if len(args) < 2 || args[0].Type != proto.RuntimeRemoteObjectTypeString {
		return strings.Join(parts, " ")
	}
	var out strings.Builder
	format, rest := parts[0], parts[1:]
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) || len(rest) == 0 || !strings.ContainsRune("sdifoOc", rune(format[i+1])) {
			out.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' {
			out.WriteString(rest[0])
		}
		rest = rest[1:]
	}
	return strings.Join(append([]string{out.String()}, rest...), " ")
}

func objectText(o *proto.RuntimeRemoteObject) string {
	switch {
	case o.Type == proto.RuntimeRemoteObjectTypeString:
		return o.Value.Str()
	case o.Type == proto.RuntimeRemoteObjectTypeUndefined:
		return "undefined"
	case o.Preview == nil || o.Subtype != "" && o.Subtype != proto.RuntimeRemoteObjectSubtypeArray:
		return withoutHookFrames(cmp.Or(o.Description, o.Value.JSON("", "")))
	}
	var parts []string
	for _, property := range o.Preview.Properties {
		if o.Subtype == "" {
			parts = append(parts, property.Name+": "+property.Value)
		} else {
			parts = append(parts, property.Value)
		}
	}
	if o.Preview.Overflow {
		parts = append(parts, "…")
	}
	if o.Subtype == "" {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// withoutHookFrames cuts the frames of our timer hook off a stack trace.
func withoutHookFrames(stack string) string {
	lines := strings.Split(stack, "\n")
	if hook := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "    at readback") }); hook > 1 {
		return strings.Join(lines[:hook-1], "\n")
	}
	return stack
}

func exceptionText(details *proto.RuntimeExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return objectText(details.Exception)
}

// clip cuts text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return strings.Clone(text[:limit])
}

// appendBounded appends, dropping the oldest entry of a full list.
func appendBounded[T any](list []T, entry T) []T {
	if len(list) >= maxObserved {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, entry)
}
