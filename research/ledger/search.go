package ledger

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"github.com/readback-mcp/readback/extract/rank"
)

const (
	termsField = "terms"
	maxQuery   = 128 // terms for each language
)

// A Hit is a passage of one of the pages read.
type Hit struct {
	Source *Source
	rank.Passage
}

// A searchIndex is a bleve index of the chunks of all sources. It catches up
// with the ledger when it is searched, so reading pays nothing for it.
type searchIndex struct {
	mu      sync.Mutex
	index   bleve.Index
	indexed map[*prepared]indexedSource
	serial  int
}

type indexedSource struct {
	serial   int
	language string
}

// Search returns up to k passages from all pages held that best answer a query.
func (l *Ledger) Search(query string, k int) ([]Hit, error) {
	x := &l.index
	x.mu.Lock()
	defer x.mu.Unlock()
	sources := l.Sources()
	if len(sources) == 0 || k <= 0 {
		return nil, nil
	}
	if err := x.update(sources); err != nil {
		return nil, fmt.Errorf("index the pages read: %w", err)
	}
	bySerial, languages := map[int]*Source{}, map[string]bool{}
	for _, s := range sources {
		known := x.indexed[s.prepared]
		bySerial[known.serial], languages[known.language] = s, true
	}
	anyTerm, asked := bleve.NewDisjunctionQuery(), map[string]bool{}
	for language := range languages {
		terms := rank.Terms(query, language)
		for _, term := range terms[:min(len(terms), maxQuery)] {
			if !asked[term] {
				asked[term] = true
				q := bleve.NewTermQuery(term)
				q.SetField(termsField)
				anyTerm.AddQuery(q)
			}
		}
	}
	if len(asked) == 0 {
		return nil, nil
	}
	request := bleve.NewSearchRequestOptions(anyTerm, 4*min(k, 250)+20, 0, false)
	request.SortBy([]string{"-_score", "_id"})
	result, err := x.index.Search(request)
	if err != nil {
		return nil, fmt.Errorf("search the pages read: %w", err)
	}
	var hits []Hit
	shown := map[string]bool{}
	for _, found := range result.Hits {
		var serial, n int
		if _, err := fmt.Sscanf(found.ID, "%d/%d", &serial, &n); err != nil {
			return nil, fmt.Errorf("search the pages read: %w", err)
		}
		s := bySerial[serial]
		// The pages of one site repeat whole passages.
		if chunk := s.chunks()[n]; !shown[chunk.Text] && len(hits) < k {
			shown[chunk.Text] = true
			hits = append(hits, Hit{s, rank.Passage{Chunk: chunk, Score: found.Score}})
		}
	}
	return hits, nil
}

// Close frees the index that [Ledger.Search] builds. The ledger stays usable.
func (l *Ledger) Close() error {
	l.index.mu.Lock()
	defer l.index.mu.Unlock()
	return l.index.close()
}

func (x *searchIndex) close() error {
	index := x.index
	x.index, x.indexed = nil, nil
	if index == nil {
		return nil
	}
	return index.Close()
}

func (x *searchIndex) update(sources []*Source) error {
	held := 0
	for _, s := range sources {
		if _, ok := x.indexed[s.prepared]; ok {
			held++
		}
	}
	// An index in memory never gives back the room of what is deleted, so it is built anew instead.
	if x.index == nil || held < len(x.indexed) {
		if err := x.open(); err != nil {
			return err
		}
	}
	batch := x.index.NewBatch()
	for _, s := range sources {
		if _, ok := x.indexed[s.prepared]; ok {
			continue
		}
		x.serial++
		known := indexedSource{x.serial, rank.Detect(s.Markdown)}
		x.indexed[s.prepared] = known
		for n, chunk := range s.chunks() {
			terms := rank.Terms(s.Title+"\n"+chunk.Heading+"\n"+chunk.Text, known.language)
			id := strconv.Itoa(known.serial) + "/" + strconv.Itoa(n)
			if err := batch.Index(id, map[string]string{termsField: strings.Join(terms, " ")}); err != nil {
				return err
			}
		}
	}
	if batch.Size() == 0 {
		return nil
	}
	return x.index.Batch(batch)
}

// open makes an empty index. Its documents are terms already, since each page
// has its own language. Of bleve's indexes only scorch scores by BM25.
func (x *searchIndex) open() error {
	if err := x.close(); err != nil {
		return err
	}
	mapping := bleve.NewIndexMapping()
	if err := mapping.AddCustomAnalyzer(termsField, map[string]any{"type": custom.Name, "tokenizer": whitespace.Name}); err != nil {
		return err
	}
	field := bleve.NewTextFieldMapping()
	field.Store, field.IncludeInAll, field.IncludeTermVectors, field.DocValues = false, false, false, false
	mapping.DefaultMapping.AddFieldMappingsAt(termsField, field)
	mapping.DefaultAnalyzer, mapping.ScoringModel = termsField, "bm25"
	index, err := bleve.NewUsing("", mapping, scorch.Name, scorch.Name, nil)
	if err != nil {
		return err
	}
	x.index, x.indexed = index, map[*prepared]indexedSource{}
	return nil
}
