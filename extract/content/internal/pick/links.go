package pick

import (
	"strings"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// linkSurvey describes where a page's links lead. Teasers lead to other pages of the same site,
// and often twice to the same one; the links in a text tend to lead elsewhere.
type linkSurvey struct {
	uses map[string]float32
	// teasers counts the blocks that are little but a link of several words within the site.
	teasers sums
	site    string
}

func hostOf(href string) string {
	_, rest, absolute := strings.Cut(dom.Clip(href, 100), "//")
	if !absolute {
		return ""
	}
	host, _, _ := strings.Cut(rest, "/")
	return strings.TrimPrefix(host, "www.")
}

// surveyLinks takes the host that is linked most often for the site's own.
func (l *Layout) surveyLinks() *linkSurvey {
	s := &linkSurvey{uses: map[string]float32{}}
	hosts := map[string]int{}
	for _, link := range l.page.Links {
		href := dom.Attr(link.Node, "href")
		s.uses[href]++
		host := hostOf(href)
		if hosts[host]++; hosts[host] > hosts[s.site] {
			s.site = host
		}
	}
	s.teasers = sumOf(len(l.blocks), func(i int) float32 {
		return flag(l.linkShare(i) > 0.6 && l.texts[i].words >= 4 && s.inward(l, i) > 0)
	})
	return s
}

// inward returns the share of a block's links that lead to another page of the site.
func (s *linkSurvey) inward(l *Layout, i int) float32 {
	var count float32
	for _, link := range l.blocks[i].Links {
		host := hostOf(dom.Attr(link.Node, "href"))
		count += flag(link.URL != "" && (host == "" || host == s.site))
	}
	return ratio(count, float32(len(l.blocks[i].Links)))
}

func (s *linkSurvey) features(row []float32, l *Layout, i int) []float32 {
	b := l.blocks[i]
	var uses, leadIn float32
	if len(b.Links) > 0 {
		last := b.Links[len(b.Links)-1]
		uses = s.uses[dom.Attr(last.Node, "href")]
		// "Read more: <a>…</a>" has this shape in every language.
		if before, ok := strings.CutSuffix(b.Text, last.Text); ok && before != "" && len(before) < 40 {
			leadIn = 1 + flag(strings.ContainsAny(before, ":：»>"))
		}
	}
	row = append(row, s.inward(l, i), uses, leadIn, s.teasers.between(i, i+1), s.teasers.between(i-2, i), s.teasers.between(i+1, i+3))
	around := b.Box
	for range 2 {
		around = l.shape(around).wider
		row = append(row, ratio(s.teasers.in(around), float32(around.End-around.First)), l.linkShare(around.First))
	}
	return row
}
