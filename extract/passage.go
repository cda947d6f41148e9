package extract

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
	md "github.com/readback-mcp/readback/extract/internal/markdown"
)

const (
	passageReach = 1200 // bytes of a paragraph kept on each side of a quote
	maxOtherRows = 200
	// wrappedLine is the fewest bytes of a line that was broken for its length alone.
	wrappedLine = 50
)

// A Passage is the sentences or the table row in which a quote stands, with what they stand under.
type Passage struct {
	// Text has a tab between the cells of a row.
	Text string `json:"text"`
	// Headings and Terms are those above it, the outermost first.
	Headings []string `json:"headings,omitempty"`
	Terms    []string `json:"terms,omitempty"`
	// Columns is the header of the table, for a row.
	Columns []string `json:"columns,omitempty"`
	// Lead introduces the list, table or code that it is in.
	Lead string `json:"lead,omitempty"`
	// Before and After are the rest of its paragraph.
	Before string `json:"-"`
	After  string `json:"-"`
	// Title and URL are the page's. They are for the caller to set, as is Page, its whole text.
	Title string    `json:"-"`
	URL   string    `json:"-"`
	Page  *Document `json:"-"`

	// whole is set if Text is known to begin and end with a sentence.
	whole bool
	// otherRows holds the first cell of each other row of its table.
	otherRows []string
}

// MarkdownOffset returns where a match stands in the Markdown that the document was prepared from.
// It is exact to the line, and within that in proportion.
func (d *Document) MarkdownOffset(m Match) int {
	line, next := d.lineAt(m.Start)
	return line.Markdown + (m.Start-line.Text)*(next.Markdown-line.Markdown)/max(1, next.Text-line.Text)
}

// lineAt returns where the line that holds an offset of the text begins, and where the next one does.
func (d *Document) lineAt(offset int) (line, next md.LineStart) {
	i := sort.Search(len(d.lines), func(i int) bool { return d.lines[i].Text > offset })
	if next = (md.LineStart{Markdown: len(d.markdown), Text: len(d.Text())}); i < len(d.lines) {
		next = d.lines[i]
	}
	if i > 0 {
		line = d.lines[i-1]
	}
	return line, next
}

// textOffset returns where the first line at or after an offset of the Markdown begins in the text.
func (d *Document) textOffset(offset int) int {
	if i := sort.Search(len(d.lines), func(i int) bool { return d.lines[i].Markdown >= offset }); i < len(d.lines) {
		return d.lines[i].Text
	}
	return len(d.Text())
}

// Nearest returns the passage that shares most words with a claim, if any shares one.
func (d *Document) Nearest(c Claim) (Passage, bool) {
	from, to := d.words.nearest(scan(md.Plain(c.statement), false), 0)
	if from == to {
		return Passage{}, false
	}
	return d.Passage(Match{Start: int(d.words.list[from].start), End: int(d.words.list[to-1].end)}), true
}

// Passage returns the passage around a verified match. It has headings, terms and columns only
// in a document from [PrepareMarkdown].
func (d *Document) Passage(m Match) Passage {
	text := d.Text()
	start := strings.LastIndexByte(text[:m.Start], '\n') + 1
	end := m.End + strings.IndexByte(text[m.End:]+"\n", '\n')
	var p Passage
	if d.markdown != "" {
		start, end = d.situate(&p, m)
	}
	from, to := max(start, m.Start-passageReach), min(end, m.End+passageReach)
	for from < m.Start && !utf8.RuneStart(text[from]) {
		from++
	}
	for to < end && !utf8.RuneStart(text[to]) {
		to++
	}
	block := strings.Clone(text[from:to])
	if len(p.Columns) > 0 || d.markdown == "" && strings.Contains(block, "\t") {
		p.Text, p.whole = rowText(block), from == start && to == end
		return p
	}
	w := scan(unwrapped(block), false)
	first, last := w.at(m.Start-from), w.at(m.End-from)
	for !w.startsSentence(first) {
		first--
	}
	for !w.startsSentence(last) {
		last++
	}
	left, right := w.sentenceStart(first), w.sentenceStart(last)
	right = max(left, right)
	p.Before, p.Text, p.After = w.text[:left], chars.Squeeze(w.text[left:right]), w.text[right:]
	p.whole = (first > 0 || from == start) && (last < len(w.list) || to == end)
	// A line above that ends in no full stop leads into this one.
	if above := strings.TrimSpace(p.Before); strings.Contains(p.Before[len(strings.TrimRight(p.Before, spacing)):], "\n") && !endsSentence(above) {
		p.Lead = strings.TrimSpace(p.Lead + " " + above[strings.LastIndexByte(above, '\n')+1:])
	}
	return p
}

