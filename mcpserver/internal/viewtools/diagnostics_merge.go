package viewtools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	maxGroups     = 15 // of messages, and again of requests
	maxEntryChars = 300
	timingsLimit  = 5 * time.Second
)

// How much an entry matters, most first.
const (
	severityError = iota
	severityWarning
	severityPlain
	severityNoise
)

// A logGroup is the latest of a run of like entries.
type logGroup struct {
	// Level is a message's level.
	Level string `json:"level,omitempty"`
	// Request is a request's number.
	Request int    `json:"request,omitempty"`
	Text    string `json:"text"`
	Count   int    `json:"count"`

	key      string
	severity int
	seq      int
}

func (g logGroup) String() string {
	line := g.Level + " " + g.Text
	if g.Request > 0 {
		line = fmt.Sprintf("#%d %s", g.Request, g.Text)
	}
	if g.Count > 1 {
		line += fmt.Sprintf(" (×%d)", g.Count)
	}
	return line
}

// summarize fills in the counts and groups. It returns the whole log as text if they leave something out.
func (r *diagnosticsResult) summarize(log browser.Log, filter string, scrub func(string) string) string {
	filter = strings.ToLower(filter)
	var console, network []logGroup
	add := func(groups *[]logGroup, g logGroup) {
		if g.Text = scrub(g.Text); strings.Contains(strings.ToLower(g.String()), filter) {
			*groups = append(*groups, g)
		}
	}
	for _, entry := range log.Console {
		entry.Text = scrub(entry.Text) // first, since masking by name could cut a known secret in two
		add(&console, consoleGroup(entry))
	}
	for _, request := range log.Requests {
		request.URL, request.FinalURL = scrub(request.URL), scrub(request.FinalURL)
		add(&network, requestGroup(request))
	}
	r.Errors, r.Warnings, r.Failed = count(console, severityError), count(console, severityWarning), count(network, severityError)
	r.Messages, r.Requests, r.Dropped = len(console), len(network), log.Dropped
	r.Console, r.Network = merge(console), merge(network)
	if !r.whole {
		r.Network = slices.DeleteFunc(r.Network, func(g logGroup) bool { return g.severity == severityNoise })
	}

	all := slices.Concat(console, network)
	clipped := slices.ContainsFunc(all, func(g logGroup) bool { return tool.Shorten(g.Text, maxEntryChars) != g.Text })
	if len(all) == len(r.Console)+len(r.Network) && !clipped {
		return ""
	}
	slices.SortStableFunc(all, func(a, b logGroup) int { return cmp.Compare(a.seq, b.seq) })
	var full strings.Builder
	for _, g := range all {
		full.WriteString(g.String() + "\n")
	}
	return full.String()
}

func count(groups []logGroup, severity int) (n int) {
	for _, g := range groups {
		if g.severity == severity {
			n++
		}
	}
	return n
}

func consoleGroup(entry browser.ConsoleEntry) logGroup {
	g := logGroup{Level: entry.Level, Text: value.WithoutCredentials(strings.Join(strings.Fields(entry.Text), " ")), Count: 1, seq: entry.Seq, severity: severityPlain}
	switch entry.Level {
	case "error", "exception":
		g.severity = severityError
	case "warning":
		g.severity = severityWarning
	case "debug":
		g.severity = severityNoise
	}
	// Errors that differ in a number, such as a status, are different errors.
	if g.key = entry.Level + g.Text; g.severity != severityError {
		g.key = withoutNumbers(g.key)
	}
	if source, _, _ := strings.Cut(entry.URL, "?"); g.severity <= severityWarning && source != "" && !strings.Contains(g.Text, source) {
		g.Text += fmt.Sprintf(" at %s:%d", value.WithoutCredentials(source), entry.Line)
	}
	return g
}

func requestGroup(request browser.Request) logGroup {
	outcome, severity := requestOutcome(request)
	address := value.WithoutCredentials(request.URL)
	path, _, _ := strings.Cut(address, "?")
	g := logGroup{
		Request: request.Seq, Text: request.Method + " " + outcome + " " + address, Count: 1,
		key: request.Method + outcome + withoutNumbers(path), severity: severity, seq: request.Seq,
	}
	if !request.Pending {
		g.Text += fmt.Sprintf(" %d ms", request.Duration.Milliseconds())
	}
	return g
}

func requestOutcome(request browser.Request) (outcome string, severity int) {
	// Chrome's own name for these failures tells only how the guard's proxy hung up.
	if blocked, ok := errors.AsType[*netguard.Blocked](request.Refused); ok {
		if len(request.Redirects) > 0 {
			return "redirected to " + blocked.Target + " and blocked by the network guard", severityError
		}
		return "blocked by the network guard", severityError
	}
	if failed, ok := errors.AsType[*netguard.ConnError](request.Refused); ok {
		return "failed (" + failed.Cause + ")", severityError
	}
	switch {
	case strings.HasSuffix(request.URL, "/favicon.ico") && request.Status == 404: // Chrome's own request, not the page's
		return "404", severityNoise
	case request.Status >= 400:
		return fmt.Sprint(request.Status), severityError
	case request.Canceled && request.Status == 0:
		return "cancelled", severityPlain
	case request.Failure != "" && !request.Canceled:
		return request.Failure, severityError
	case request.Pending && request.Status == 0:
		return "pending", severityWarning
	case request.Beacon || !slices.Contains([]string{"Document", "XHR", "Fetch", "WebSocket", "EventSource"}, request.Type):
		return fmt.Sprint(request.Status), severityNoise
	}
	return fmt.Sprint(request.Status), severityPlain
}

// merge folds like entries into their latest, and keeps the groups that matter most; among equals, the latest.
func merge(entries []logGroup) []logGroup {
	groups := []logGroup{}
	index := map[string]int{}
	for _, entry := range entries {
		entry.Text = tool.Shorten(entry.Text, maxEntryChars)
		if i, seen := index[entry.key]; seen {
			entry.Count += groups[i].Count
			groups[i] = entry
			continue
		}
		index[entry.key] = len(groups)
		groups = append(groups, entry)
	}
	slices.SortStableFunc(groups, func(a, b logGroup) int { return cmp.Or(a.severity-b.severity, b.seq-a.seq) })
	groups = groups[:min(len(groups), maxGroups)]
	slices.SortStableFunc(groups, func(a, b logGroup) int { return cmp.Or(a.severity-b.severity, a.seq-b.seq) })
	return groups
}

func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0")
}
