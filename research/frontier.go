package research

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract"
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
	prefix   string
	signedIn bool

	waiting []*lead
	known   map[string]*lead // queued or tried
	read    map[string]bool
	clues   clues
	skipped int
}

type lead struct {
	url   string
	path  string
	depth int
	// index is set on what looks like the site's index of names.
	index bool
	tried bool
	// said is what the site says of the page, until it is tried, and score how well that matches the query.
	said  map[string]bool
	score float64
}

func newFrontier(start *url.URL, prefix string) *frontier {
	return &frontier{start: start, folder: folderOf(start), prefix: prefix, known: map[string]*lead{}, read: map[string]bool{}}
}

func folderOf(u *url.URL) string { return u.Path[:strings.LastIndexByte(u.Path, '/')+1] }

// pathPrefix takes a prefix as a path, with or without its first slash, or as a whole address.
func pathPrefix(prefix string) string {
	if u, err := url.Parse(prefix); err == nil && prefix != "" {
		return "/" + strings.TrimPrefix(u.Path, "/")
	}
	return prefix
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
	return strings.TrimSuffix(strings.TrimSuffix(u.Path, "/index.html"), "/") + "?" + query.Encode() + "#" + routeOf(u)
}

// covers reports whether u is a page of the part of the site that is crawled.
func (f *frontier) covers(u *url.URL) bool {
	asset := slices.Contains(strings.Fields(assetExtensions), strings.ToLower(path.Ext(u.Path)))
	return bareHost(u) == bareHost(f.start) && strings.HasPrefix(u.Path+"/", f.prefix) && !asset
}

func (f *frontier) isFull(depth int) bool {
	return len(f.waiting) >= maxFrontier && depth == sitemapDepth || len(f.waiting) >= 2*maxFrontier
}

// add queues a page unless it is known, and notes what text says of it.
func (f *frontier) add(rawURL, text string, depth int) {
	u, err := parseURL(rawURL)
	if err != nil || !f.covers(u) {
		return
	}
	key := pageKey(u)
	l := f.known[key]
	if l == nil {
		if f.isFull(depth) {
			return
		}
		l = &lead{url: address(u), path: u.Path, depth: depth, tried: !f.onSite(u)}
		if f.known[key] = l; l.tried {
			f.skipped++
			return
		}
		f.waiting = append(f.waiting, l)
		f.clues.add(l, strings.Join(words(strings.TrimSuffix(u.Path, path.Ext(u.Path))+" "+routeOf(u)), " "))
	}
	l.index = l.index || isNameIndex(u, text)
	f.clues.add(l, text)
}

// isNameIndex recognises a link such as "Index" to bookindex.html or genindex/.
func isNameIndex(u *url.URL, text string) bool {
	file := strings.ToLower(path.Base(u.Path))
	name, said := strings.TrimSuffix(file, path.Ext(file)), strings.Fields(strings.ToLower(text))
	return strings.Contains(name, "index") && name != "index" && len(said) <= 2 && slices.Contains(said, "index")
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
	if l := f.known[key]; l != nil && !l.tried {
		f.waiting = slices.DeleteFunc(f.waiting, func(other *lead) bool { return other == l })
		l.tried = true
	}
	f.known[key], f.read[key] = &lead{tried: true}, true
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
	f.addLines(doc.Source.Markdown, doc.Source.URL, depth)
}

// addLines notes what short lines say of the pages that they link to. In an index
// or an llms.txt, the words that matter stand beside the link.
func (f *frontier) addLines(markdown, pageURL string, depth int) {
	base, err := url.Parse(pageURL)
	if err != nil {
		return
	}
	for line := range strings.Lines(markdown) {
		text, addresses := extract.SplitLinks(line)
		for _, ref := range addresses {
			if u, err := base.Parse(ref); err == nil && len(text) <= maxClue {
				f.add(u.String(), strings.Trim(text, " \n-*:"), depth)
			}
		}
	}
}

// take removes the n best leads: by the query, then within the start's folder, then by depth.
func (f *frontier) take(n int) []*lead {
	f.clues.score()
	distance := func(l *lead) int {
		if strings.HasPrefix(l.path, f.folder) {
			return l.depth
		}
		return l.depth + maxFrontier
	}
	slices.SortStableFunc(f.waiting, func(a, b *lead) int { return cmp.Or(cmp.Compare(b.score, a.score), distance(a)-distance(b)) })
	n = min(n, len(f.waiting))
	taken := slices.Clone(f.waiting[:n])
	f.waiting = f.waiting[n:]
	for _, l := range taken {
		l.tried = true
	}
	return taken
}

// takeIndex removes the lead to the site's index of names, if there is one.
func (f *frontier) takeIndex() []*lead {
	i := slices.IndexFunc(f.waiting, func(l *lead) bool { return l.index })
	if i < 0 {
		return nil
	}
	l := f.waiting[i]
	f.waiting, l.tried = slices.Delete(f.waiting, i, i+1), true
	return []*lead{l}
}

// putBack leaves a lead for a later call.
func (f *frontier) putBack(l *lead) { f.waiting, l.tried = append(f.waiting, l), false }
