package memory

import (
	"cmp"
	"context"
	"encoding/binary"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	maxSourceBytes = 3 << 20 // of its text and its Markdown together
	maxPassages    = 2000
)

// A Source is a page that was read.
type Source struct {
	URL     string    `json:"url"`
	Title   string    `json:"title,omitempty"`
	Fetched time.Time `json:"fetched"`
	// Text is the whole visible text, on which quotes are checked.
	Text string `json:"text,omitempty"`
	// Markdown is the main content, whose passages are searched.
	Markdown string `json:"markdown,omitempty"`
	// PageOffsets holds the offset in Text of each page of a PDF.
	PageOffsets []int `json:"page_offsets,omitempty"`
}

// A Passage is a part of a source.
type Passage struct {
	URL     string    `json:"url"`
	Title   string    `json:"title,omitempty"`
	Fetched time.Time `json:"fetched"`
	Heading string    `json:"heading,omitempty"`
	Text    string    `json:"text"`
}

func (p Passage) searchable() string {
	// The addresses of links are not read, and would crowd the words out of a vector.
	var b strings.Builder
	for text := p.Text; text != ""; {
		before, rest, _ := strings.Cut(text, "](")
		b.WriteString(before + " ")
		text = rest[strings.IndexAny(rest+" ", ") \n"):]
	}
	return strings.TrimSpace(p.Heading + "\n" + b.String())
}

// Site returns the host of a URL in lower case, with its port unless that is
// the scheme's own. It is empty for what is not on the web.
func Site(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

// sourceID ignores the scheme, a final slash, and a fragment that is no route.
func (s *session) sourceID(address string) store.ID {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return s.id("source", address)
	}
	route, _, _ := strings.Cut(u.Fragment, ":~:")
	if !strings.HasPrefix(route, "/") && !strings.HasPrefix(route, "!") {
		route = ""
	}
	return s.id("source", Site(address), strings.TrimSuffix(u.Path, "/"), u.RawQuery, route)
}

// Keep saves a source in place of any earlier copy. Its words find it at once;
// its vectors are made in the background.
func (m *Memory) Keep(ctx context.Context, source Source) error {
	if source.Fetched.IsZero() {
		source.Fetched = m.now()
	}
	if err := checkSource(source); err != nil {
		return err
	}
	s, err := m.write(ctx)
	if err != nil {
		return err
	}
	if s.stamp.Model != "" {
		if _, err := s.usableModel(); isCode(err, "model_changed") {
			return err
		}
	}
	passages, texts, err := s.keep(ctx, source)
	if err == nil && m.hasModel() {
		m.backlog.add(func(ctx context.Context) error { return m.addVectors(ctx, passages, texts) })
	}
	return err
}

func checkSource(source Source) error {
	if Site(source.URL) == "" {
		return failure("bad_argument", "Keep only pages from the web", "the source has no http or https URL")
	}
	if len(source.Text)+len(source.Markdown) > maxSourceBytes {
		return failure("bad_argument", "Read it again when it is needed", "the source is over %d MB", maxSourceBytes>>20)
	}
	return nil
}

// keep returns the ids of the passages, and the texts to embed for them.
func (s *session) keep(ctx context.Context, source Source) (passages []store.Record, texts []string, err error) {
	content := cmp.Or(source.Markdown, source.Text)
	language := cmp.Or(rank.Detect(content), "en")
	if language != "en" && !slices.Contains(s.stamp.Languages, language) {
		if err := s.amend(ctx, func(stamp *stamp) {
			stamp.Languages = append(stamp.Languages[max(0, len(stamp.Languages)+1-maxLanguages):], language)
		}); err != nil {
			return nil, nil, err
		}
	}
	parent, site := s.sourceID(source.URL), s.siteID(Site(source.URL))
	// The ids follow the content, so that late vectors cannot land on a newer
	// copy, and lie together, so that saving touches little of an index.
	id, hasher := s.id("passage", string(parent[:]), content), s.hasher()
	chunks := extract.Chunks(content)
	var records []store.Record
	for i, chunk := range chunks[:min(len(chunks), maxPassages)] {
		binary.BigEndian.PutUint16(id[len(id)-2:], uint16(i))
		passage := Passage{source.URL, source.Title, source.Fetched, chunk.Heading, chunk.Text}
		r, text := s.record(store.Passage, id, source.Fetched, passage), passage.searchable()
		r.Site, r.Parent, r.Terms = site, parent, hasher.weigh(rank.Terms(text, language))
		records, passages, texts = append(records, r), append(passages, store.Record{ID: id}), append(texts, text)
	}
	whole := s.record(store.Source, parent, source.Fetched, source)
	whole.Site = site
	return passages, texts, s.store.Put(ctx, s.tenant, append(records, whole), parent)
}

// addVectors works in small batches, so that what is done stays done.
func (m *Memory) addVectors(ctx context.Context, records []store.Record, texts []string) error {
	const batch = 32
	for at := 0; at < len(records); at += batch {
		s, err := m.read(ctx)
		if s == nil {
			return err
		}
		end := min(at+batch, len(records))
		part := slices.Clone(records[at:end])
		if err := s.embed(ctx, part, texts[at:end]); err != nil || part[0].Dense == nil {
			return err
		}
		if err := s.store.SetVectors(ctx, s.tenant, part); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) fresh(source Source) bool { return !s.expired(source.Fetched) }

// Source returns the kept copy of a page, or nil.
func (m *Memory) Source(ctx context.Context, address string) (*Source, error) {
	s, err := m.read(ctx)
	if s == nil {
		return nil, err
	}
	sources, err := collect(ctx, s, store.Filter{ID: s.sourceID(address)}, s.fresh)
	if len(sources) == 0 {
		return nil, err
	}
	return &sources[0], err
}

// Sources lists the kept pages without their texts, the newest first.
func (m *Memory) Sources(ctx context.Context) (sources []Source, err error) {
	s, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	err = each(ctx, s, store.Filter{Kind: store.Source}, func(source Source) error {
		if s.fresh(source) {
			sources = append(sources, Source{URL: source.URL, Title: source.Title, Fetched: source.Fetched})
		}
		return nil
	})
	slices.SortFunc(sources, func(a, b Source) int { return b.Fetched.Compare(a.Fetched) })
	return sources, err
}
