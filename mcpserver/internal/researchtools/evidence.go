package researchtools

import (
	"context"
	"crypto/rand"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/ledger"
)

const maxAnswer = 200_000 // bytes

type evidenceRequest struct {
	Answer string `json:"answer,omitempty" desc:"your draft, with [n] marks" help:"A draft to audit, with [n] marks from cite."`
	Export bool   `json:"export,omitempty" help:"Also write a bundle: a WARC of the sources, the citations, and an HTML report that opens with the last answer audited."`
}

// evidenceResult has the ledger's report, or with an answer its audit.
type evidenceResult struct {
	Report *ledger.Report `json:"report,omitempty"`
	Audit  *ledger.Audit  `json:"audit,omitempty"`
	Bundle *ledger.Bundle `json:"bundle,omitempty"`
}

func evidenceTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "evidence",
		Description: "List citations and gaps, audit a draft answer, or export a bundle.",
		Help: "An audit judges each sentence against the passage that it cites: numbers, names, code, negation and direction. " +
			"SUPPORTED means the source's own words. TRACED sets each paraphrase beside its passage, for you to judge. " +
			"`readback verify` checks a bundle offline.",
		Group:      tool.Research,
		Positional: []string{"answer"},
		Examples:   []string{`{}`, `{"answer":"The bridge opened in 1932 [1]."}`, `{"export":true}`},
	}, func(ctx context.Context, _ *tool.Call, request evidenceRequest) (evidenceResult, error) {
		var result evidenceResult
		switch {
		case len(request.Answer) > maxAnswer:
			return result, tool.Errorf("bad_argument", "Audit it in parts", "answer has %d bytes, over the limit of %d", len(request.Answer), maxAnswer)
		case strings.TrimSpace(request.Answer) != "":
			result.Audit = new(env.Reader.Audit(ctx, request.Answer))
		default:
			result.Report = new(env.Ledger.Report())
		}
		if !request.Export {
			return result, nil
		}
		bundle, err := exportBundle(env)
		result.Bundle = &bundle
		return result, err
	})
}

// exportBundle chooses the folder itself, so that no page can talk an agent into writing elsewhere.
func exportBundle(env *Env) (ledger.Bundle, error) {
	if len(env.Ledger.Sources()) == 0 {
		return ledger.Bundle{}, tool.Errorf("nothing_to_export", "Call read first", "no page has been read")
	}
	name := time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
	bundle, err := env.Ledger.Export(filepath.Join(env.Home, "evidence", name), env.Scrub)
	if err != nil {
		return bundle, tool.Errorf("export_failed", "Free some space, or set READBACK_HOME to a folder that can be written", "the bundle was not written: %s", err)
	}
	return bundle, nil
}

func (r evidenceResult) Render(text *tool.Text) {
	if r.Audit != nil {
		renderAudit(text, *r.Audit)
	} else {
		text.Verdict(tool.Evidence, "%d verified, %d stale, %d read but not cited, %s",
			len(r.Report.Citations), len(r.Report.Stale), len(r.Report.Uncited), counted(len(r.Report.Gaps), "gap"))
	}
	if b := r.Bundle; b != nil {
		text.Line("bundle: %s (open report.html; check with readback verify), digest %s", tool.Clip(b.Dir, 1000), tool.Own(b.Digest))
	}
	if r.Report != nil {
		renderLedger(text, *r.Report)
	}
}

func renderLedger(text *tool.Text, r ledger.Report) {
	for _, c := range r.Citations {
		text.Line("[%d] %s %s", c.Number, c.Quote, tool.Clip(c.Link, 4000))
		if c.Stored {
			text.Add(" (stored copy, %s old)", age(c.Fetched))
		}
		if c.EchoesURL {
			text.Add(" (echoes the URL)")
		}
	}
	for _, c := range r.Stale {
		text.Line("stale [%d] %s %s: ", c.Number, tool.Clip(c.Quote, 120), c.URL)
		if c.Stands {
			text.Add("the page changed, but the quote still stands. Cite it again.")
		} else {
			text.Add("the quote is not in the page as last read. Read it again, or drop the claim.")
		}
	}
	if len(r.Uncited) > 0 {
		text.Line("not cited: %s", r.Uncited)
	}
	for _, gap := range r.Gaps {
		text.Line("gap: %s %s", gap.URL, gap.Reason)
	}
}

func counted(n int, noun string) tool.Own { return tool.Own(strconv.Itoa(n)+" ") + plural(n, noun) }
