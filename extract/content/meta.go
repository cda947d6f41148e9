package content

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/head"
	"github.com/readback-mcp/readback/extract/content/internal/load"
)

const maxMeta = 500

// A Refresh is a redirect by a meta element.
type Refresh struct {
	URL   string
	Delay time.Duration
}

// titleOf prefers the headline where the declared title is that headline plus the site's name.
func titleOf(h *head.Head, headline *block.Block) string {
	title := dom.Clip(cmp.Or(h.Title, h.Meta("og:title", "twitter:title"), h.Property("headline")), maxMeta)
	if headline != nil && (title == "" || isCoreOf(headline, title)) {
		title = headline.Text
	}
	return own(title, maxMeta)
}

func refreshOf(doc *load.Document) *Refresh {
	value := doc.Head.Meta("refresh")
	target := strings.TrimLeft(value, "0123456789.")
	seconds, err := strconv.ParseFloat(value[:len(value)-len(target)], 64)
	if err != nil {
		return nil
	}
	target = strings.TrimLeft(target, ";, ")
	if key, rest, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.TrimSpace(key), "url") {
		target = rest
	}
	target = doc.URLs.Resolve(strings.Trim(target, `'" `))
	if !dom.IsWeb(target) || target == doc.URLs.Page().String() {
		return nil
	}
	return &Refresh{URL: target, Delay: time.Duration(min(seconds, 1e6) * float64(time.Second))}
}

// isCoreOf reports whether the headline is much of the title. A link at the title's end is the site's name.
func isCoreOf(headline *block.Block, title string) bool {
	siteName := headline.Linked == headline.Size && !strings.HasPrefix(title, headline.Text)
	return !siteName && strings.Contains(title, headline.Text) && 3*len(headline.Text) >= len(title)
}
