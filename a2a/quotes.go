package a2a

import (
	"context"
	"fmt"
	"strings"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"

	"github.com/readback-mcp/readback/extract"
)

type quoteCheck struct {
	quote
	Reply
}

// checkQuotes reads each page once and cites each quote. The task completes
// whatever the verdicts are: they are its result.
func (s step) checkQuotes(ctx context.Context, quotes []quote) ending {
	reads := map[string]Reply{}
	var checks []quoteCheck
	var lines []string
	verified := 0
	for i, q := range quotes {
		s.report(fmt.Sprintf("Checking quote %d of %d.", i+1, len(quotes)))
		reply, read := reads[q.URL]
		if !read {
			reply = s.call(ctx, "read", map[string]any{"url": q.URL, "max_chars": 200})
			reads[q.URL] = reply
		}
		// An older copy in the context's ledger must not stand in for a page that is gone.
		if reply.OK {
			reply = s.call(ctx, "cite", map[string]any{"url": q.URL, "quote": q.Quote})
		}
		if ctx.Err() != nil {
			return ending{state: protocol.TaskStateFailed, text: fmt.Sprintf("Time ran out at quote %d. Send fewer quotes at once.", i+1)}
		}
		if extract.Verdict(reply.Verdict) == extract.Verified {
			verified++
		}
		checks, lines = append(checks, quoteCheck{q, reply}), append(lines, reply.Text)
	}
	return ending{
		state: protocol.TaskStateCompleted, name: "quotes",
		text: fmt.Sprintf("%d of %d quotes verified.\n%s", verified, len(quotes), strings.Join(lines, "\n")),
		data: map[string]any{"verified": verified, "total": len(quotes), "quotes": checks},
	}
}
