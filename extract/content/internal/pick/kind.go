package pick

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/content/internal/block"
)

// declares reports whether the page's JSON-LD or Open Graph type contains one of the lower-case names.
func (l *Layout) declares(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(l.types, name) })
}

func (l *Layout) isArticle() bool {
	return (l.declares("article", "blogposting") || l.head.Meta("article:published_time") != "") &&
		!l.declares("discussion", "qapage", "question", "socialmediaposting")
}

// isAppendage reports whether a block is among the readers' comments below an article.
func (l *Layout) isAppendage(i int) bool {
	return l.appendage != nil && l.appendage.First <= i && i < l.appendage.End
}

// findAppendage returns the comments' container. On a forum or a question page the replies are
// the content, so the page must call itself an article, and have a text of its own before them.
func (l *Layout) findAppendage() *block.Box {
	if !l.isArticle() || l.headline < 0 {
		return nil
	}
	for _, box := range l.page.Boxes[1:] {
		s := l.shape(box)
		if s.inherited.has(forumName) && box.First > l.headline && l.prose.in(box) > l.prose.total()/5 && !s.inherited.has(commentName) {
			return nil
		}
		if s.own.has(commentName) && box.End-box.First >= 4 && l.prose.between(l.headline, box.First) >= 50 && l.prose.in(box) > 0 {
			return box
		}
	}
	return nil
}

// trimArticle asks more of the blocks around an article's running text, where teasers, bylines
// and appeals gather, and less of the quotations and list items inside it.
func (l *Layout) trimArticle(keep []bool, scores []float32) {
	first, last := -1, -1
	var sure, all float32
	for i, score := range scores {
		if all += l.texts[i].words * flag(keep[i]); score > 0.9 && keep[i] && l.prose.between(i, i+1) > 0 {
			if sure, last = sure+l.texts[i].words, i; first < 0 {
				first = i
			}
		}
	}
	if !l.isArticle() || first < 0 || sure < all*0.4 && !l.declares("newsarticle") {
		return
	}
	seen := map[string]bool{}
	for i, b := range l.blocks {
		roles := l.shape(b.Box).inherited
		teaser := l.linkShare(i) > 0.7 && l.texts[i].words > 3
		aside := b.Kind == block.Paragraph && (teaser || roles.has(captionTag))
		switch {
		case i < first || i > last || aside:
			keep[i] = keep[i] && scores[i] > 0.7
		case roles.has(quoteTag) || roles.has(listTag) && b.Linked == 0:
			keep[i] = keep[i] || scores[i] > 0.2
		}
		// Galleries repeat their captions.
		if keep[i] && b.Kind == block.Paragraph && roles&^l.shape(l.blocks[first].Box).inherited&setOf(captionTag, captionName) != 0 {
			keep[i] = !seen[b.Text]
			seen[b.Text] = true
		}
	}
}
