package mcpserver

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/mcpserver/internal/approval"
)

// newOffice returns what holds the host's writes, or nil if they need no approval.
func newOffice(config Config) (*approval.Office, error) {
	if !config.Workflow.RequireConfirmSubmit {
		return nil, nil
	}
	if config.CDPURL != "" {
		return nil, errors.New("--require-confirm-submit cannot hold the writes of a Chrome that is running already. Use --profile-dir instead of --cdp-url")
	}
	return &approval.Office{Folder: approval.In(config.Home)}, nil
}

// holding runs a call, and reports in its reply the writes that were held.
func (s *Session) holding(ctx context.Context, request Request, call func() Reply) Reply {
	if s.desk == nil {
		return call()
	}
	acts := func(name string) bool {
		t, err := s.dispatcher.Find(name)
		return err == nil && !t.ReadOnly
	}
	if !acts(request.Tool) {
		request.ask = nil // a page that is only being read gets no question put for it
	}
	pending := s.desk.Begin(ctx, request.ask)
	reply := call()
	reply = pending.End(reply, acts(reply.Tool))
	if request.awaited != nil {
		*request.awaited = pending.Awaited()
	}
	return reply
}

// HeldWrite is a write that waits for a person's approval.
type HeldWrite struct {
	// Text shows its destination and values, with secrets masked. It is safe to print on a terminal.
	Text string
	// Analytics is true if it looks like a page's analytics.
	Analytics bool

	folder approval.Folder
	id     string
}

// HeldWrites returns the writes that wait in any server with that home folder, oldest first.
func HeldWrites(home string) ([]HeldWrite, error) {
	folder := approval.In(home)
	pending, err := folder.Pending()
	writes := make([]HeldWrite, len(pending))
	for i, w := range pending {
		writes[i] = HeldWrite{Text: w.String(), Analytics: w.Beacon, folder: folder, id: w.ID}
	}
	return writes, err
}

// Answer approves the write for one sending, or declines it. Call it only with
// the decision of a person who was shown Text.
func (w HeldWrite) Answer(approve bool) error { return w.folder.Answer(w.id, approve) }
