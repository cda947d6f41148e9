package researchtools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

const (
	defaultRows = 50
	cellChars   = 300
	shownSets   = 8
	shownAside  = 3 // unclear cells, and rows of a footer
)

type extractRequest struct {
	URL      string   `json:"url,omitempty" help:"The page. Leave it out for the current tab."`
	From     string   `json:"from,omitempty" help:"Which data: its number in an earlier reply, \"table\", \"list\", or words of its caption or columns."`
	Where    []string `json:"where,omitempty" desc:"like \"price < 20\"" help:"Conditions that all must hold: a column, one of = != < <= > >= contains, and a value. Plain words match any cell."`
	Columns  []string `json:"columns,omitempty" help:"The columns to return."`
	MaxPages int      `json:"max_pages,omitempty" min:"1" max:"50" help:"How many pages of pagination to follow (10)."`
	Limit    int      `json:"limit,omitempty" min:"1" max:"1000" help:"The most rows to return (50)."`
	Offset   int      `json:"offset,omitempty" min:"0" help:"Matching rows to skip."`
	Mode     string   `json:"mode,omitempty" enum:"auto,static,browser" rare:"true" help:"As for read."`
	output.File
}

type extractResult struct {
	Coverage extract.Coverage `json:"coverage"`
	Seen     int              `json:"seen"`
	Total    int              `json:"total,omitempty"`
	Kind     string           `json:"kind,omitempty"`
	Name     string           `json:"name,omitempty"`
	Columns  []string         `json:"columns"`
	Rows     [][]string       `json:"rows"`
	Matching int              `json:"matching"`
	// Repeats counts the rows left out because an earlier page had them.
	Repeats int `json:"repeats,omitempty"`
	// Incomparable counts the rows that a numeric condition could not judge.
	Incomparable int `json:"incomparable,omitempty"`
	// Unclear holds a few of their cells.
	Unclear  []string   `json:"unclear,omitempty"`
	Footer   [][]string `json:"footer,omitempty"`
	Next     int        `json:"next_offset,omitempty"`
	NextPage string     `json:"next_page,omitempty"`
	Stopped  string     `json:"stopped,omitempty"`
	Pages    []pageInfo `json:"pages"`
	Others   []string   `json:"other_data,omitempty"`
	// File has the rows in place of Rows, and Written counts them.
	File    *output.Saved `json:"file,omitempty"`
	Written int           `json:"written,omitempty"`

	filtered bool
}

func extractTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "extract", Group: tool.Research, ReadOnly: true, WritesFiles: env.Output != "", Tab: tool.ReadsTab, Positional: []string{"url"},
		Description: "Get a table, repeated items, CSV, xlsx, JSON or a feed as rows, across pagination.",
		Help: "COMPLETE means that the rows collected equal the total that the page states, that a file was read whole, or that pagination was followed from its first page to its last. " +
			"PARTIAL means that there are more, and UNKNOWN that the page gives no way to tell. Filters apply after that count. " +
			"A file ending in .csv or .json gets all matching rows, uncut.",
		Examples: []string{`{"url":"https://example.com/products","where":["price < 20"],"columns":["title","price"]}`},
	}, env.extract)
}

func (env *Env) extract(ctx context.Context, call *tool.Call, req extractRequest) (tool.Result, error) {
	if req.Name != "" && tableWriter(req.Name) == nil {
		return nil, tool.Errorf("bad_argument", "End it in .csv or .json", "%s is no name for a file of rows", req.Name)
	}
	doc, err := env.open(ctx, call, req.URL, req.Mode, env.Reader.ReadHTML)
	if err != nil {
		return failure(err)
	}
	sets := doc.Datasets()
	// Rows are often all that script adds to a page, which then does not look like a shell.
	if len(sets) == 0 && doc.Mode == research.Static && doc.Page.Signals.Scripts > 0 && req.Mode != string(research.Static) {
		if doc, err = env.Reader.ReadHTML(ctx, doc.Source.URL, research.Browser); err != nil {
			return failure(err)
		}
		sets = doc.Datasets()
	}
	if len(sets) == 0 {
		return &extractResult{Coverage: extract.Unknown, Stopped: doc.NoRows, Pages: []pageInfo{infoOf(doc)}}, nil
	}
	chosen, err := choose(sets, req)
	if err != nil {
		return nil, err
	}
	// Checked on the first page, so that a slip costs no further requests.
	if _, err := newFilter(sets[chosen].Columns, req.Where, req.Columns); err != nil {
		return nil, err
	}
	options := research.CollectOptions{MaxPages: req.MaxPages, Mode: research.Mode(req.Mode), Progress: progressOf(call)}
	if doc.Mode == research.Browser {
		options.Mode = research.Browser
	}
	c := env.Reader.Collect(ctx, doc, sets[chosen], options)
	f, err := newFilter(c.Columns, req.Where, req.Columns)
	if err != nil {
		return nil, err
	}
	result := &extractResult{
		Coverage: c.Completion.Coverage, Seen: c.Completion.Seen, Total: c.Completion.Total,
		Kind: c.Kind, Name: c.Name, Columns: f.project(c.Columns), Repeats: c.Repeats, NextPage: c.Next, Stopped: c.Stopped, filtered: len(req.Where) > 0,
	}
	result.Rows, result.Unclear = f.apply(c.Rows)
	result.Incomparable = len(result.Unclear)
	result.Unclear = slices.Compact(slices.DeleteFunc(result.Unclear, func(cell string) bool { return cell == "" }))
	result.Unclear = result.Unclear[:min(len(result.Unclear), shownAside)]
	if len(req.Where)+len(req.Columns) == 0 {
		result.Footer = c.Footer[:min(len(c.Footer), shownAside)]
	}
	if req.Name == "" {
		result.cut(req.Offset, cmp.Or(req.Limit, defaultRows))
	} else if err := env.saveRows(result, req); err != nil {
		return nil, err
	}
	for _, page := range c.Documents {
		result.Pages = append(result.Pages, infoOf(page))
	}
	if req.From == "" {
		if result.Others = describe(sets); chosen < shownSets {
			result.Others = slices.Delete(result.Others, chosen, chosen+1)
		}
	}
	return result, nil
}

