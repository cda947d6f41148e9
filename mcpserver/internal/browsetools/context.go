package browsetools

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	maxNotes     = 100
	maxNoteBytes = 8000
	maxKeyBytes  = 100
)

type contextRequest struct {
	Key   string  `json:"key,omitempty" help:"Without a key, all notes are listed."`
	Value *string `json:"value,omitempty" help:"Sets the note; an empty value removes it. Without a value, the note is shown."`
}

type contextResult struct {
	Notes map[string]string `json:"notes"`
	// Changed is "Saved" or "Removed" after a write.
	Changed string `json:"changed,omitempty"`
}

func contextNotes() tool.Tool {
	var mu sync.Mutex
	notes := map[string]string{}
	return tool.Define(tool.Spec{
		Name: "context", Group: tool.Browse, Local: true,
		Description: "Keep or read notes that all tabs share.",
		Help:        "Notes last as long as the session, over any restart of Chrome. There is room for 100, of 8,000 bytes each.",
		Positional:  []string{"key", "value"}, Examples: []string{`{"key":"order","value":"A-1042"}`, `{}`},
	}, func(_ context.Context, _ *tool.Call, req contextRequest) (contextResult, error) {
		mu.Lock()
		defer mu.Unlock()
		old, known := notes[req.Key]
		switch {
		case req.Key == "" && req.Value == nil:
			return contextResult{Notes: maps.Clone(notes)}, nil
		case req.Key == "":
			return contextResult{}, tool.Errorf("bad_argument", "", "a value needs a key")
		case !known && (req.Value == nil || *req.Value == ""):
			return contextResult{}, tool.Errorf("no_note", "Call context {} to list them", "there is no note %s", req.Key)
		case req.Value == nil:
			return contextResult{Notes: map[string]string{req.Key: old}}, nil
		case *req.Value == "":
			delete(notes, req.Key)
			return contextResult{Changed: "Removed"}, nil
		case len(*req.Value) > maxNoteBytes || len(req.Key) > maxKeyBytes || !known && len(notes) == maxNotes:
			return contextResult{}, tool.Errorf("too_large", "Shorten it, or remove another", "there is room for %d notes, with keys of %d and values of %d bytes", maxNotes, maxKeyBytes, maxNoteBytes)
		}
		notes[req.Key] = *req.Value
		return contextResult{Changed: "Saved"}, nil
	})
}

func (r contextResult) Render(text *tool.Text) {
	if r.Changed != "" {
		text.Line("%s.", tool.Own(r.Changed))
	} else if len(r.Notes) == 0 {
		text.Line("There are no notes.")
	}
	for _, key := range slices.Sorted(maps.Keys(r.Notes)) {
		text.Line("%s: %s", key, tool.Clip(r.Notes[key], maxNoteBytes))
	}
}
