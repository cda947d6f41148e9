// Package manuals measures how Readback reads reference manuals, as Debian packages them. What
// counts as a name and its definition is taken from each manual's own markup, not from Readback.
package manuals

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// A Manual is a folder of HTML under /usr/share/doc.
type Manual struct {
	Name, Package string
	dir, start    string
	// entries selects the elements that open an entry, and name returns what one defines.
	entries string
	name    func(entry *html.Node, page string) string
	// pages is a pattern for the files that entries are taken from.
	pages string
	// local is set if a name means something only on its page, as an option does.
	local bool
}

// All lists the manuals. The first two are those for which the ranking was written.
var All = []Manual{
	{Name: "python", Package: "python3.11-doc", dir: "python3.11/html", start: "index.html", pages: "*", entries: "dt.sig[id]", name: sphinxName},
	{
		Name: "postgresql", Package: "postgresql-doc-15", dir: "postgresql-doc-15/html", start: "index.html", pages: "*",
		entries: "dt[id], p.func_signature", name: firstOf("span > code.varname:first-child, code.function"),
	},
	{Name: "git", Package: "git-doc", dir: "git-doc", start: "git.html", pages: "git-*", entries: "dt.hdlist1", name: optionName, local: true},
	{
		Name: "javadoc", Package: "libcommons-lang3-java-doc", dir: "libcommons-lang3-java/api", start: "index.html", pages: "*",
		entries: "section.detail > h3", name: memberName,
	},
	{Name: "texinfo", Package: "bash-doc", dir: "bash", start: "bashref.html", pages: "bashref.html", entries: "dt[id]", name: firstOf("code")},
	{Name: "sqlite", Package: "sqlite3-doc", dir: "sqlite3", start: "index.html", pages: "*", entries: "dt, hr + p:has(b)", name: sqliteName},
	{
		Name: "mkdocs", Package: "mkdocs-doc", dir: "mkdocs/html", start: "index.html", pages: "configuration.html",
		entries: "h3[id]", name: func(n *html.Node, _ string) string { return attribute(n, "id") },
	},
}

func sphinxName(n *html.Node, _ string) string {
	if id := strings.TrimPrefix(attribute(n, "id"), "c."); !strings.Contains(id, "-") {
		return id
	}
	return ""
}

// firstOf names an entry by the first word of an element in it.
func firstOf(selector string) func(*html.Node, string) string {
	return func(n *html.Node, _ string) string {
		code := cascadia.Query(n, cascadia.MustCompile(selector))
		if code == nil {
			return ""
		}
		return firstWord(textOf(code))
	}
}

func optionName(n *html.Node, _ string) string {
	if word := firstWord(textOf(n)); strings.HasPrefix(word, "--") {
		return word
	}
	return ""
}

// sqliteName leaves out the terms that are ordinary words or phrases.
func sqliteName(n *html.Node, _ string) string {
	text := strings.TrimSpace(textOf(n))
	pragma, isPragma := strings.CutPrefix(text, "PRAGMA ")
	word := strings.TrimSuffix(firstWord(strings.TrimPrefix(pragma, "schema.")), ";")
	if isPragma || n.Data == "dt" && (strings.Contains(word, "_") || strings.HasPrefix(text, word+"(")) {
		return word
	}
	return ""
}

func memberName(n *html.Node, page string) string {
	return strings.TrimSuffix(path.Base(page), ".html") + "." + textOf(n)
}

func firstWord(text string) string {
	text = strings.TrimSpace(text)
	return text[:strings.IndexAny(text+" ", " \n=[(<,")]
}

// An entry is a name with the first words of its definition.
type entry struct{ name, page, anchor, opening string }

// openingChars is how much of a definition identifies it.
const openingChars = 40

func (m Manual) entriesIn(root fs.FS) (entries []entry, err error) {
	selector := cascadia.MustCompile(m.entries)
	err = fs.WalkDir(root, ".", func(page string, _ fs.DirEntry, err error) error {
		if matches, _ := path.Match(m.pages, path.Base(page)); err != nil || !matches || path.Ext(page) != ".html" {
			return err
		}
		source, err := fs.ReadFile(root, page)
		if os.IsNotExist(err) {
			return nil // a link into another package
		} else if err != nil {
			return err
		}
		doc, err := html.Parse(strings.NewReader(string(source)))
		if err != nil {
			return err
		}
		for _, n := range cascadia.QueryAll(doc, selector) {
			e := entry{m.name(n, page), page, anchorOf(n), definitionAfter(n)}
			if len(plain(e.name)) > 1 && len(e.opening) > openingChars/4 {
				entries = append(entries, e)
			}
		}
		return nil
	})
	return entries, err
}

func anchorOf(n *html.Node) string {
	if id := attribute(n, "id"); id != "" || n.Data != "h3" {
		return id
	}
	return attribute(n.Parent, "id")
}

// definitionAfter returns the opening of the first description that follows n.
func definitionAfter(n *html.Node) string {
	description := cascadia.MustCompile("dd, p:not(.func_signature), div.block")
	for next := n.NextSibling; next != nil; next = next.NextSibling {
		if description.Match(next) {
			if first := cascadia.Query(next, cascadia.MustCompile("p")); first != nil && strings.HasPrefix(plain(textOf(next)), plain(textOf(first))) {
				next = first
			}
			text := []rune(plain(textOf(next)))
			return string(text[:min(len(text), openingChars)])
		}
	}
	return ""
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for c := range n.Descendants() {
		if c.Type == html.TextNode {
			text.WriteString(c.Data)
		}
	}
	return text.String()
}

// plain keeps letters and digits, so that markup and spacing do not count.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
