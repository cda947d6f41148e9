package extraction

import (
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	readeck "codeberg.org/readeck/go-readability/v2"
	shiori "github.com/go-shiori/go-readability"
	"github.com/markusmobius/go-trafilatura"
	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content"
)

// An Extractor returns a page's main content as plain text.
type Extractor struct {
	name    string
	extract func(source string, address *url.URL) (string, error)
}

var extractors = []Extractor{
	{"readback", func(source string, address *url.URL) (string, error) {
		page, err := content.Parse(source, address.String())
		if err != nil {
			return "", err
		}
		return page.Text, nil
	}},
	{"go-shiori", parsed(func(doc *html.Node, address *url.URL) (string, error) {
		article, err := shiori.FromDocument(doc, address)
		return article.TextContent, err
	})},
	{"readeck", parsed(func(doc *html.Node, address *url.URL) (string, error) {
		parser := readeck.NewParser()
		article, err := parser.ParseAndMutate(doc, address)
		if err != nil {
			return "", err
		}
		var text strings.Builder
		err = article.RenderText(&text)
		return text.String(), err
	})},
	{"go-trafilatura", parsed(func(doc *html.Node, address *url.URL) (string, error) {
		result, err := trafilatura.ExtractDocument(doc, trafilatura.Options{OriginalURL: address, EnableFallback: true, ExcludeComments: true})
		if err != nil {
			return "", err
		}
		return result.ContentText, nil
	})},
}

// parsed spares the libraries their guess at the charset, which is slow and, on these pages, can be wrong.
func parsed(extract func(*html.Node, *url.URL) (string, error)) func(string, *url.URL) (string, error) {
	return func(source string, address *url.URL) (string, error) {
		doc, err := html.Parse(strings.NewReader(source))
		if err != nil {
			return "", err
		}
		return extract(doc, address)
	}
}

// Names lists the extractors.
func Names() []string {
	var names []string
	for _, e := range extractors {
		names = append(names, e.name)
	}
	return names
}

// Select returns the named extractors.
func Select(names []string) ([]Extractor, error) {
	var selected []Extractor
	for _, name := range names {
		i := slices.Index(Names(), name)
		if i < 0 {
			return nil, fmt.Errorf("no extractor %q: use %s", name, strings.Join(Names(), ", "))
		}
		selected = append(selected, extractors[i])
	}
	return selected, nil
}

// A Result holds one extractor's text and CPU time for each sample.
type Result struct {
	Name  string
	Texts []string
	CPU   []time.Duration // nil if not measured
}

// Run extracts each sample in turn. A page on which the extractor fails has no text.
func (e Extractor) Run(samples []Sample) Result {
	result := Result{Name: e.name}
	runtime.GC()
	for _, s := range samples {
		address, err := url.Parse(s.URL)
		if err != nil {
			address = &url.URL{}
		}
		start := cpuTime()
		text, err := e.extract(s.HTML, address)
		if err != nil {
			text = ""
		}
		result.Texts, result.CPU = append(result.Texts, text), append(result.CPU, cpuTime()-start)
	}
	return result
}
