package viewtools

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	maxBodyBytes = 256 << 10
	// shownBodyChars is how much of each body the text has. The typed result has them whole.
	shownBodyChars = 4000
)

// requestDetail is one request, with credentials masked.
type requestDetail struct {
	Request        int               `json:"request"`
	Method         string            `json:"method"`
	URL            string            `json:"url"`
	FinalURL       string            `json:"final_url,omitempty"`
	Status         int               `json:"status"`
	Outcome        string            `json:"outcome"`
	Milliseconds   int64             `json:"ms"`
	RequestHeaders map[string]string `json:"request_headers"`
	Payload        string            `json:"payload,omitempty"`
	Headers        map[string]string `json:"headers"`
	Body           string            `json:"body,omitempty"`
	// NoBody says why there is no body.
	NoBody string `json:"no_body,omitempty"`
	// Handle recovers the detail with its bodies whole, when the text shortens them.
	Handle string `json:"handle,omitempty"`
}

func describeRequest(ctx context.Context, tab *browser.Tab, number int, store *originals.Store, known *secrets.Set) (*requestDetail, error) {
	requests := tab.Log().Requests
	i := slices.IndexFunc(requests, func(r browser.Request) bool { return r.Seq == number })
	if i < 0 {
		return nil, tool.Errorf("not_found", `Call diagnostics {"all":true} for the numbers`, "the tab's log has no request %d", number)
	}
	request := requests[i]
	mask := func(text string) string {
		text = known.Scrub(text)
		if len(text) > maxBodyBytes {
			text = strings.ToValidUTF8(text[:maxBodyBytes], "") + "…"
		}
		return value.WithoutCredentials(text)
	}
	detail := &requestDetail{
		Request: number, Method: request.Method, URL: mask(request.URL), Status: request.Status,
		Milliseconds: request.Duration.Milliseconds(), Payload: mask(known.ScrubRequest(request.Payload)),
		RequestHeaders: maskHeaders(request.RequestHeader, known), Headers: maskHeaders(request.Header, known),
	}
	if request.FinalURL != request.URL {
		detail.FinalURL = mask(request.FinalURL)
	}
	detail.Outcome, _ = requestOutcome(request)
	if blocked, ok := errors.AsType[*netguard.Blocked](request.Refused); ok {
		detail.Outcome += ": " + blocked.Error()
	}
	body := request.Body
	if body == "" && !request.Pending && request.Status > 0 {
		var err error
		if body, err = tab.ResponseBody(ctx, request.ID); err != nil {
			detail.NoBody = "Chrome no longer has the body"
		}
	}
	if utf8.ValidString(body) && !strings.ContainsRune(body, 0) {
		detail.Body = mask(body)
	} else {
		detail.NoBody = fmt.Sprintf("The body is %d bytes that are not UTF-8 text", len(body))
	}
	if whole := detail.format(2 * maxBodyBytes); whole != detail.format(shownBodyChars) {
		detail.Handle = store.Put(whole)
	}
	return detail, nil
}

func maskHeaders(header http.Header, known *secrets.Set) map[string]string {
	masked := map[string]string{}
	for name, values := range header {
		name = strings.ToLower(name)
		// These are the same in every request.
		if strings.HasPrefix(name, "sec-ch-") || strings.HasPrefix(name, "sec-fetch-") || strings.HasPrefix(name, ":") || name == "user-agent" {
			continue
		}
		masked[name] = maskHeader(name, []string{known.Scrub(strings.Join(values, "\n"))})
	}
	return masked
}

// format writes the exchange as curl -v does, with at most limit characters of each body.
func (d *requestDetail) format(limit int) string {
	var b strings.Builder
	part := func(mark, first string, headers map[string]string, body string) {
		fmt.Fprintf(&b, "%s %s\n", mark, first)
		for _, name := range slices.Sorted(maps.Keys(headers)) {
			fmt.Fprintf(&b, "%s %s: %s\n", mark, name, tool.Shorten(headers[name], limit/10))
		}
		if body != "" {
			b.WriteString(tool.Shorten(body, limit) + "\n")
		}
	}
	part(">", d.Method+" "+tool.Shorten(d.URL, limit), d.RequestHeaders, d.Payload)
	part("<", strings.TrimSpace(d.Outcome+" "+d.FinalURL), d.Headers, d.Body)
	return b.String()
}

func (d *requestDetail) Render(text *tool.Text) {
	text.Line("Request %d, %d ms.", d.Request, d.Milliseconds)
	text.Page(d.format(shownBodyChars))
	if d.NoBody != "" {
		text.Line("%s.", tool.Own(d.NoBody))
	}
	if d.Handle != "" {
		text.Line("Whole bodies: recover %s.", tool.Own(d.Handle))
	}
}
