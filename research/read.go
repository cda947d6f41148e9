package research

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/research/internal/pdf"
	"github.com/readback-mcp/readback/research/ledger"
)

// visit is how one page is to be read.
type visit struct {
	mode Mode
	// unasked marks a page that the agent did not name on its own, which
	// robots.txt has a say in.
	unasked bool
	// markup asks for HTML rather than Markdown, for its links and lists.
	markup bool
	// unparsed asks for the response's bytes alone.
	unparsed bool
	// within, if set, must hold for every URL on the way.
	within func(*url.URL) bool
	// from is the site of the page that linked here, if the agent did not name this one.
	from string
	// furnishings are the scripts of the site's pages that came whole without a browser.
	furnishings furnishings
}

// reading is a page before the ledger has it.
type reading struct {
	*parsed
	url       string
	aliases   []string
	mode      Mode
	status    int
	header    http.Header
	body      []byte
	rendering *Rendering
	public    bool   // a public address served it
	signedIn  bool   // the request carried credentials
	crossSite bool   // another site redirected to it
	cut       bool   // the response broke off
	lacking   string // why the page may be incomplete, apart from its format
}

// Read gets the page at rawURL and records it, or its gap, in the ledger. A
// page read before is revalidated, and parsed again only if it differs.
func (r *Reader) Read(ctx context.Context, rawURL string, mode Mode) (*Document, error) {
	return r.read(ctx, rawURL, visit{mode: mode})
}

// ReadHTML is [Reader.Read] for callers that need a page's links and lists: it
// does not offer to take Markdown instead.
func (r *Reader) ReadHTML(ctx context.Context, rawURL string, mode Mode) (*Document, error) {
	return r.read(ctx, rawURL, visit{mode: mode, markup: true})
}

// Recall returns the last reading of rawURL without fetching, so that offsets into it hold.
// Of a crawled page, it has what [CrawlResult] has.
func (r *Reader) Recall(rawURL string) (*Document, bool) {
	u, err := parseURL(rawURL)
	if err != nil {
		return nil, false
	}
	doc, ok := r.documents.get(address(u))
	if !ok {
		return nil, false
	}
	same := *doc
	same.Change = ledger.Change{}
	return &same, true
}

func (r *Reader) read(ctx context.Context, rawURL string, v visit) (*Document, error) {
	u, err := parseURL(rawURL)
	if err != nil {
		return nil, err
	}
	got, err := r.obtain(ctx, u, v)
	var wall Wall
	if err == nil {
		wall, err = judge(u, got)
	}
	if err != nil {
		_, pastEnd := errors.AsType[pdf.NoPageError](err)
		err = public(address(u), err)
		if !errors.Is(err, context.Canceled) && !errors.Is(err, errOutside) && !pastEnd {
			r.options.Ledger.RecordGap(address(u), Reason(err))
		}
		return nil, err
	}
	got.aliases = append([]string{address(u)}, got.aliases...)
	return r.record(got, wall), nil
}

func (r *Reader) obtain(ctx context.Context, u *url.URL, v visit) (*reading, error) {
	if v.mode == Browser {
		if err := r.admit(ctx, u, v, true); err != nil {
			return nil, err
		}
		got, err := r.render(ctx, u, v)
		if !errors.Is(err, ErrNotAPage) && (err != nil || !showsPDF(got.rendering)) {
			return got, err
		}
	}
	got, err := r.static(ctx, u, v)
	if err != nil || got.format != HTML {
		return got, err
	}
	need := needOf(got, r.options.SavedLogins)
	// A server never sees a route, so only script can show what it names.
	if routeOf(u) != "" && need <= doubtful && got.Signals.Scripts > 0 && got.status < http.StatusMultipleChoices {
		need = incomplete
	} else if v.furnishings.explain(got, need) {
		v.mode = Static
	}
	if need == needless {
		return got, nil
	}
	if v.mode != Static && r.options.Renderer != nil {
		target, err := url.Parse(got.url)
		// Sent straight to the last hop, the browser would take it for the user's own choice.
		if err != nil || need == signIn || got.crossSite {
			target = u
		}
		live, err := r.render(following(ctx, got.public), target, v)
		if err == nil {
			if need != signIn {
				live.aliases = append(got.aliases, live.aliases...)
			}
			live.public = got.public
			live.Signals.NotFree = live.Signals.NotFree || got.Signals.NotFree
			return live, nil
		}
		if need == shell || ctx.Err() != nil {
			return nil, err
		}
	}
	switch {
	case need == shell:
		return nil, &NotReadError{URL: address(u), Status: got.status, Reason: "the page is empty without JavaScript or its frames", Next: `Read it with mode "browser"`}
	case need == incomplete && v.mode == Static:
		got.lacking = `script or frames add to this page; mode "browser" loads them`
	case need == incomplete:
		got.lacking = "script or frames add to this page, and the browser could not render it"
	}
	return got, nil
}

