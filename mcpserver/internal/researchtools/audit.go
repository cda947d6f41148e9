package researchtools

import (
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/ledger"
)

// Characters shown of a draft's sentence, which its writer knows, and of a passage, which is to be read.
const (
	draftClip     = 160
	unsourcedClip = 60
	passageClip   = 600
)

func renderAudit(text *tool.Text, a ledger.Audit) {
	own, paraphrases := a.With(ledger.OwnWords), a.With(ledger.Paraphrase)
	switch a.Verdict {
	case ledger.Supported:
		text.Verdict(tool.Supported, ": %s in the source's own words.", counted(len(own), "sentence"))
	case ledger.Traced:
		text.Verdict(tool.Traced, ": no check failed, but %s cannot be proved. Judge each by its passage; keep it only if that says the same.",
			counted(len(paraphrases), "paraphrase"))
	default:
		text.Verdict(tool.Unsupported, ": %s. Fix or drop each, or cite the passage that says it.", counted(len(a.Findings), "finding"))
	}
	shown := map[string]bool{}
	for _, f := range a.Findings {
		if f.Sentence == "" {
			text.Line("- ")
			renderFinding(text, f)
		}
	}
	for _, s := range a.With(ledger.Flawed) {
		text.Line("- %s:", tool.Clip(s.Text, draftClip))
		for _, f := range a.Findings {
			if f.Sentence == s.Text {
				text.Add(" ")
				renderFinding(text, f)
			}
		}
		renderPassages(text, s.Passages, shown)
	}
	if a.Verdict == ledger.Traced {
		for _, s := range paraphrases {
			text.Line("- %s", tool.Clip(s.Text, draftClip))
			renderPassages(text, s.Passages, shown)
		}
	} else if len(paraphrases) > 0 {
		text.Line("Not judged yet: %s.", counted(len(paraphrases), "paraphrase"))
	}
	for i, s := range a.With(ledger.Unsourced) {
		if i == 0 {
			text.Line("No source, so not checked:")
		}
		text.Add(" %s", tool.Clip(s.Text, unsourcedClip))
	}
}

func renderFinding(text *tool.Text, f ledger.Finding) {
	format, words := f.Wording()
	args := make([]any, len(words))
	for i, word := range words {
		args[i] = word
	}
	text.Add(format+".", args...)
}

// renderPassages writes each passage out once in a reply.
func renderPassages(text *tool.Text, bases []ledger.Basis, shown map[string]bool) {
	for _, b := range bases {
		if b.Citation > 0 {
			text.Line("  [%d]", b.Citation)
		} else {
			text.Line("  %s", b.URL)
		}
		key := b.URL + "\n" + b.Name() + "\n" + b.Text
		switch {
		case b.Text == "":
			text.Add(" has no passage with these words.")
		case shown[key] && b.Citation > 0:
			text.Add(" as above")
		default:
			text.Add(" %s", tool.Clip(passageLine(b.Passage), passageClip))
		}
		shown[key] = true
	}
}

// passageLine gives a passage with what it stands under, and each cell of a row with its header.
func passageLine(p extract.Passage) string {
	cells := strings.Split(p.Text, "\t")
	if len(cells) == 1 {
		return strings.TrimPrefix(tool.Shorten(p.Name(), unsourcedClip)+" > ", " > ") + strings.TrimSpace(tool.Shorten(p.Lead, draftClip)+" "+p.Text)
	}
	for i := range min(len(cells), len(p.Columns)) {
		if p.Columns[i] != "" {
			cells[i] = p.Columns[i] + ": " + cells[i]
		}
	}
	return strings.Join(cells, " | ")
}
