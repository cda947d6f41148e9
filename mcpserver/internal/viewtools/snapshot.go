package viewtools

import (
	"context"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// pageTokens is the most page text that one reply holds. It leaves room under the dispatcher's cap, so that the tool
// itself decides where to cut and can say where to go on.
const pageTokens = 6000

type snapshotRequest struct {
	Query       string `json:"query,omitempty" desc:"words to find" help:"Words to look for. Each match comes with its context, and a table row with its headers."`
	Interactive bool   `json:"interactive,omitempty" desc:"controls only" help:"Keep only what can be acted on."`
	Target      string `json:"target,omitempty" help:"Show only this element: a ref, a visible name, css=… or xpath=…."`
}

type snapshotResult struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Tree  string `json:"tree"`
	// Handle recovers the whole tree, with link addresses and all options.
	Handle       string `json:"handle"`
	TokensBefore int    `json:"tokens_before"`
	TokensAfter  int    `json:"tokens_after"`
	// NextOffset is where in the whole tree a reply that was cut goes on.
	NextOffset  int  `json:"next_offset,omitempty"`
	LinesCut    int  `json:"lines_cut,omitempty"`
	MoreMatches int  `json:"more_matches,omitempty"`
	Hidden      int  `json:"hidden,omitempty"`
	Partial     bool `json:"partial,omitempty"`
	Loading     bool `json:"loading,omitempty"`

	request snapshotRequest
	// titled is set if the tree has the title as a heading.
	titled bool
}

func snapshotTool(store *originals.Store, known *secrets.Set) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "snapshot",
		Description: "The page as a tree of text and controls with refs.",
		Help: "Runs through frames and shadow roots. Text that a person cannot see is dropped and counted, and password and " +
			"card values are never shown. The handle in the last line gives recover the whole tree, with link addresses.",
		Group: tool.Browse, ReadOnly: true, Tab: tool.ReadsTab,
		Positional: []string{"query"},
		Examples:   []string{`{"query":"order 1042"}`, `{"interactive":true,"target":"css=main"}`},
	}, func(ctx context.Context, call *tool.Call, request snapshotRequest) (*snapshotResult, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		view, err := snapshot.Take(ctx, tab, snapshot.Options{Target: request.Target})
		if err != nil {
			return nil, err
		}
		request.Query = strings.TrimSpace(request.Query)
		// Secrets go before anything is cut or searched: half of one would slip past the dispatcher.
		view.Scrub(known.Scrub)
		lines := view.Lines(true)
		whole := originals.Original{Text: snapshot.Join(lines), Lines: lines}
		result := &snapshotResult{
			URL: view.URL, Title: view.Title, Hidden: view.Hidden, Partial: view.Cut, Loading: view.Loading,
			Handle: store.Keep(whole), TokensBefore: extract.Tokens(whole.Text), request: request,
		}
		result.choose(view, lines)
		result.TokensAfter = extract.Tokens(result.Tree)
		return result, nil
	})
}

// choose sets the part of the snapshot that the reply shows.
func (r *snapshotResult) choose(view *snapshot.Snapshot, whole []snapshot.Line) {
	if r.request.Interactive {
		view = view.Interactive()
	}
	var tree string
	if query := r.request.Query; query == "" {
		tree, r.titled = view.Compact(), view.ShowsTitle()
	} else if tree, r.MoreMatches = narrow(view.Lines(false), query); tree == "" {
		// An address or an option that the compact form leaves out can still be asked for.
		tree, r.MoreMatches = narrow(whole, query)
	}
	r.Tree = tree[:fit(tree, pageTokens)]
	if len(r.Tree) == len(tree) {
		return
	}
	r.LinesCut = strings.Count(tree[len(r.Tree):], "\n") + 1
	if r.request.Query == "" && !r.request.Interactive {
		for _, line := range whole[:len(whole)-r.LinesCut] {
			r.NextOffset += len(line.Text) + 1
		}
	}
}

// renderPlace leaves out the origin, which every navigation reports, and a title that the tree repeats.
func (r *snapshotResult) renderPlace(text *tool.Text) {
	place := r.URL
	if address, err := url.Parse(r.URL); err == nil && address.Host != "" {
		place = (&url.URL{Path: address.Path, RawQuery: address.RawQuery, Fragment: address.Fragment}).String()
	}
	text.Line("%s", tool.Clip(place, 200))
	if r.Title != "" && !r.titled {
		text.Add(" %s", tool.Clip(r.Title, 100))
	}
}

func (r *snapshotResult) Render(text *tool.Text) {
	plain := r.request.Query == ""
	if plain && r.request.Target == "" {
		r.renderPlace(text)
	}
	switch {
	case r.Tree != "":
		text.Page(r.Tree)
	case !plain:
		text.Line("Nothing visible matches. Try other words, or no query.")
	case r.request.Interactive:
		text.Line("Nothing here can be acted on.")
	default:
		text.Line("Nothing is visible here.")
	}
	if r.Partial {
		text.Verdict(tool.Partial, ": the page is too large or too deep to read whole. Give a target.")
	}
	if r.Loading {
		text.Verdict(tool.Partial, ": the page is still loading. Call wait_for to have the rest.")
	}
	if r.LinesCut > 0 {
		text.Line("Cut %d lines. Narrow with query or target", r.LinesCut)
		if r.NextOffset > 0 {
			text.Add(`, or go on with recover {"handle":"%s","offset":%d}`, tool.Own(r.Handle), r.NextOffset)
		}
		text.Add(".")
	}
	text.Line("%d→%d tokens; recover %s", r.TokensBefore, r.TokensAfter, tool.Own(r.Handle))
	if r.MoreMatches > 0 {
		text.Add("; %d more matches", r.MoreMatches)
	}
	if r.Hidden > 0 && (plain || r.Tree == "") {
		text.Add("; %d hidden texts dropped", r.Hidden)
	}
}
