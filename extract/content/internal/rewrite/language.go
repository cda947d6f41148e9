package rewrite

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const wellKnown = " bash cpp csharp css go haskell html java javascript js json jsx kotlin lua perl php python ruby rust scala shell sql swift toml ts tsx typescript xml yaml "

// languageOf returns the language that a listing, its <code> or a near wrapper declares.
func languageOf(listing *html.Node) string {
	candidates := []*html.Node{listing}
	if code := dom.Find(listing, 30, dom.Is(atom.Code)); code != nil {
		candidates = []*html.Node{code, listing}
	}
	if badge := listing.FirstChild; badge != nil && badge.DataAtom == atom.Div && dom.Named(badge, "lang") {
		if name, _ := dom.Label(badge); isLanguageName(name) {
			return name
		}
	}
	own := len(candidates)
	for n := listing.Parent; n != nil && n.DataAtom != atom.Body && len(candidates) < own+3; n = n.Parent {
		candidates = append(candidates, n)
	}
	if listing.Parent != nil && len(candidates) == own+3 {
		// A table of line numbers stands between the listing and its wrapper.
		for n, level := listing, 0; n != nil && level < 7; n, level = n.Parent, level+1 {
			if n.DataAtom == atom.Table && n.Parent.Parent != nil {
				candidates = append(candidates, n.Parent, n.Parent.Parent)
			}
		}
	}
	for i, n := range candidates {
		name := strings.ToLower(declaredLanguage(n, i < own))
		if slices.Contains([]string{"none", "default", "undefined", "auto", "nohighlight"}, name) {
			return ""
		}
		if isLanguageName(name) {
			return name
		}
	}
	return ""
}

func isLanguageName(name string) bool {
	return name != "" && len(name) <= 30 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+#._-") == ""
}

func declaredLanguage(n *html.Node, own bool) string {
	for _, key := range []string{"data-language", "data-lang", "data-code-language", "language"} {
		if name := dom.Attr(n, key); name != "" {
			return name
		}
	}
	classes := strings.Fields(dom.Clip(dom.Attr(n, "class"), 500))
	for _, prefix := range []string{"language-", "lang-", "highlight-source-", "highlight-text-", "highlight-", "src-", "brush:"} {
		for _, class := range classes {
			if name, ok := strings.CutPrefix(class, prefix); ok && name != "" && name != "wrapper" && name != "container" {
				return strings.TrimSuffix(name, ";")
			}
		}
	}
	if !own {
		return ""
	}
	// These highlighters put the bare name beside their own class.
	for i, class := range classes {
		switch class {
		case "brush:", "sourceCode", "hljs", "highlight":
			if i+1 < len(classes) && (len(classes) == 2 || class == "brush:") {
				return strings.TrimSuffix(classes[i+1], ";")
			}
			if i == 1 && len(classes) == 2 {
				return classes[0]
			}
		}
	}
	// Under any other prefix, only a well-known name is believed.
	for _, class := range classes {
		if name := class[strings.LastIndexAny(class, "-_")+1:]; strings.Contains(wellKnown, " "+name+" ") {
			return name
		}
	}
	if name := dom.Attr(n, "lang"); name != "en" && !strings.Contains(name, "-") {
		return name
	}
	return ""
}
