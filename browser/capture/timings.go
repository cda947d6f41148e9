package capture

import (
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Timings are a document's load timings and Web Vitals. Times are in milliseconds from the start of its navigation,
// and zero for what has not happened yet.
type Timings struct {
	FirstByte, DOMReady, Load float64
	// FCP and LCP are the first and the largest contentful paint.
	FCP, LCP float64
	// INP is the slowest interaction. Chrome keeps only the first one and those of 104 ms or more.
	INP float64
	// CLS is the cumulative layout shift, a score without a unit.
	CLS float64
}

// TimingsOf returns the timings of the main frame's document so far.
func TimingsOf(ctx context.Context, t *browser.Tab) (Timings, error) {
	var timings Timings
	err := t.Main().Call(ctx, js.ViewTimings(), &timings)
	return timings, err
}
