package memory

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

// Status describes a memory.
type Status struct {
	Counts
	// Store is the file or the server.
	Store string `json:"store"`
}

// Status counts what is stored, expired or not, and checks the key.
func (m *Memory) Status(ctx context.Context) (Status, error) {
	status := Status{Store: m.where}
	s, err := m.read(ctx)
	if s != nil {
		err = m.count(ctx, store.Filter{}, &status.Counts)
	}
	return status, err
}

// CheckModel tries the model and returns its name, or "" if there is none.
func (m *Memory) CheckModel(ctx context.Context) (string, error) {
	model, err := m.model()
	if model == nil {
		return "", err
	}
	if s, _ := m.read(ctx); s != nil { // Status reports the store's failures
		if _, err := s.usableModel(); err != nil {
			return "", err
		}
	}
	_, err = embedWith(ctx, model, []string{"check"})
	return model.Name(), err
}

// unfinishedReindex stands in the stamp for the model while the vectors are of two.
const unfinishedReindex = "an unfinished reindex"

// Reindex gives every fact and passage a vector from the current model, and
// returns how many there were. If it is interrupted, search goes by words alone
// until it is run again. Progress may be nil.
func (m *Memory) Reindex(ctx context.Context, progress func(done, total int)) (done int, err error) {
	model, err := m.model()
	if model == nil && err == nil {
		err = failure("model", "Run `readback memory model`, or give --embed-dir or --embed-url", "there is no embedding model")
	}
	if err != nil {
		return 0, err
	}
	s, err := m.read(ctx)
	if s == nil {
		return 0, err
	}
	var records []store.Record
	var texts []string
	for _, kind := range []store.Kind{store.Fact, store.Passage} {
		if err := s.store.Scan(ctx, s.tenant, store.Filter{Kind: kind}, func(r store.Record) error {
			var content struct {
				Passage
				Key string `json:"key"`
			}
			err := s.open(r, &content)
			records, texts = append(records, store.Record{ID: r.ID}), append(texts, plan.Key(content.Key)+content.searchable())
			return err
		}); err != nil {
			return 0, err
		}
	}
	old := s.stamp.Model
	s.stamp.Model, s.stamp.ModelName = model.ID(), model.Name()
	for batch := range slices.Chunk(records, 32) {
		batch = slices.Clone(batch)
		if err := s.embed(ctx, batch, texts[done:][:len(batch)]); err != nil {
			return done, err
		}
		if err := s.store.SetVectors(ctx, s.tenant, batch); err != nil {
			return done, err
		}
		if done == 0 && old != "" && old != model.ID() {
			// From here on the vectors are of two models, and neither may use them.
			mixed := *s
			if err := mixed.noteModel(ctx, unfinishedReindex, "two models"); err != nil {
				return done, err
			}
		}
		done += len(batch)
		if progress != nil {
			progress(done, len(records))
		}
	}
	return done, s.noteModel(ctx, model.ID(), model.Name())
}
