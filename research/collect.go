package research

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
)

const (
	defaultCollectPages = 10
)

// Dataset is a table, or a run of repeated items, as rows.
type Dataset struct {
	Kind    string // "table" or "list"
	Name    string // its caption or heading: untrusted text, like the cells
	Columns []string
	Rows    [][]string
	// Footer holds a table's totals and notes, which are not counted as rows.
	Footer [][]string

	total int
	more  bool
}

// Datasets returns the tables and lists of the page, the likeliest to be wanted first.
func (d *Document) Datasets() []Dataset {
	var sets []Dataset
	for _, t := range d.Page.Tables {
		if len(t.Rows) == 0 {
			continue
		}
		columns := make([]string, len(t.Rows[0]))
		copy(columns, t.Headers)
		for i, name := range columns {
			if name == "" || slices.Contains(columns[:i], name) {
				columns[i] = strings.TrimSpace(name + " " + strconv.Itoa(i+1))
			}
		}
		sets = append(sets, Dataset{"table", t.Caption, columns, t.Rows, t.Footer, t.Total, t.More})
	}
	if d.Format == Xlsx { // a sheet of one column is a note on the others
		slices.SortStableFunc(sets, func(a, b Dataset) int { return min(len(b.Columns), 2) - min(len(a.Columns), 2) })
	}
	tables := len(sets)
	for _, l := range d.Page.Lists {
		if len(l.Rows) > 0 {
			sets = append(sets, Dataset{"list", l.Heading, l.Columns, l.Rows, nil, l.Total, l.More})
		}
	}
	// A small table beside a long run of items is a detail, such as a size chart.
	outweighs := func(t Dataset) bool { return t.total > 0 || 3*cells(t) > cells(sets[tables]) }
	if tables > 0 && len(sets) > tables && !slices.ContainsFunc(sets[:tables], outweighs) {
		return slices.Concat(sets[tables:tables+1], sets[:tables], sets[tables+1:])
	}
	return sets
}

func cells(d Dataset) int { return len(d.Rows) * len(d.Columns) }

// CollectOptions bounds the following of pagination. All of it is optional.
type CollectOptions struct {
	// MaxPages counts the first page too. Zero means 10.
	MaxPages int
	Mode     Mode
	Progress Progress
}

// Collection is a dataset gathered over its pages.
type Collection struct {
	Dataset
	Documents  []*Document
	Completion extract.Completion
	// Repeats counts the rows that were left out because an earlier page had them.
	Repeats int
	// Next is the page at which collecting could go on, and Stopped says, in
	// our own words, why it did not.
	Next, Stopped string

	// shifted is set if pages overlapped, other than in rows that are pinned to one place.
	shifted bool
}

// Collect extends set, one of first's [Document.Datasets], with its rows on the
// following pages, and judges whether they are all there.
func (r *Reader) Collect(ctx context.Context, first *Document, set Dataset, options CollectOptions) *Collection {
	ctx, cancel := withReserve(ctx)
	defer cancel()
	c := &Collection{Dataset: set, Documents: []*Document{first}}
	c.Columns, c.Rows = slices.Clone(set.Columns), slices.Clone(set.Rows)
	if first.Format != HTML {
		c.total = fileTotal(first, set)
	}
	limit, last := cmp.Or(options.MaxPages, defaultCollectPages), first
	seen := map[string]bool{first.Source.URL: true}
	ended := true // as opposed to: left for a reason that shows nothing either way
	for c.Next = nextPage(last); c.Next != ""; c.Next = nextPage(last) {
		if seen[c.Next] || !paginates(last.Source.URL, c.Next) && c.judge(first, false, false).Total <= len(c.Rows) {
			c.Next, ended = "", false
			break
		}
		if seen[c.Next] = true; len(c.Documents) >= limit {
			c.Stopped = "max_pages was reached"
			break
		}
		ctx = following(ctx, last.public)
		v := visit{mode: options.Mode, unasked: true, markup: true}
		if u, err := url.Parse(first.Source.URL); err == nil {
			v.from = siteOf(u)
		}
		doc, err := r.read(ctx, c.Next, v)
		if err != nil {
			c.Stopped = "the next page was not read: " + Reason(err)
			break
		}
		if !c.absorb(doc) {
			c.Next, c.Stopped, ended = "", "the next page added no rows", false
			break
		}
		if last, c.Documents = doc, append(c.Documents, doc); options.Progress != nil {
			options.Progress(len(c.Documents), limit, doc.Source.URL)
		}
	}
	c.conclude(first, last, ended)
	return c
}

