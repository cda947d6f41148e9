package research

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/inventory"
	"github.com/readback-mcp/readback/research/internal/sitemap"
)

const (
	maxSitemaps     = 5
	maxListingBytes = 10 << 20
)

// discover adds the pages that the site lists for machines.
func (r *Reader) discover(ctx context.Context, queue *frontier) {
	start := queue.start.String()
	at := func(ref string) string { return resolve(start, ref) }
	for _, name := range distinct(at("llms.txt"), at("/llms.txt")) {
		if text := r.listing(ctx, name); text != "" && !strings.HasPrefix(strings.TrimSpace(text), "<") {
			for _, link := range parseMarkdown(text, name).Links {
				queue.add(link.URL, link.Text, 0)
			}
			queue.addLines(text, name, 0)
			break
		}
	}
	var maps []string
	if rules, err := r.rules(ctx, queue.start); err == nil {
		maps = distinct(rules.Sitemaps...)
	}
	if len(maps) == 0 {
		maps = distinct(at("sitemap.xml"), at("/sitemap.xml"))
	}
	for i := 0; i < min(len(maps), maxSitemaps); i++ {
		pages, more := sitemap.Parse(r.listing(ctx, at(maps[i])))
		for _, page := range pages {
			queue.add(at(page), "", sitemapDepth)
		}
		maps = distinct(append(maps, more...)...)
	}
}

// discoverNames adds the names in the manual's objects.inv, and reports whether it has one.
// That stands at the manual's root: beside its index of names, or in a folder above the start.
func (r *Reader) discoverNames(ctx context.Context, queue *frontier) bool {
	const name = "objects.inv"
	start := queue.start.String()
	places := []string{resolve(start, name), resolve(start, "../"+name), resolve(start, "/"+name)}
	if i := slices.IndexFunc(queue.waiting, func(l *lead) bool { return l.index }); i >= 0 {
		places = []string{resolve(strings.TrimSuffix(queue.waiting[i].url, "/"), name)}
	}
	for _, place := range distinct(places...) {
		data, _ := r.listingBytes(ctx, place)
		if items := inventory.Parse(data); len(items) > 0 {
			for _, item := range items {
				queue.add(resolve(place, "./"+item.Page), item.Name, sitemapDepth)
			}
			return true
		}
	}
	return false
}

// listing returns the text of a sitemap or llms.txt, or nothing.
func (r *Reader) listing(ctx context.Context, address string) string {
	data, contentType := r.listingBytes(ctx, address)
	data, err := fetch.Gunzip(data, maxListingBytes)
	if err != nil {
		return ""
	}
	return decode.Text(data, contentType)
}

func (r *Reader) listingBytes(ctx context.Context, address string) (data []byte, contentType string) {
	u, err := parseURL(address)
	if err != nil {
		return nil, ""
	}
	if rules, err := r.rules(ctx, u); !r.options.IgnoreRobots && (err != nil || !rules.Allows(u)) {
		return nil, ""
	}
	if r.hosts.Wait(ctx, u.Host, r.spacingFor(u)) != nil {
		return nil, ""
	}
	resp, err := r.file(ctx, u.String(), maxListingBytes)
	if err != nil || resp.Status != http.StatusOK {
		return nil, ""
	}
	return resp.Body, resp.Header.Get("Content-Type")
}

func distinct(items ...string) []string {
	seen := map[string]bool{}
	var out []string
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			out = append(out, item)
		}
	}
	return out
}
