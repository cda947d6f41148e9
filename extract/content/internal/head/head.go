// Package head reads what a page declares about itself: title, meta and link elements, and JSON-LD.
package head

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxLinkedData = 1 << 20
	maxThings     = 200
)

// A Head holds the declarations. Where a key is declared twice, the first counts.
type Head struct {
	Title, Base string
	metas       map[string]string
	links       map[string]string
	things      []map[string]any
}

// Read gathers the declarations from anywhere in the document.
func Read(root *html.Node) *Head {
	h := &Head{metas: map[string]string{}, links: map[string]string{}}
	dom.Elements(root, func(n *html.Node) bool {
		switch n.DataAtom {
		case atom.Title:
			if h.Title == "" {
				h.Title = dom.Text(n)
			}
		case atom.Base:
			if h.Base == "" {
				h.Base = dom.Attr(n, "href")
			}
		case atom.Meta:
			for _, key := range []string{"name", "property", "itemprop", "http-equiv"} {
				keep(h.metas, dom.Attr(n, key), dom.Attr(n, "content"))
			}
		case atom.Link:
			for rel := range strings.FieldsSeq(dom.Attr(n, "rel")) {
				keep(h.links, rel, dom.Attr(n, "href"))
			}
		case atom.Script:
			if text := dom.RawText(n); strings.Contains(dom.Attr(n, "type"), "ld+json") && len(text) <= maxLinkedData {
				var data any
				if json.Unmarshal([]byte(text), &data) == nil {
					h.collect(data)
				}
			}
		case atom.Svg, atom.Template:
			return false
		}
		return true
	})
	return h
}

func keep(values map[string]string, key, value string) {
	if key = strings.ToLower(key); key != "" && values[key] == "" {
		values[key] = value
	}
}

// collect keeps the things that describe the page itself, not those it merely mentions.
func (h *Head) collect(data any) {
	switch v := data.(type) {
	case []any:
		for _, item := range v {
			h.collect(item)
		}
	case map[string]any:
		if len(h.things) < maxThings {
			h.things = append(h.things, v)
			for _, key := range []string{"@graph", "mainEntity", "hasPart"} {
				h.collect(v[key])
			}
		}
	}
}

// Meta returns the content of the first of the named meta elements that has any. Names are lower-case.
func (h *Head) Meta(names ...string) string {
	for _, name := range names {
		if value := dom.Collapse(h.metas[name]); value != "" {
			return value
		}
	}
	return ""
}

// Link returns the unresolved address of the link element with that rel.
func (h *Head) Link(rel string) string { return h.links[rel] }

// Property returns the first value of a JSON-LD property as text; of a thing, its name.
func (h *Head) Property(key string) string {
	for _, thing := range h.things {
		if value := textOf(thing[key]); value != "" {
			return value
		}
	}
	return ""
}

// Types returns the JSON-LD types of the page, sorted.
func (h *Head) Types() []string {
	types := map[string]bool{}
	for _, thing := range h.things {
		for name := range strings.SplitSeq(textOf(thing["@type"]), ", ") {
			types[name] = true
		}
	}
	return slices.Sorted(maps.Keys(types))
}

// Denies reports whether any JSON-LD thing gives the property as false.
func (h *Head) Denies(key string) bool {
	return slices.ContainsFunc(h.things, func(thing map[string]any) bool {
		return strings.HasSuffix(strings.ToLower(textOf(thing[key])), "false")
	})
}

func textOf(value any) string {
	switch v := value.(type) {
	case string:
		return dom.Collapse(html.UnescapeString(v))
	case bool:
		return strconv.FormatBool(v)
	case map[string]any:
		return textOf(v["name"])
	case []any:
		var names []string
		for _, item := range v {
			if name := textOf(item); name != "" {
				names = append(names, name)
			}
		}
		return strings.Join(names, ", ")
	}
	return ""
}
