// Package training fits the model by which package content tells main content from the rest of
// a page. Its one caller is `readback-bench train`; a program that reads pages does not need it.
package training

import (
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/boost"
	"github.com/readback-mcp/readback/extract/content/internal/load"
	"github.com/readback-mcp/readback/extract/content/internal/pick"
)

const (
	folds       = 4
	firstTrees  = 150
	secondTrees = 200
)

// An Example is a page with the text that should be extracted from it.
type Example struct {
	HTML, Want string
	// Site keeps pages of one site on the same side of every split.
	Site string
	// Weight is the page's importance; a usual page has 1.
	Weight float64
}

type page struct {
	layout          *pick.Layout
	rows            [][]float32
	labels, weights []float32
	fold            int
	scores          []float32 // from a model that did not see the page's site
}

// Fit returns the contents of the model file, and for each example the text extracted by a
// model that was fitted without the example's site. The same examples give the same model.
func Fit(examples []Example) (model []byte, crossValidated []string, err error) {
	pages, err := prepare(examples)
	if err != nil {
		return nil, nil, err
	}
	var m pick.Model
	crossValidate(pages, firstTrees)
	m.First = fit(pages, -1, firstTrees)
	for _, p := range pages {
		p.layout.AddContext(p.rows, p.scores)
	}
	crossValidate(pages, secondTrees)
	m.Second = fit(pages, -1, secondTrees)
	for _, p := range pages {
		crossValidated = append(crossValidated, block.Text(p.layout.Choose(p.scores).Body, "\n\n"))
	}
	return m.Encode(), crossValidated, nil
}

func prepare(examples []Example) ([]*page, error) {
	var pages []*page
	used := map[int]bool{}
	for i, e := range examples {
		doc, err := load.Parse(e.HTML, "")
		if err != nil {
			return nil, fmt.Errorf("example %d: %w", i, err)
		}
		blocks, _ := doc.Blocks()
		site := fnv.New32a()
		site.Write([]byte(e.Site))
		p := &page{layout: pick.Measure(blocks, doc.Head), fold: int(site.Sum32() >> 8 % folds)}
		p.rows = p.layout.Features()
		p.labels, p.weights = label(blocks.Blocks, e.Want)
		for j := range p.weights {
			if p.weights[j] *= float32(e.Weight); p.weights[j] > 0 {
				used[p.fold] = true
			}
		}
		pages = append(pages, p)
	}
	if len(used) < 2 {
		return nil, errors.New("too few sites to cross-validate: give pages from more sites")
	}
	return pages, nil
}

func crossValidate(pages []*page, trees int) {
	for fold := range folds {
		forest := fit(pages, fold, trees)
		for _, p := range pages {
			if p.fold == fold {
				p.scores = pick.Predict(forest, p.rows)
			}
		}
	}
}

func fit(pages []*page, without, trees int) *boost.Forest {
	var examples []boost.Example
	for _, p := range pages {
		for i, row := range p.rows {
			if p.fold != without && p.weights[i] > 0 {
				examples = append(examples, boost.Example{Row: row, Label: p.labels[i], Weight: p.weights[i]})
			}
		}
	}
	return boost.Fit(examples, trees)
}
