package extract

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Coverage says whether all items of a listing were seen.
type Coverage string

// The kinds of coverage.
const (
	Complete Coverage = "COMPLETE"
	Partial  Coverage = "PARTIAL"
	Unknown  Coverage = "UNKNOWN"
)

// A Listing is what was observed of a list of items.
type Listing struct {
	// Seen counts the items collected.
	Seen int
	// Text is the page's visible text, which may state a total.
	Text string
	// Loose is set if Text may also count other things, such as those in a basket.
	// A total must then say what it is of: "1–5 of 13" or "13 results", not "13 items".
	Loose bool
	// More is set if a next page or a "load more" control was not followed.
	More bool
	// Pages counts the pages, if pagination was followed from the first until it ended.
	Pages int
}

// A Completion is the verdict on a [Listing].
type Completion struct {
	Coverage Coverage
	// Total is the number of items that the page states, or 0.
	Seen, Total int
}

// String returns the verdict as in "PARTIAL: 5 of 13".
func (c Completion) String() string {
	switch {
	case c.Total > 0 && c.Coverage != Unknown:
		return fmt.Sprintf("%s: %d of %d", c.Coverage, c.Seen, c.Total)
	case c.Coverage == Partial:
		return fmt.Sprintf("%s: %d, and there are more", c.Coverage, c.Seen)
	}
	return fmt.Sprintf("%s: %d", c.Coverage, c.Seen)
}

type totalPatterns struct{ ranged, counted, pages, rough, goods *regexp.Regexp }

var totals = sync.OnceValue(func() totalPatterns {
	const (
		n     = `(\d{1,3}(?:[,.\x{a0}\x{202f}]\d{3})+|\d+)`
		of    = ` (?:of|out of|von|sur|de|di|van|av|af|z|из|/) (?:about |over |insgesamt )?`
		nouns = `(?:results?|items?|products?|entries|records|rows|matches|hits|listings|jobs|ergebnisse|treffer|produkte|einträge|résultats|produits|resultados|productos|produtos|risultati|prodotti|resultaten|wyników|результат\pL*|товар\pL*)`
	)
	return totalPatterns{
		ranged: regexp.MustCompile(`(?i)\d ?(?:-|–|—|to|bis|à|a) ?\d+(?: \pL+)?` + of + n + `|(?:showing|displaying|viewing|viewed) \d+` + of + n +
			`|\d+` + of + n + ` ` + nouns),
		counted: regexp.MustCompile(`(?im)^(?:found |about |total:? |showing all )?` + n + ` ` + nouns + `(?: found| in total| total| gefunden| trouvés| for .*)?\.?$` +
			`|\b` + n + ` ` + nouns + ` (?:found|in total)|[共全] ?` + n + ` ?[条件個个项項]|` + n + ` ?件中`),
		goods: regexp.MustCompile(`(?i)^` + n + ` (?:item|produ|prodo|товар)\pL*\.?$`),
		rough: regexp.MustCompile(`(?i)` + of + `\d[\d.,]*(?:\+|[km]\b| million)`),
		pages: regexp.MustCompile(`(?i)\b(?:page|seite|página|pagina) (\d+)` + of + `(\d+)`),
	}
})

// Completeness judges a listing. It is complete only on evidence: the count
// equals the total that the page states, or pagination was followed to its end.
func Completeness(l Listing) Completion {
	said := l.statements(totals().ranged)
	if len(said.totals) == 0 {
		rough := said.rough
		said = l.statements(totals().counted)
		said.rough = said.rough || rough
	}
	c := Completion{Coverage: Unknown, Seen: l.Seen, Total: said.last}
	// Several totals belong to several lists, and one below the count to another list.
	doubtful := len(said.totals) > 1 || len(said.totals) == 1 && c.Total < l.Seen
	if doubtful || l.More && c.Total == l.Seen {
		c.Total = 0
	}
	switch {
	case l.More, c.Total > l.Seen:
		c.Coverage = Partial
	case doubtful:
	case c.Total > 0, l.Pages > 0 && l.Seen > 0 && !said.morePages:
		c.Coverage = Complete
	case said.morePages, said.rough:
		c.Coverage = Partial
	}
	return c
}

// statements are what a page says of a listing's size.
type statements struct {
	totals           map[int]bool
	last             int
	morePages, rough bool
}

func (l Listing) statements(total *regexp.Regexp) statements {
	said := statements{totals: map[int]bool{}}
	for line := range strings.Lines(l.Text) {
		// A total is a label, not part of a paragraph.
		if line = strings.TrimSpace(line); len(line) > 200 || !strings.ContainsAny(line, "0123456789") {
			continue
		}
		if l.Loose && totals().goods.MatchString(line) {
			continue
		}
		if m := totals().pages.FindStringSubmatch(line); m != nil {
			pages, _ := strconv.Atoi(m[2])
			said.morePages = said.morePages || pages > max(l.Pages, 1)
			line = strings.Replace(line, m[0], "", 1)
		}
		m := total.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		if totals().rough.MatchString(line) {
			said.rough = true
		} else if n, err := strconv.Atoi(without(strings.Join(m[1:], ""), ",.\u00a0\u202f")); err == nil && n > 0 {
			said.totals[n], said.last = true, n
		}
	}
	return said
}
