package extract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/internal/chars"
	md "github.com/readback-mcp/readback/extract/internal/markdown"
)

// A Claim is a sentence of a draft with everything in it that a source can back.
type Claim struct {
	Sentence   string
	Quotations []string
	URLs       []string
	// Citations holds each n of [n], [^n], [n, m] and [n-m].
	Citations []int
	// Reference marks an entry of a list of sources, as in "[1] Title, URL".
	Reference bool
	// Label marks a heading or the header of a table, which state nothing by themselves.
	Label bool
	// Opening is the part before the first citation mark, if other words and marks follow it.
	Opening *Claim

	// statement is the sentence as Markdown, without its marks and URLs.
	statement string
	// captions are the texts of the links that give its source.
	captions string
}

type draftPatterns struct{ piece, item, label, source *regexp.Regexp }

var draftSyntax = sync.OnceValue(func() draftPatterns {
	return draftPatterns{
		// The groups are a URL, a citation mark and a quotation; code has none.
		piece: regexp.MustCompile("`[^`]+`" +
			`|((?i:https?)://(?:[^\s<>"“”«»` + "`" + `()\[\]，。、；）」|]|\([^\s()]*\)|\[[\da-fA-F]*:[\da-fA-F:]*\])+)` +
			`|([\[【［]\^?\d{1,6}(?: ?[,;–-] ?\d{1,6})*[\]】］])` +
			`|(\B"[^"]+"|\b"\pL[^"]*"|“[^“”]+”|“[^“”"]+"|\B"[^“”"]+”|\B”[^“”]+”|„[^„“”]+[“”]|„[^„“”"]+"|‚[^‚‘’]+[‘’]|＂[^＂]+＂|«[^«»]+»|»[^«»]+[«»]|‹[^‹›]+›|「[^「」]+」|『[^『』]+』|\B‘(?:[^‘’]|\b’\b)+’\B|\B'\pL(?:[^']|\b'\b)+'\B)`),
		item:  regexp.MustCompile(`^\s*(?:\d{1,3}[.)]|[-*+|]|#{1,6})\s`),
		label: regexp.MustCompile(`^\s*\[\^?\d+\]`),
		// A link that follows a sentence, or stands in brackets, is its source and no part of it.
		source: regexp.MustCompile(`([.!?])\s*\[[^\[\]]*\]\(\)|\(\s*(?:\[[^\[\]]*\]\(\))\s*\)|\s\(\s*\)|<>`),
	}
})

// Claims cuts a draft answer, in Markdown or plain text, into sentences. A
// citation mark or link just after a full stop belongs to the sentence before
// it, a block quote is a quotation, and a block of code is one claim.
func Claims(draft string) []Claim {
	var claims []Claim
	for _, b := range md.Blocks(draft) {
		if b.Code {
			listing := strings.TrimSpace(md.Plain(b.Text))
			claims = append(claims, Claim{Sentence: listing, statement: "`` " + chars.Squeeze(listing) + " ``"})
			continue
		}
		for i, passage := range passages(b.Text) {
			for _, c := range claimsOf(passage) {
				c.Label = b.Headed && i == 0
				claims = append(claims, c)
			}
		}
	}
	// A source given on a line of its own belongs to what stands above it.
	for i := len(claims) - 1; i > 0; i-- {
		if c := claims[i]; len(c.URLs) == 0 && len(c.Citations) > 0 && onlyMarks(c.Sentence) {
			claims[i-1].Citations = append(claims[i-1].Citations, c.Citations...)
			claims = slices.Delete(claims, i, i+1)
		}
	}
	return slices.DeleteFunc(claims, func(c Claim) bool { return len(scan(c.Sentence, false).list) == 0 })
}

func onlyMarks(s string) bool {
	rest := scan(draftSyntax().piece.ReplaceAllString(s, ""), false).keys
	return slices.Contains([]string{" ", " source ", " sources "}, rest) && !strings.ContainsAny(s, "`\"“«„「『")
}

// passages joins the wrapped lines of a block and parts its items.
func passages(block string) []string {
	var out []string
	var current strings.Builder
	quoted := false
	flush := func() {
		if text := strings.TrimSpace(current.String()); text != "" && quoted {
			out = append(out, asQuotation(text))
		} else if text != "" {
			out = append(out, text)
		}
		current.Reset()
	}
	for line := range strings.Lines(block) {
		line, isQuote := strings.CutPrefix(strings.TrimSpace(line), ">")
		marker := draftSyntax().item.FindString(line)
		listsSource := !isQuote && draftSyntax().label.MatchString(line)
		if isQuote != quoted || marker != "" || listsSource {
			flush()
		}
		quoted = isQuote
		current.WriteString(strings.TrimSpace(line[len(marker):]) + " ")
	}
	flush()
	return out
}

