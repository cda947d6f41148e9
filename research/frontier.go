package research

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/rank"
)

const (
	maxFrontier = 10_000
	// sitemapDepth ranks a page known only from a sitemap after the start's own links.
	sitemapDepth = 2

	assetExtensions = ".png .jpg .jpeg .gif .webp .avif .svg .ico .css .js .mjs .map .woff .woff2 .ttf .mp3 .mp4 .webm .mov .zip .gz .tgz .xz .tar " +
		".7z .dmg .exe .msi .deb .rpm .apk .iso .whl .jar .doc .docx .xls .xlsx .ppt .pptx .epub .rss .atom"
	actionWords = "logout logoff signout delete remove destroy unsubscribe cancel revoke deactivate disable reset approve vote add"
)

// frontier holds the pages that a crawl knows of and has not tried.
type frontier struct {
	start    *url.URL
	folder   string // of the start page, with its final slash
	options  CrawlOptions
	signedIn bool

	waiting []lead
	seen    map[string]bool // queued or tried
	read    map[string]bool
	skipped int
}

type lead struct {
	url, key, words string
	depth           int
	inFolder        bool
	score           float64
}

func newFrontier(start *url.URL, options CrawlOptions, signedIn bool) *frontier {
	if prefix, err := url.Parse(options.Prefix); err == nil && options.Prefix != "" {
		options.Prefix = "/" + strings.TrimPrefix(prefix.Path, "/")
	}
	return &frontier{
		start: start, folder: start.Path[:strings.LastIndexByte(start.Path, '/')+1], options: options, signedIn: signedIn,
		seen: map[string]bool{}, read: map[string]bool{},
	}
}

func (f *frontier) size() int { return len(f.waiting) }

// onSite holds for the URLs that a crawl may request.
func (f *frontier) onSite(u *url.URL) bool {
	return bareHost(u) == bareHost(f.start) && (!f.signedIn || !looksLikeAction(u))
}

func bareHost(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Host), "www.") }

func looksLikeAction(u *url.URL) bool {
	spelled := strings.NewReplacer("-out", "out", "_out", "out").Replace(strings.ToLower(u.RequestURI()))
	return slices.ContainsFunc(words(spelled), func(word string) bool { return slices.Contains(strings.Fields(actionWords), word) })
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// pageKey is the same for the spellings of a URL that lead to one page.
func pageKey(u *url.URL) string {
	query := u.Query()
	for name := range query {
		if strings.HasPrefix(name, "utm_") || name == "fbclid" || name == "gclid" {
			query.Del(name)
		}
	}
	_, route, _ := strings.Cut(address(u), "#")
	return strings.TrimSuffix(strings.TrimSuffix(u.Path, "/index.html"), "/") + "?" + query.Encode() + "#" + route
}

func (f *frontier) add(rawURL, text string, depth int) {
	u, err := parseURL(rawURL)
	if err != nil || bareHost(u) != bareHost(f.start) || !strings.HasPrefix(u.Path+"/", f.options.Prefix) ||
		slices.Contains(strings.Fields(assetExtensions), strings.ToLower(path.Ext(u.Path))) {
		return
	}
	key := pageKey(u)
	if f.seen[key] || len(f.waiting) >= maxFrontier && depth == sitemapDepth || len(f.waiting) >= 2*maxFrontier {
		return
	}
	f.seen[key] = true
	if !f.onSite(u) {
		f.skipped++
		return
	}
	f.waiting = append(f.waiting, lead{
		url: address(u), key: key, words: text + " " + strings.Join(words(u.Path), " "),
		depth: depth, inFolder: strings.HasPrefix(u.Path, f.folder),
	})
}

// visit notes that doc was read, and reports whether that is the first time.
func (f *frontier) visit(doc *Document) bool {
	u, err := parseURL(doc.Source.URL)
	if err != nil {
		return true
	}
	key := pageKey(u)
	if f.read[key] {
		return false
	}
	f.seen[key], f.read[key] = true, true
	f.waiting = slices.DeleteFunc(f.waiting, func(l lead) bool { return l.key == key })
	return true
}

// expand adds doc's links, those of its main content first.
func (f *frontier) expand(doc *Document, depth int) {
	for _, main := range []bool{true, false} {
		for _, link := range doc.Page.Links {
			if link.Main == main {
				f.add(link.URL, link.Text, depth)
			}
		}
	}
}

// take removes the n best leads: by the query, then within the start's folder, then by depth.
func (f *frontier) take(n int) (urls []string, depths []int) {
	if f.options.Query != "" {
		texts := make([]string, len(f.waiting))
		for i, l := range f.waiting {
			texts[i] = l.words
		}
		for i, score := range rank.Scores(f.options.Query, texts) {
			f.waiting[i].score = score
		}
	}
	distance := func(l lead) int {
		if l.inFolder {
			return l.depth
		}
		return l.depth + maxFrontier
	}
	slices.SortStableFunc(f.waiting, func(a, b lead) int { return cmp.Or(cmp.Compare(b.score, a.score), distance(a)-distance(b)) })
	n = min(n, len(f.waiting))
	for _, l := range f.waiting[:n] {
		urls, depths = append(urls, l.url), append(depths, l.depth)
	}
	f.waiting = f.waiting[n:]
	return urls, depths
}
