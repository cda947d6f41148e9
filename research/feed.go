package research

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"net/mail"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
)

const (
	maxFeedEntries = 20_000
	// feedSummary is how much of an entry's text goes into its row, in bytes.
	feedSummary = 1000
)

// A feed is RSS 0.9x, 1.0 or 2.0, or Atom. Its entries are in the root or in a channel.
type feed struct {
	XMLName xml.Name
	Title   []feedText  `xml:"title"`
	Links   []feedLink  `xml:"link"`
	Items   []feedEntry `xml:"item"`
	Entries []feedEntry `xml:"entry"`
	Channel *feed       `xml:"channel"`
}

type feedEntry struct {
	Title       []feedText `xml:"title"`
	Links       []feedLink `xml:"link"`
	Description []feedText `xml:"description"`
	Summary     []feedText `xml:"summary"`
	Content     []feedText `xml:"content"`
	Encoded     []feedText `xml:"encoded"`
	PubDate     string     `xml:"pubDate"`
	Published   string     `xml:"published"`
	Updated     string     `xml:"updated"`
	Date        string     `xml:"date"`
	Creator     string     `xml:"creator"`
	Author      struct {
		Name string `xml:"name"`
		Text string `xml:",chardata"`
	} `xml:"author"`
	Categories []struct {
		Term string `xml:"term,attr"`
		Text string `xml:",chardata"`
	} `xml:"category"`
}

// Extensions repeat the names of elements, so there may be several of each.
type (
	feedLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
		Text string `xml:",chardata"`
	}
	feedText struct {
		Type  string `xml:"type,attr"`
		Text  string `xml:",chardata"`
		Inner string `xml:",innerxml"`
	}
)

// feedHTML returns the first of texts that has any. isHTML says what one without a type is.
func feedHTML(texts []feedText, isHTML bool) string {
	for _, t := range texts {
		switch {
		case t.Type == "xhtml":
			return t.Inner
		case strings.TrimSpace(t.Text) == "":
		case strings.HasSuffix(t.Type, "html"), t.Type == "" && isHTML:
			return t.Text
		default:
			return html.EscapeString(t.Text)
		}
	}
	return ""
}

func linkOf(links []feedLink, rel, base string) string {
	for _, l := range links {
		if target := strings.TrimSpace(cmp.Or(l.Href, l.Text)); cmp.Or(l.Rel, "alternate") == rel && target != "" {
			return resolve(base, target)
		}
	}
	return ""
}

// parseFeed gives each entry a heading and a row. It returns nil for XML that is no feed with entries.
func parseFeed(text, pageURL string) *parsed {
	if strings.Count(text, "<item")+strings.Count(text, "<entry") > maxFeedEntries {
		p := parseText(text)
		p.noRows = fmt.Sprintf("it is a feed of more than %d entries", maxFeedEntries)
		return p
	}
	d := xml.NewDecoder(strings.NewReader(text))
	d.Strict, d.Entity = false, xml.HTMLEntity
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var f feed
	if d.Decode(&f) != nil {
		return nil
	}
	entries := append(f.Items, f.Entries...)
	if f.Channel != nil {
		f = *f.Channel
		entries = append(entries, f.Items...)
	}
	if len(entries) == 0 {
		return nil
	}
	var w compose.Writer
	title := plainOf(feedHTML(f.Title, false))
	w.Heading(1, title)
	t := content.Table{Caption: title, Headers: []string{"title", "url", "date", "author", "categories", "summary"}}
	for _, e := range entries {
		t.Rows = append(t.Rows, e.write(&w, pageURL))
	}
	page := w.Page(title)
	if page.Next = linkOf(f.Links, "next", pageURL); page.Next == "" && linkOf(f.Links, "previous", pageURL)+linkOf(f.Links, "prev-archive", pageURL) == "" {
		t.Total = len(t.Rows)
	}
	page.Tables = []content.Table{t}
	for _, row := range t.Rows {
		if strings.HasPrefix(row[1], "http") {
			page.Links = append(page.Links, content.Link{Text: row[0], URL: row[1]})
		}
	}
	return &parsed{Page: page, format: Feed}
}

func (e feedEntry) write(w *compose.Writer, pageURL string) (row []string) {
	title, link := plainOf(feedHTML(e.Title, false)), linkOf(e.Links, "alternate", pageURL)
	date := strings.TrimSpace(cmp.Or(e.PubDate, e.Published, e.Date, e.Updated))
	if t, err := mail.ParseDate(date); err == nil {
		date = t.Format(time.RFC3339)
	}
	author := strings.TrimSpace(cmp.Or(e.Author.Name, e.Creator, e.Author.Text))
	var categories []string
	for _, c := range e.Categories {
		categories = append(categories, strings.TrimSpace(cmp.Or(c.Term, c.Text)))
	}
	w.Heading(2, cmp.Or(title, date, link))
	w.Paragraph(date + " " + author + " " + link)

	var summary string
	body := cmp.Or(feedHTML(e.Encoded, true), feedHTML(e.Content, false), feedHTML(e.Description, true), feedHTML(e.Summary, false))
	// An entry's own headings go below its title.
	if page, err := content.Parse(strings.NewReplacer("<h1", "<h3", "<h2", "<h3").Replace(body), cmp.Or(link, pageURL)); err == nil {
		w.Append(page)
		summary = strings.Join(strings.Fields(page.Visible), " ")
	}
	if len(summary) > feedSummary {
		summary = strings.ToValidUTF8(summary[:feedSummary], "") + "…"
	}
	return []string{title, link, date, author, strings.Join(categories, ", "), summary}
}

func plainOf(markup string) string {
	if !strings.Contains(markup, "<") {
		return strings.Join(strings.Fields(html.UnescapeString(markup)), " ")
	}
	page, err := content.Parse(markup, "")
	if err != nil {
		return ""
	}
	return page.Visible
}