// situate fills in what the match stands under, and returns the bounds of its blocks in the text.
func (d *Document) situate(p *Passage, m Match) (start, end int) {
	first, _ := d.lineAt(m.Start)
	last, _ := d.lineAt(m.End - 1)
	start, end = m.Start, m.End
	var previous md.Place
	var rows []string
	found := false
	for place := range md.Places(d.markdown) {
		source := d.markdown[place.Start:place.End]
		sameTable := len(place.Columns) > 0 && slices.Equal(place.Columns, previous.Columns) && place.Start <= previous.End+2
		if place.Start > last.Markdown && (!sameTable || len(rows) >= maxOtherRows) {
			break
		}
		if !sameTable {
			rows = rows[:0]
		}
		above := d.markdown[previous.Start:previous.End]
		sameList := md.IsItem(source) && md.IsItem(above) && !leadsIn(above)
		if !found && !sameTable && !sameList {
			p.Lead = leadOf(above, len(place.Columns) > 0)
		}
		switch cited := place.End > first.Markdown && place.Start <= last.Markdown; {
		case cited && !found:
			p.Headings, p.Terms, p.Columns, found = place.Headings, place.Terms, place.Columns, true
			start = min(start, d.textOffset(place.Start))
			fallthrough
		case cited:
			end = max(end, d.textOffset(place.End))
		case len(place.Columns) > 0:
			rows = append(rows[max(0, len(rows)-maxOtherRows):], source)
		}
		previous = place
	}
	for _, row := range rows {
		if cells := md.Cells(row); len(cells) > 0 && len(p.Columns) > 0 {
			p.otherRows = append(p.otherRows, cells[0])
		}
	}
	return start, end
}

func leadsIn(block string) bool {
	return strings.ContainsRune(":：", chars.Last(strings.TrimRight(block, "*_")))
}

// leadOf returns the end of a block if it leads into the next: it ends in a colon, or is a table's caption.
func leadOf(block string, beforeTable bool) string {
	const longest = 200
	caption := beforeTable && len(block) <= longest && !strings.ContainsRune("#|`", chars.First(strings.TrimSpace(block)))
	if !caption && !leadsIn(block) {
		return ""
	}
	w := scan(chars.Squeeze(md.Plain(block)), false)
	if len(w.list) == 0 || caption {
		return w.text
	}
	return w.sentence(len(w.list)-1, len(w.list))
}

func endsSentence(text string) bool {
	return strings.ContainsRune(".!?"+fullStops, chars.Last(strings.TrimRight(text, `"')]”’»`)))
}

var cellGap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` *\t *`) })

// rowText tidies rows, of which each has a tab at either end if it comes from Markdown.
func rowText(block string) string {
	block = strings.TrimSuffix(strings.TrimPrefix(cellGap().ReplaceAllString(strings.Trim(block, spacing), "\t"), "\t"), "\t")
	return strings.ReplaceAll(strings.ReplaceAll(block, "\n", " "), "\t \t", "\n")
}

// unwrapped puts a space for each line break that only wraps a long line. Offsets stay the same.
func unwrapped(block string) string {
	var b strings.Builder
	for line := range strings.Lines(block) {
		if body, broken := strings.CutSuffix(line, "\n"); broken && len(body) >= wrappedLine && strings.Count(body, " ") > 4 {
			line = body + " "
		}
		b.WriteString(line)
	}
	return b.String()
}

// Name returns what tells the passage from others on its page: its row's first cell, its term or its heading.
func (p Passage) Name() string {
	names := slices.Concat([]string{""}, p.Headings, p.Terms)
	if key, _, isRow := strings.Cut(p.Text, "\t"); isRow && key != "" {
		return key
	}
	name, _, _ := strings.Cut(names[len(names)-1], "\n")
	return name
}

// Contains reports whether a phrase stands in the passage, elsewhere in its paragraph, or above it.
func (p Passage) Contains(phrase string) bool {
	return Prepare(p.above() + "\n" + p.Before + " " + p.Text + " " + p.After).Contains(phrase)
}

// above is all that the passage stands under on its page.
func (p Passage) above() string {
	return strings.Join(slices.Concat(p.Headings, p.Terms, []string{p.Lead}, p.Columns), "\n")
}
