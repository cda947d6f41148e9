package content

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/css"
)

// maxImports is how deep one style sheet may import another.
const maxImports = 4

// A StyleSheet is an outside style sheet that was fetched.
type StyleSheet struct {
	// URL is where it was found, against which its imports are resolved.
	URL, Text string
}

// InlineStyleSheets returns a page with the given outside style sheets written into it, so that
// [Parse] drops what they hide. It also returns the addresses of the sheets that apply on a screen
// and are not given; those that are may import more.
func InlineStyleSheets(source, pageURL string, sheets map[string]StyleSheet) (inlined string, missing []string) {
	in := inliner{sheets: sheets}
	var out strings.Builder
	base, inStyle := pageURL, false
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		raw := string(z.Raw()) // first, since Token decodes in place
		token := z.Token()
		opens := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		switch href := attribute(token, "href"); {
		case inStyle && token.Type == html.TextToken:
			raw = in.imports(raw, base, 0)
		case opens && token.DataAtom == atom.Base && href != "" && base == pageURL:
			base = resolve(pageURL, href)
		case opens && isStyleSheet(token) && href != "":
			if text, ok := in.sheet(resolve(base, href), 0); ok {
				raw = "<style>" + text + "</style>"
			}
		}
		inStyle = opens && token.DataAtom == atom.Style && css.OnScreen(attribute(token, "media"))
		out.WriteString(raw)
	}
	return out.String(), in.missing
}

func attribute(token html.Token, name string) string {
	if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return strings.TrimSpace(token.Attr[i].Val)
	}
	return ""
}

func isStyleSheet(token html.Token) bool {
	if token.DataAtom != atom.Link || slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "disabled" }) {
		return false
	}
	rel := strings.Fields(strings.ToLower(attribute(token, "rel")))
	// To load a sheet without blocking, a page names it as something else until it has arrived.
	if attribute(token, "onload") != "" && (attribute(token, "as") == "style" || slices.Contains(rel, "stylesheet")) {
		return true
	}
	return slices.Contains(rel, "stylesheet") && !slices.Contains(rel, "alternate") && css.OnScreen(attribute(token, "media"))
}

func resolve(base, reference string) string {
	from, err := url.Parse(base)
	if err == nil {
		from, err = from.Parse(reference)
	}
	if err != nil {
		return reference
	}
	return from.String()
}

type inliner struct {
	sheets  map[string]StyleSheet
	missing []string
	written int
}

// sheet returns the text of a sheet with its imports, fit to stand in a <style> element.
func (in *inliner) sheet(address string, depth int) (string, bool) {
	sheet, ok := in.sheets[address]
	if !ok && !slices.Contains(in.missing, address) {
		in.missing = append(in.missing, address)
	}
	// Sheets that import each other many times would grow without end.
	if in.written += len(sheet.Text); !ok || in.written > MaxBytes {
		return "", false
	}
	return in.imports(strings.ReplaceAll(sheet.Text, "</", `<\/`), sheet.URL, depth), true
}

// importRule matches a comment, or an import with its address and conditions as groups.
var importRule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)/\*.*?\*/|@import\s*(?:url\(\s*)?("[^"]*"|'[^']*'|[^\s"');]+)\s*\)?\s*(?:layer(?:\([^)]*\))?)?([^;{]*);?`)
})

func (in *inliner) imports(text, base string, depth int) string {
	if !strings.Contains(strings.ToLower(text), "@import") {
		return text
	}
	return importRule().ReplaceAllStringFunc(text, func(rule string) string {
		m := importRule().FindStringSubmatch(rule)
		if m[1] == "" || !css.OnScreen(m[2]) || depth == maxImports {
			return ""
		}
		if imported, ok := in.sheet(resolve(base, strings.Trim(m[1], `"'`)), depth+1); ok {
			return imported + "\n"
		}
		return rule
	})
}
