package manuals

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/proctree"
)

// maxCalls ends a crawl that does not end by itself.
const maxCalls = 50

// Options say what is measured.
type Options struct {
	// Readback is the binary, and Docs the folder that holds the manuals.
	Readback, Docs string
	// Models is a cache folder into which `readback memory model` has downloaded. Without it, ranking is by words.
	Models string
	// Names is how many are sampled from each manual.
	Names int
	Seed  uint64
	// Across also asks the questions of the whole manual.
	Across bool
	// Misses hears of each name, anchor and question that fails.
	Misses io.Writer
}

// A Share is how many of some cases were right.
type Share struct{ Right, Of int }

func (s Share) String() string {
	if s.Of == 0 {
		return "-"
	}
	return fmt.Sprintf("%d of %d", s.Right, s.Of)
}

// A Report has the figures for one manual.
type Report struct {
	Pages, Calls, Tokens int
	// Megabytes is the server's peak through the crawl and the first search, with any browser that it then has.
	Megabytes float64
	// Names are asked of their page and of the whole manual, and so are Questions.
	Names, NamesAcross, Anchors, Questions, QuestionsAcross Share
	// HeldOut are the questions that tune nothing, asked of their page.
	HeldOut Share
}

type trial struct {
	Options
	Manual
	client *client.Client
	base   string
	report Report
	err    error // the first
}

// Run serves the manual on loopback and measures one new server on it.
func Run(ctx context.Context, m Manual, options Options) (Report, error) {
	root := os.DirFS(filepath.Join(options.Docs, m.dir))
	if _, err := fs.Stat(root, m.start); err != nil {
		return Report{}, fmt.Errorf("%s is not installed: %w", m.Package, err)
	}
	entries, err := m.entriesIn(root)
	if err != nil {
		return Report{}, err
	}
	site := httptest.NewServer(http.FileServerFS(root))
	defer site.Close()
	home, err := os.MkdirTemp("", "readback-bench-")
	if err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(home)
	if options.Models != "" {
		models, err := filepath.Abs(options.Models)
		if err = errors.Join(err, os.Symlink(models, filepath.Join(home, "cache"))); err != nil {
			return Report{}, err
		}
	}
	server, err := client.Readback(options.Readback, home)
	if err != nil {
		return Report{}, err
	}
	t := &trial{Options: options, Manual: m, base: site.URL + "/"}
	if t.client, err = client.Start(ctx, server); err != nil {
		return Report{}, err
	}
	defer t.client.Close()
	t.crawl(ctx, server.Process.Pid)
	t.askNames(ctx, entries)
	t.askQuestions(ctx)
	return t.report, t.err
}

func (t *trial) call(ctx context.Context, tool string, args client.Args) (reply client.Reply) {
	if t.err == nil {
		reply, t.err = t.client.Call(ctx, tool, args)
	}
	return reply
}

func (t *trial) crawl(ctx context.Context, server int) {
	for more := true; more && t.report.Calls < maxCalls; {
		reply := t.call(ctx, "crawl", client.Args{"url": t.base + t.start, "max_pages": 2000})
		pages, _ := strconv.Atoi(reply.Find(`READ (\d+) page`)) // none, if it failed
		tokens, _ := codec.NewO200kBase().Count(reply.Text)     // fails only on a time limit, and none is set
		t.report.Pages, t.report.Calls, t.report.Tokens = t.report.Pages+pages, t.report.Calls+1, t.report.Tokens+tokens
		more = strings.Contains(reply.Text, "Repeat the call")
		fmt.Fprintln(t.Misses, reply.Text)
	}
	t.call(ctx, "read", client.Args{"url": "*", "query": "the"})
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server))                             // Linux only
	peak, _ := strconv.ParseFloat(client.Reply{Text: string(status)}.Find(`VmHWM:\s*(\d+)`), 64) // likewise
	others := slices.DeleteFunc(proctree.Descendants(), func(p proctree.Process) bool { return p.ID == server })
	t.report.Megabytes = peak/1024 + proctree.PSS(others...)
}

func (t *trial) count(share *Share, right bool, what ...any) {
	if share.Of++; right {
		share.Right++
	} else {
		fmt.Fprintln(t.Misses, append([]any{"missed", t.Name}, what...)...)
	}
}

func (t *trial) askNames(ctx context.Context, entries []entry) {
	byName := map[string][]entry{}
	for _, e := range entries {
		byName[e.name] = append(byName[e.name], e)
	}
	order := rand.New(rand.NewPCG(t.Seed, 0)).Perm(len(entries))
	sample := order[:min(len(order), t.Names)]
	slices.Sort(sample)
	for _, i := range sample {
		e := entries[i]
		if !t.local {
			reply := t.call(ctx, "read", client.Args{"url": "*", "query": e.name})
			t.count(&t.report.NamesAcross, opensWith(reply.Text, e.name, byName[e.name]), "across", e.name, e.page)
		}
		reply := t.call(ctx, "read", client.Args{"url": t.base + e.page, "query": e.name, "mode": "static"})
		t.count(&t.report.Names, opensWith(reply.Text, e.name, byName[e.name]), "name", e.name, e.page)
		if e.anchor != "" {
			reply := t.call(ctx, "read", client.Args{"url": t.base + e.page + "#" + url.PathEscape(e.anchor), "mode": "static"})
			t.count(&t.report.Anchors, opensWith(reply.Text, e.name, []entry{e}), "anchor", e.anchor, e.page)
		}
	}
}

func (t *trial) askQuestions(ctx context.Context) {
	ask := func(url string, q question) bool {
		return answers(t.call(ctx, "read", client.Args{"url": url, "query": q.text}).Text, q)
	}
	for _, q := range t.questions(tuningQuestions) {
		t.count(&t.report.Questions, ask(t.base+q.page, q), "question", q.text, q.page)
		if t.Across {
			t.count(&t.report.QuestionsAcross, ask("*", q), "question across", q.text)
		}
	}
	for _, q := range t.questions(heldOutQuestions) {
		t.count(&t.report.HeldOut, ask(t.base+q.page, q), "a held-out question")
	}
}
