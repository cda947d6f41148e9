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
// and are not written in; those that are may import more.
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
			raw = in.imports(raw, base)
		case opens && token.DataAtom == atom.Base && href != "" && base == pageURL:
			base = resolve(pageURL, href)
		case opens && isStyleSheet(token) && href != "":
			if text, ok := in.sheet(resolve(base, href)); ok {
				raw = "<style>" + onMedia(mediaOf(token), text) + "</style>"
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
	preloaded := attribute(token, "onload") != "" && attribute(token, "as") == "style"
	return preloaded || slices.Contains(rel, "stylesheet") && !slices.Contains(rel, "alternate") && css.OnScreen(mediaOf(token))
}

// mediaOf is empty for a link that changes its media once the sheet has arrived.
func mediaOf(token html.Token) string {
	if attribute(token, "onload") != "" {
		return ""
	}
	return attribute(token, "media")
}

func onMedia(queries, rules string) string {
	if queries = strings.TrimSpace(queries); queries == "" {
		return rules
	}
	return "@media " + strings.ReplaceAll(queries, "</", `<\/`) + "{" + rules + "}"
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
	open    []string // the sheets that are being written, one inside the other
	written int
}

// sheet returns the text of a sheet with its imports, fit to stand in a <style> element.
func (in *inliner) sheet(address string) (string, bool) {
	if slices.Contains(in.open, address) {
		return "", true // a browser skips a sheet that imports itself
	}
	sheet, ok := in.sheets[address]
	// Sheets that import each other many times would grow without end.
	if in.written += len(sheet.Text); !ok || in.written > MaxBytes || len(in.open) > maxImports {
		if !slices.Contains(in.missing, address) {
			in.missing = append(in.missing, address)
		}
		return "", false
	}
	in.open = append(in.open, address)
	defer func() { in.open = in.open[:len(in.open)-1] }()
	return in.imports(strings.ReplaceAll(sheet.Text, "</", `<\/`), sheet.URL), true
}

// importRule matches a comment, or an import with its address and conditions as groups.
var importRule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)/\*.*?\*/|@import\s*(?:url\(\s*)?("[^"]*"|'[^']*'|[^\s"');]+)\s*\)?\s*(?:layer(?:\([^)]*\))?)?([^;{]*);?`)
})

func (in *inliner) imports(text, base string) string {
	if !strings.Contains(strings.ToLower(text), "@import") {
		return text
	}
	return importRule().ReplaceAllStringFunc(text, func(rule string) string {
		m := importRule().FindStringSubmatch(rule)
		if m[1] == "" || !css.OnScreen(m[2]) {
			return ""
		}
		if imported, ok := in.sheet(resolve(base, strings.Trim(m[1], `"'`))); ok {
			return onMedia(m[2], imported) + "\n"
		}
		return rule
	})
}