// judge decides whether got is the page that was asked for at u.
func judge(u *url.URL, got *reading) (Wall, error) {
	var wall Wall
	if got.format == HTML || got.status >= http.StatusBadRequest {
		wall = detectWall(got.Page, got.status, got.header)
	}
	failed := got.status >= http.StatusMultipleChoices
	switch diverted := divertedToLogin(u, got); {
	case diverted:
		return "", wallError(address(u), got.status, Login)
	case wall == Challenge, wall != "" && (failed || got.empty()):
		return "", wallError(address(u), got.status, wall)
	case failed:
		return "", statusError(address(u), got.status, got.header, got.Text)
	case got.empty():
		e := &NotReadError{URL: address(u), Status: got.status, Reason: "empty page", Next: `Try mode "browser", or use another source`}
		if got.mode == Browser {
			e.Next = "It has no text: use navigate and screenshot"
		}
		return "", e
	case got.mode == Browser && got.Signals.Loading && amount(got.Visible) < noText:
		return "", &NotReadError{URL: address(u), Reason: "the page did not finish loading", Next: "Use navigate and wait_for, then read with no url"}
	case wall == Login && isLoginURL(u):
		return "", nil
	case got.format == HTML && saysNotFound(u, got.Page):
		if amount(got.Text) < scantText {
			return "", notFoundError(address(u), got)
		}
		got.lacking = cmp.Or(got.lacking, "its headline says that the page was not found, so this may be an error page")
	}
	return wall, nil
}

func (r *Reader) record(got *reading, wall Wall) *Document {
	if r.options.Scrub != nil {
		got.parsed = got.scrubbed(r.options.Scrub)
		if shown := r.options.Scrub(got.url); shown != got.url {
			got.aliases = append(got.aliases, shown) // the only address that the caller can cite it by
		}
	}
	header := got.header.Clone()
	header.Del("Set-Cookie")
	page := ledger.Page{
		URL: got.url, Aliases: got.aliases, Title: got.Title, Mode: string(got.mode),
		Text: got.Visible, Markdown: got.Markdown, PageOffsets: got.pageOffsets,
		Response: &ledger.Response{Status: got.status, Header: header, Body: got.body},
	}
	if got.rendering != nil {
		page.Response.Status = 0
		page.AgentText = got.rendering.Typed
		// Only the agent can have written a data: or about: page.
		page.Scripted = got.rendering.Evaluated || !strings.HasPrefix(got.url, "http")
	}
	doc := &Document{
		Page: got.Page, Mode: got.mode, Format: got.format, Wall: wall, Partial: partialOf(got),
		Injections: got.injections, HiddenInjections: got.hiddenInjections, public: got.public,
		NoRows: got.noRows, cut: got.cut,
	}
	doc.Source, doc.Change = r.options.Ledger.Record(page)
	// The same page reads a little differently by another route. That is news
	// only if it has left citations stale.
	if last, ok := r.documents.get(got.url); ok && (last.Mode != doc.Mode || last.Format != doc.Format) {
		doc.Change.Changed = len(doc.Change.Standing)+len(doc.Change.Gone) > 0
	}
	if gap := cmp.Or(wall.reason(), doc.Partial); gap != "" {
		r.options.Ledger.RecordGap(got.url, gap)
	}
	for _, name := range append(got.aliases, got.url) {
		r.documents.put(name, doc, got.size()+len(got.body))
	}
	return doc
}
