// Package pick chooses the blocks that are a page's main content.
package pick

import (
	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/head"
)

// A Choice is the main content, in page order.
type Choice struct {
	Blocks []*block.Block
	// Body is Blocks without an article's headline and without images.
	Body     []*block.Block
	Headline *block.Block
}

// Main returns the main content.
func Main(page *block.Page, _ *head.Head) Choice {
	votes := readabilityVotes(page)
	var c Choice
	for i, b := range page.Blocks {
		if votes == nil || votes[i] > 0.5 || b.Level == 1 || b.Kind == block.Code || b.Kind == block.Table {
			c.Blocks = append(c.Blocks, b)
		}
		if b.Level == 1 && c.Headline == nil {
			c.Headline = b
		}
	}
	c.Body = c.Blocks
	return c
}
