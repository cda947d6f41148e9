// Package sitemap reads the URL lists of the Sitemaps protocol.
package sitemap

import (
	"encoding/xml"
	"io"
	"strings"
)

// MaxURLs is the protocol's limit for one file.
const MaxURLs = 50_000

// Parse returns the pages that a sitemap lists, in XML or as plain lines, and
// the further sitemaps that an index lists. It keeps what precedes a syntax error.
func Parse(text string) (pages, sitemaps []string) {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		for line := range strings.FieldsSeq(text) {
			if isURL(line) && len(pages) < MaxURLs {
				pages = append(pages, line)
			}
		}
		return pages, nil
	}
	return parseXML(text)
}

func parseXML(text string) (pages, sitemaps []string) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var list *[]string
	var loc *strings.Builder
	for len(pages)+len(sitemaps) < MaxURLs {
		token, err := decoder.RawToken()
		if err != nil {
			break
		}
		switch t := token.(type) {
		case xml.StartElement:
			switch t.Name.Local {
			case "url":
				list = &pages
			case "sitemap":
				list = &sitemaps
			case "loc":
				if t.Name.Space != "image" {
					loc = new(strings.Builder)
				}
			}
		case xml.CharData:
			if loc != nil {
				loc.Write(t)
			}
		case xml.EndElement:
			if loc != nil && list != nil {
				if address := strings.TrimSpace(loc.String()); isURL(address) || strings.HasPrefix(address, "/") {
					*list = append(*list, address)
				}
				list = nil
			}
			loc = nil
		}
	}
	return pages, sitemaps
}

func isURL(s string) bool { return strings.HasPrefix(s, "http://") || strings.HasPrefix(s, "https://") }
