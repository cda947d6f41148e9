package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

// A Page is one reading of a URL.
type Page struct {
	// URL is where the page was found; Aliases are the URLs that led there.
	URL     string
	Aliases []string
	Title   string
	// Mode says how it was read, such as "static" or "browser".
	Mode string
	// Text is the whole visible text, with a line for each block.
	Text string
	// Markdown is the main content, on which queries run.
	Markdown string
	// PageOffsets holds the offset in Text of each page of a PDF.
	PageOffsets []int
	// Fetched defaults to now.
	Fetched  time.Time
	Response *Response
	// Stored marks a copy kept from an earlier time.
	Stored bool
	// AgentText is what the agent typed into the page, which is no evidence.
	AgentText []string
	// Scripted is set if the agent ran its own script in the page. Then only
	// words that an earlier, untouched reading also had are evidence.
	Scripted bool
}

// A Response is what the server sent, with any content encoding removed.
// With Status 0, Body is the document as a browser rendered it.
type Response struct {
	Status int
	Header http.Header
	// Body is nil once the source is shelved: use [Response.Bytes].
	Body []byte

	packed []byte
}

// A Source is a page in the ledger. It must not be changed.
type Source struct {
	Page
	// Hash is the SHA-256 of Text, in hexadecimal.
	Hash string

	*prepared
}

// prepared holds what is derived from a source's text, each on first use.
type prepared struct {
	visible, content func() *extract.Document
	index            func() *rank.Index
}

func newSource(p Page) *Source {
	text, markdown := p.Text, p.Markdown
	return &Source{Page: p, Hash: digest([]byte(text)), prepared: &prepared{
		visible: sync.OnceValue(func() *extract.Document { return extract.Prepare(text) }),
		content: sync.OnceValue(func() *extract.Document { return extract.PrepareMarkdown(markdown) }),
		index:   sync.OnceValue(func() *rank.Index { return rank.NewIndex(extract.Chunks(markdown)) }),
	}}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// pageAt returns the page of a PDF, from 1, on which an offset in Text lies, or 0.
func (s *Source) pageAt(offset int) int { return sort.SearchInts(s.PageOffsets, offset+1) }

// size estimates the bytes that the source holds once all of prepared is built.
func (s *Source) size() int64 {
	// Of shelved pages, only the index that they share is built for more than a few.
	if r := s.Response; r != nil && r.packed != nil {
		return int64(1024 + len(s.Text) + 5*len(s.Markdown)/2 + len(r.packed))
	}
	n := 1024 + 5*len(s.Text) + 8*len(s.Markdown)
	if s.Response != nil {
		n += len(s.Response.Body)
	}
	return int64(n)
}

// canonical returns the key under which a URL is kept. A fragment counts only
// where it is an application's route.
func canonical(raw string) string {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Host == "" {
		return strings.TrimSpace(raw)
	}
	route, _, _ := strings.Cut(u.Fragment, ":~:")
	if !strings.HasPrefix(route, "/") && !strings.HasPrefix(route, "!") {
		route = ""
	}
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	u.User, u.Fragment, u.RawFragment = nil, route, ""
	if u.Path == "" {
		u.Path = "/"
	}
	if !strings.Contains(strings.ToUpper(u.RawPath), "%2F") {
		u.RawPath = ""
	}
	return u.String()
}

// spellings lists the keys that a URL written from memory may mean, the exact one first.
func spellings(raw string) []string {
	raw = strings.TrimSpace(raw)
	bases := []string{raw}
	if !strings.Contains(raw, "://") {
		bases = append(bases, "https://"+raw, "http://"+raw)
	}
	var keys []string
	for _, base := range bases {
		key := canonical(base)
		keys = append(keys, key)
		if !strings.ContainsAny(key, "?#") {
			keys = append(keys, strings.TrimSuffix(key, "/"), key+"/")
		}
	}
	return keys
}

func onWeb(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	return scheme == "http" || scheme == "https"
}