// choose picks the dataset that from names or, without it, the first that has
// the columns asked for.
func choose(sets []research.Dataset, req extractRequest) (int, error) {
	from := strings.TrimSpace(req.From)
	if from == "" {
		return max(0, slices.IndexFunc(sets, func(set research.Dataset) bool {
			f, err := newFilter(set.Columns, req.Where, req.Columns)
			if err != nil {
				return false
			}
			rows, _ := f.apply(set.Rows)
			return len(rows) > 0 || !f.searchesAnyCell()
		})), nil
	}
	if n, err := strconv.Atoi(from); err == nil && n >= 1 && n <= len(sets) {
		return n - 1, nil
	}
	texts := make([]string, len(sets))
	for i, set := range sets {
		if strings.EqualFold(set.Kind, from) || strings.EqualFold(set.Name, from) {
			return i, nil
		}
		texts[i] = set.Name + " " + strings.Join(set.Columns, " ")
	}
	if scores := rank.Scores(from, texts); slices.Max(scores) > 0 {
		return slices.Index(scores, slices.Max(scores)), nil
	}
	return 0, tool.Errorf("not_found", "Give one of those numbers as from", "no table or list matches %s; the page has %s", from, describe(sets))
}

func describe(sets []research.Dataset) []string {
	var lines []string
	for i, set := range sets[:min(len(sets), shownSets)] {
		name := cmp.Or(set.Name, strings.Join(set.Columns, ", "))
		lines = append(lines, fmt.Sprintf("%d: %s of %d, %s", i+1, set.Kind, len(set.Rows), tool.Shorten(name, 50)))
	}
	return lines
}

func (r *extractResult) cut(offset, limit int) {
	r.Matching = len(r.Rows)
	rows := r.Rows[min(offset, len(r.Rows)):]
	rows = rows[:min(limit, len(rows))]
	r.Rows = rows[:fitLines(rowLines(rows), 8*bodyTokens)]
	if end := offset + len(r.Rows); end < r.Matching && len(r.Rows) > 0 {
		r.Next = end
	}
}

func rowLines(rows [][]string) []string {
	escape := strings.NewReplacer("|", `\|`, "\n", " ")
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			// An address is useless in part, and one row is asked for to be read in full.
			if len(rows) > 1 && !strings.HasPrefix(cell, "http") {
				cell = tool.Shorten(cell, cellChars)
			}
			cells[j] = escape.Replace(cell)
		}
		lines[i] = strings.Join(cells, " | ")
	}
	return lines
}

func (r *extractResult) Render(text *tool.Text) {
	r.verdict(text)
	for _, page := range r.Pages {
		page.notices(text, len(r.Pages) > 1)
	}
	if r.Kind == "" {
		return
	}
	if r.Repeats > 0 {
		text.Line("Left out: %s that an earlier page had too.", counted(r.Repeats, "row"))
	}
	if r.filtered {
		text.Line("%d of the %d match.", r.Matching, r.Seen)
	}
	if r.Incomparable > 0 {
		text.Add(" Left out as unclear (no value, several, or another unit): %d", r.Incomparable)
		for _, cell := range r.Unclear {
			text.Add(", %s", tool.Clip(cell, 60))
		}
		text.Add(".")
	}
	lines := append(rowLines([][]string{r.Columns}), rowLines(r.Rows)...)
	for _, line := range rowLines(r.Footer) {
		lines = append(lines, "[footer] "+tool.Shorten(line, cellChars))
	}
	text.Page(strings.Join(lines, "\n"))
	if r.File != nil {
		r.File.Render(text)
		text.Add(" It has %s.", counted(r.Written, "row"))
	}
	if r.Next > 0 {
		text.Line("Shown %d of %d. Continue with offset %d, or narrow with where and columns.", len(r.Rows), r.Matching, r.Next)
	}
	if len(r.Others) > 0 {
		text.Line("Also here, for from: %s", r.Others)
	}
}

func (r *extractResult) verdict(text *tool.Text) {
	if r.Kind == "" {
		text.Verdict(tool.Unknown, ": no table or repeated items at %s", tool.Clip(r.Pages[0].URL, urlClip))
		if r.Stopped != "" {
			text.Add(", as %s", tool.Own(r.Stopped))
		}
		text.Add(". Use read.")
		return
	}
	text.Verdict(tool.Verdict(r.Coverage), ": %d", r.Seen)
	if r.Total > 0 && r.Coverage != extract.Unknown {
		text.Add(" of %d", r.Total)
	}
	text.Add(" %s in the %s", plural(max(r.Seen, r.Total), "row"), tool.Own(r.Kind))
	if r.Name != "" {
		text.Add(" %s", tool.Clip(r.Name, 60))
	}
	text.Add(", from %d %s", len(r.Pages), plural(len(r.Pages), "page"))
	switch {
	case r.Stopped != "" && r.Coverage != extract.Complete:
		text.Add("; %s", tool.Own(r.Stopped))
	case r.Coverage == extract.Unknown:
		text.Add("; nothing on the page says whether there are more")
	}
	if text.Add("."); r.NextPage != "" {
		text.Add(" Next page: %s", tool.Clip(r.NextPage, urlClip))
	}
}
