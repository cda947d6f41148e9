package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
)

// A Page is a document to be searched among others.
type Page struct {
	// Title counts as part of each chunk.
	Title  string
	Chunks []extract.Chunk
}

// An Index holds the terms of the chunks of one page or of many. The zero value
// is empty. It is safe for concurrent use, but for [Index.Add].
type Index struct {
	pages    []page
	chunks   []indexed
	ids      map[string]int32
	terms    []string // by id
	postings [][]posting
	length   int // terms in all chunks
}

type page struct{ title, language string }

type indexed struct {
	*extract.Chunk
	page int32
	// listing is set on a chunk that only points to other pages.
	listing bool
	text    []int32 // its terms, in order
}

// A posting is the number of a chunk, and in its low bits how often that has a term.
type posting uint32

const countBits, maxCount = 6, 1<<6 - 1

func (p posting) chunk() int { return int(p >> countBits) }
func (p posting) count() int { return int(p & maxCount) }

// NewIndex returns an index of one page.
func NewIndex(chunks []extract.Chunk) *Index {
	x := new(Index)
	x.Add(Page{Chunks: chunks})
	return x
}

// Add detects the language of each page and analyzes it. Pages are numbered from 0, in the order added.
func (x *Index) Add(pages ...Page) {
	if x.ids == nil {
		x.ids = map[string]int32{}
	}
	analyzers := map[string]*analyzer{}
	var text []int32
	for _, p := range pages {
		language := languageOf(p.Chunks)
		if analyzers[language] == nil {
			analyzers[language] = newAnalyzer(language)
		}
		for i := range p.Chunks {
			c := &p.Chunks[i]
			text = text[:0]
			analyzers[language].each(p.Title+"\n"+c.Heading+"\n"+extract.WithoutAddresses(c.Text), func(t term) {
				if id := x.post(t.text); !t.stop {
					text = append(text, id)
				}
			})
			x.chunks = append(x.chunks, indexed{c, int32(len(x.pages)), isListing(c.Text) || isIndexSection(c), slices.Clone(text)})
			x.length += len(text) + 1
		}
		x.pages = append(x.pages, page{p.Title, language})
	}
}

// post counts a term for the chunk that is being added.
func (x *Index) post(term string) int32 {
	id, ok := x.ids[term]
	if !ok {
		id, term = int32(len(x.terms)), strings.Clone(term)
		x.ids[term], x.terms, x.postings = id, append(x.terms, term), append(x.postings, nil)
	}
	if p := x.postings[id]; len(p) == 0 || p[len(p)-1].chunk() != len(x.chunks) {
		x.postings[id] = append(p, posting(len(x.chunks))<<countBits|1)
	} else if p[len(p)-1].count() < maxCount {
		p[len(p)-1]++
	}
	return id
}

func languageOf(chunks []extract.Chunk) string {
	var all strings.Builder
	for i := 0; i < len(chunks); i += len(chunks)/32 + 1 {
		all.WriteString(extract.WithoutAddresses(chunks[i].Text) + "\n")
	}
	return cmp.Or(Detect(all.String()), "en")
}

// isIndexSection recognises an index within a long page, whose links have no address: it
// is headed as one, and has no sentences.
func isIndexSection(c *extract.Chunk) bool {
	if !strings.HasSuffix(strings.ToLower(c.Heading), "index") {
		return false
	}
	listed := strings.Count(c.Text, "\n") > 8 || strings.HasPrefix(c.Text, "|")
	return listed && !strings.Contains(c.Text, ". ")
}

// isListing recognises a piece of an index or of a table of contents: most of
// its lines are little more than a link.
func isListing(text string) bool {
	const lineChars = 100 // for each link
	lines, pointers, said, all := 0, 0, 0, 0
	for line := range strings.Lines(text) {
		words, addresses := extract.SplitLinks(strings.TrimSpace(line))
		if strings.IndexFunc(words, isWordRune) < 0 || strings.HasPrefix(words, "#") {
			continue
		}
		sentence := strings.Count(words, " ") > 8 && strings.ContainsAny(words[len(words)-1:], ".:")
		if all += len(words); sentence {
			said += len(words)
		}
		if lines++; len(words) < lineChars*len(addresses) && !sentence {
			pointers += len(addresses)
		}
	}
	return pointers >= 3 && 5*pointers >= 3*lines && 2*said < all
}
