package load

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxElements   = 2_500_000
	maxRecopied   = 2 << 30
	maxAttributes = 64
	maxName       = 1000 // bytes of a class, id or role
)

// checkCost refuses markup on which HTML's error recovery would multiply the parser's work: it
// opens every unclosed formatting element again in each block, and copies a text each time a
// stray end tag interrupts it.
func checkCost(source string) error {
	open := map[string][]string{} // unclosed formatting tags by name
	var elements, unclosed, pending int
	var recopied int64
	for rest := source; ; {
		text, after, found := strings.Cut(rest, "<")
		if !found {
			return nil
		}
		rest = after
		pending += len(text)
		tag, closing := strings.CutPrefix(after, "/")
		name := tagName(tag)
		if name == "" {
			continue
		}
		switch name {
		case "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
			whole, _, _ := strings.Cut(tag[:min(len(tag), 300)], ">")
			tags := open[name]
			if closing && len(tags) > 0 {
				open[name], unclosed = tags[:len(tags)-1], unclosed-1
			} else if !closing && unclosed < dom.MaxDepth && (len(tags) == 0 || tags[len(tags)-1] != whole) {
				open[name], unclosed = append(tags, whole), unclosed+1
			}
		case "td", "th":
			if closing && unclosed < 20 {
				clear(open)
				unclosed = 0
			}
		case "p", "div", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "blockquote", "center", "pre", "ul", "ol", "button":
			if !closing {
				elements += max(unclosed-3, 0)
			}
		}
		if closing || name == "body" || name == "html" || name == "head" {
			recopied += int64(pending)
		} else {
			elements, pending = elements+1, 0
		}
		if elements > maxElements {
			return fmt.Errorf("the limit is %d elements", maxElements)
		}
		if recopied > maxRecopied {
			return errors.New("it has more stray end tags than can be repaired")
		}
	}
}

// trimAttributes bounds the attributes that are read again for each child or selector.
func trimAttributes(n *html.Node) bool {
	if len(n.Attr) > maxAttributes {
		kept := n.Attr[:0]
		for i, a := range n.Attr {
			if i < maxAttributes || slices.Contains([]string{"hidden", "style", "class", "id", "href", dom.HiddenAttribute}, a.Key) {
				kept = append(kept, a)
			}
		}
		n.Attr = kept
	}
	for i, a := range n.Attr {
		if len(a.Val) > maxName && slices.Contains([]string{"class", "id", "role", "aria-label"}, a.Key) {
			n.Attr[i].Val = dom.Clip(a.Val, maxName)
		}
	}
	return true
}

// inTagName reports whether c can stand at that index of a tag's name.
func inTagName(c byte, index int) bool {
	letter, digit := 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9'
	return letter || digit && index > 0
}

// tagName returns the start of the name with which a tag opens, in lower case.
func tagName(tag string) string {
	end := 0
	for end < len(tag) && end < 12 && inTagName(tag[end], end) {
		end++
	}
	return strings.ToLower(tag[:end])
}