// asQuotation puts a block quote in quotation marks, up to its attribution.
func asQuotation(text string) string {
	if strings.ContainsRune("\"“„«「", chars.First(text)) {
		return text
	}
	end := len(text)
	for _, m := range draftSyntax().piece.FindAllStringSubmatchIndex(text, -1) {
		if m[4] >= 0 && len(strings.Fields(text[m[5]:])) <= 6 {
			end = m[4]
			break
		}
	}
	if at := strings.LastIndex(text[:end], " — "); at > 0 && strings.ContainsRune(".!?", chars.Last(text[:at])) {
		end = at
	}
	return "『" + strings.TrimSpace(text[:end]) + "』 " + text[end:]
}

func claimsOf(text string) []Claim {
	pieces, blanked := piecesOf(text)
	w := scan(blanked, false)
	reference := draftSyntax().label.MatchString(text) && slices.ContainsFunc(pieces, func(m []int) bool { return m[2] >= 0 })

	var claims []Claim
	start := 0
	finish := func(end int) {
		n := 0
		for n < len(pieces) && pieces[n][0] < end {
			n++
		}
		c := claimOf(text, start, end, pieces[:n])
		c.Reference = reference
		claims, start, pieces = append(claims, c), end, pieces[n:]
	}
	next := 0 // the first piece that does not end before the word at hand
	all := pieces
	for i := 1; i < len(w.list) && !reference; i++ {
		if !w.startsSentence(i) && !w.opensWithCode(i) {
			continue
		}
		at := w.sentenceStart(i)
		for next < len(all) && all[next][1] <= at {
			next++
		}
		if next < len(all) && all[next][0] < at {
			if all[next][2] < 0 && all[next][4] < 0 {
				continue // inside a quotation or code
			}
			at = all[next][1]
		}
		// In "It rose. [Report](URL)" the link is the sentence's source.
		if at > start && !strings.HasPrefix(strings.TrimLeft(text[at:], " ("), "[") {
			finish(at)
		}
	}
	finish(len(text))
	return claims
}

// claimOf reads text[start:end], in which the pieces were found.
func claimOf(text string, start, end int, pieces [][]int) Claim {
	c := Claim{Sentence: strings.TrimSpace(text[start:end])}
	var statement strings.Builder
	at, marked := start, 0 // marked is where the last citation mark ends
	for i, m := range pieces {
		switch s := text[m[0]:m[1]]; {
		case m[2] >= 0:
			c.URLs = append(c.URLs, s)
		case m[4] >= 0:
			if marked > 0 && c.Opening == nil && strings.Trim(text[marked:m[0]], " ,;") != "" {
				n := slices.IndexFunc(pieces[:i], func(m []int) bool { return m[1] == marked })
				c.Opening = new(claimOf(text, start, marked, pieces[:n+1]))
			}
			c.Citations, marked = append(c.Citations, citationNumbers(s)...), m[1]
		case m[6] >= 0:
			c.Quotations = append(c.Quotations, s[len(string(chars.First(s))):len(s)-len(string(chars.Last(s)))])
			continue
		default:
			continue
		}
		statement.WriteString(strings.TrimRight(text[at:m[0]], " "))
		at = m[1]
	}
	statement.WriteString(text[min(at, end):end])
	for _, m := range draftSyntax().source.FindAllString(statement.String(), -1) {
		c.captions += m + " "
	}
	c.statement = strings.TrimSpace(draftSyntax().source.ReplaceAllString(statement.String(), "$1"))
	return c
}

func citationNumbers(mark string) []int {
	var numbers []int
	for _, item := range strings.FieldsFunc(without(mark, "[]【】［］^ "), func(r rune) bool { return r == ',' || r == ';' }) {
		ends := strings.FieldsFunc(item, func(r rune) bool { return r == '-' || r == '–' })
		first, _ := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		numbers = append(numbers, first)
		for n := first + 1; n < last && last-first < 50; n++ {
			numbers = append(numbers, n)
		}
		if last != first {
			numbers = append(numbers, last)
		}
	}
	return numbers
}

// piecesOf finds a draft's URLs, citation marks, quotations and code. blanked is
// a copy without the first two, in which sentences are looked for.
func piecesOf(text string) (pieces [][]int, blanked string) {
	pieces = slices.DeleteFunc(draftSyntax().piece.FindAllStringSubmatchIndex(text, -1), func(m []int) bool {
		if m[4] < 0 {
			return false
		}
		// The index of items[0] is no citation, since those count from 1. Nor is the argument of sum([1, 2]).
		callee, opened := strings.CutSuffix(text[:m[4]], "(")
		return strings.HasPrefix(text[m[4]:], "[0]") || opened && chars.InWord(chars.Last(callee))
	})
	copied := []byte(text)
	for _, m := range pieces {
		if m[2] >= 0 {
			m[1] = m[0] + len(strings.TrimRight(text[m[0]:m[1]], ".,;:!?*'’"))
		}
		if m[2] >= 0 || m[4] >= 0 {
			copy(copied[m[0]:], strings.Repeat(" ", m[1]-m[0]))
		}
	}
	return pieces, string(copied)
}
