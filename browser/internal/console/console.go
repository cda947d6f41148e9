// Package console keeps what a tab's pages print and throw.
package console

import (
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// Entry is a console message, an uncaught exception, or a complaint of Chrome's about the page.
type Entry struct {
	Seq   int
	Level string // log, info, debug, warning, error or exception
	Text  string
	URL   string
	Line  int // from 1; 0 if unknown
	At    time.Time
}

// Log is a tab's last entries. It is guarded by the Monitor that its handlers are given.
type Log struct {
	// Next gives the Seq of each entry.
	Next func() int
	// Own is the address of our own scripts, about which Chrome's complaints are left out.
	Own string
	// OnError is told of each error and exception.
	OnError func(Entry)

	entries []Entry
	dropped int
}

// Entries returns those that are kept, and how many are not.
func (l *Log) Entries() (entries []Entry, dropped int) { return slices.Clone(l.entries), l.dropped }

// Handlers returns the handlers of a session's events.
func (l *Log) Handlers(m *monitor.Monitor) []cdp.Handler {
	return []cdp.Handler{monitor.On(m, l.onConsole), monitor.On(m, l.onException), monitor.On(m, l.onLogEntry)}
}

func (l *Log) record(level, text, url string, line int) {
	if url == l.Own {
		return
	}
	entry := Entry{Seq: l.Next(), Level: level, Text: bound.Clip(text, bound.Text), URL: bound.Clip(url, bound.Text), Line: line, At: time.Now()}
	if len(l.entries) == bound.Entries {
		// Chatter must not push the errors out.
		oldest := max(0, slices.IndexFunc(l.entries[:bound.Entries-50], func(e Entry) bool { return !e.isError() }))
		l.entries = slices.Delete(l.entries, oldest, oldest+1)
		l.dropped++
	}
	l.entries = append(l.entries, entry)
	if entry.isError() {
		l.OnError(entry)
	}
}

func (e Entry) isError() bool { return e.Level == "error" || e.Level == "exception" }

func (l *Log) onConsole(e *proto.RuntimeConsoleAPICalled) {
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
	l.record(level, callText(e.Args), url, line)
}

func (l *Log) onException(e *proto.RuntimeExceptionThrown) {
	l.record("exception", ExceptionText(e.ExceptionDetails), e.ExceptionDetails.URL, e.ExceptionDetails.LineNumber+1)
}

// onLogEntry keeps Chrome's own complaints, such as about CORS or a content security policy.
func (l *Log) onLogEntry(e *proto.LogEntryAdded) {
	// Failed requests are in the log as requests.
	if level := string(e.Entry.Level); e.Entry.Source != proto.LogLogEntrySourceNetwork && (level == "error" || level == "warning") {
		l.record(level, e.Entry.Text, e.Entry.URL, 0)
	}
}
