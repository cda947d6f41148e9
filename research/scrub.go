package research

import "slices"

// scrubbed returns a copy of p without secrets, so that no later cut splits one
// and no query or quote tests one. The original may be cached.
func (p *parsed) scrubbed(scrub func(string) string) *parsed {
	clean, page := *p, *p.Page
	clean.Page = &page
	for _, text := range []*string{&page.Title, &page.Markdown, &page.Text, &page.Whole, &page.Visible} {
		*text = scrub(*text)
	}
	page.Links = slices.Clone(page.Links)
	for i := range page.Links {
		link := &page.Links[i]
		link.Text, link.URL = scrub(link.Text), scrub(link.URL)
	}
	page.Tables, page.Lists = slices.Clone(page.Tables), slices.Clone(page.Lists)
	for i := range page.Tables {
		table := &page.Tables[i]
		table.Caption, table.Headers, table.Rows = scrub(table.Caption), scrubRow(table.Headers, scrub), scrubRows(table.Rows, scrub)
		table.Footer = scrubRows(table.Footer, scrub)
	}
	for i := range page.Lists {
		list := &page.Lists[i]
		list.Heading, list.Rows = scrub(list.Heading), scrubRows(list.Rows, scrub)
	}
	if page.Visible != p.Visible {
		clean.pageOffsets = nil // masking has moved the text
		return inspect(&clean)
	}
	return &clean
}

func scrubRow(row []string, scrub func(string) string) []string {
	row = slices.Clone(row)
	for i, cell := range row {
		row[i] = scrub(cell)
	}
	return row
}

func scrubRows(rows [][]string, scrub func(string) string) [][]string {
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i] = scrubRow(row, scrub)
	}
	return rows
}