// conclude gives the verdict. COMPLETE needs a total that the rows equal, or
// pagination that ran from its start to its end, and nothing that speaks against either.
func (c *Collection) conclude(first, last *Document, ended bool) {
	whole := !slices.ContainsFunc(c.Documents, func(d *Document) bool { return d.Wall != "" || d.Partial != "" })
	button := last.Page.Signals.NextButton
	followed := len(c.Documents) > 1 && ended && isFirstPage(first)
	c.Completion = c.judge(first, c.Next != "", followed && whole && !button)
	uncounted := c.Completion.Total == 0
	switch {
	case c.Next != "":
	case c.more && last.Format != HTML:
		c.Completion, c.Stopped = c.judge(first, true, false), "the answer says that there are more, but gives no address for them"
	case c.more, uncounted && last.Format == HTML && offersMore(last.Page.Visible):
		c.Completion, c.Stopped = c.judge(first, true, false), "the page has a control that loads more: click it, then extract with no url"
	case c.Completion.Coverage != extract.Complete && button:
		c.Stopped = "the control for the next page is no link: click it, then extract with no url"
	case uncounted && c.shifted:
		c.Completion, c.Stopped = c.judge(first, true, false), "pages repeat rows and no total confirms the count, so some may be missing"
	case last.cut && last.Format != HTML:
		c.Completion, c.Stopped = c.judge(first, true, false), "the file did not come whole, and its last row may be cut"
	case c.Completion.Coverage == extract.Partial && first.Format == Xlsx:
		c.Stopped = "the sheet hides the other rows"
	}
}

func (c *Collection) judge(first *Document, more, paged bool) extract.Completion {
	listing := extract.Listing{Seen: len(c.Rows), Loose: true, More: more}
	if paged {
		listing.Pages = len(c.Documents)
	}
	if c.total > 0 {
		listing.Text = fmt.Sprintf("%d results", c.total)
	} else if first.Format == HTML {
		listing.Text = first.Page.Visible
	}
	return extract.Completeness(listing)
}

// absorb adds the rows of doc's matching dataset, and reports whether any were
// new. A row that an earlier page had is a pinned or shifted one, not another.
func (c *Collection) absorb(doc *Document) bool {
	var best Dataset
	bestFit := 0
	for _, set := range doc.Datasets() {
		if fit := c.fit(set); fit > bestFit {
			best, bestFit = set, fit
		}
	}
	for _, column := range best.Columns {
		if !slices.Contains(c.Columns, column) {
			c.Columns = append(c.Columns, column)
		}
	}
	known := map[string]bool{}
	for i, row := range c.Rows {
		c.Rows[i] = append(slices.Clip(row), make([]string, len(c.Columns)-len(row))...)
		known[strings.Join(c.Rows[i], "\x00")] = true
	}
	var fresh, all [][]string
	shifted := false
	for y, row := range best.Rows {
		aligned := make([]string, len(c.Columns))
		for i, cell := range row {
			aligned[slices.Index(c.Columns, best.Columns[i])] = cell
		}
		if all = append(all, aligned); !known[strings.Join(aligned, "\x00")] {
			fresh = append(fresh, aligned)
		} else if y >= len(c.Rows) || !slices.Equal(c.Rows[y], aligned) {
			shifted = true
		}
	}
	// In a table two rows may well be alike, as in a ledger; items have an address.
	if len(fresh) > 0 && !slices.Contains(c.Columns, "url") && len(known) < len(c.Rows) {
		fresh = all
	}
	if c.Rows = append(c.Rows, fresh...); len(fresh) > 0 {
		c.Repeats += len(all) - len(fresh)
		c.shifted, c.more, c.Footer = c.shifted || shifted, best.more, best.Footer
	}
	return len(fresh) > 0
}

// fit rates set as the continuation of c; zero rules it out.
func (c *Collection) fit(set Dataset) int {
	shared := 0
	for _, column := range set.Columns {
		if slices.Contains(c.Columns, column) {
			shared++
		}
	}
	if set.Kind != c.Kind || set.Kind == "table" && !slices.Equal(set.Columns, c.Columns) || 2*shared <= len(c.Columns) {
		return 0
	}
	if set.Name == c.Name {
		shared += len(c.Columns)
	}
	return shared
}
