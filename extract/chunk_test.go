package extract_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
)

var (
	longCode  = "```go\n" + strings.Repeat("# not a heading\n\nx := compute(x)\n", 200) + "```"
	longTable = "| City | People |\n|---|---|\n" + strings.Repeat("| Somewhere | 12,000 |\n", 200)
)

func TestChunksKeepTheirContext(t *testing.T) {
	chunks := extract.Chunks("# Guide\n\n## **Linux**\n\nRun this:\n\n```sh\nmake\n\nmake install\n```\n\n## Mac\n\nUse the package.")
	if len(chunks) != 2 || chunks[0].Heading != "Guide > Linux" || chunks[1].Heading != "Guide > Mac" ||
		!strings.HasSuffix(chunks[0].Text, "Run this:\n\n```sh\nmake\n\nmake install\n```") {
		t.Errorf("got %+v", chunks)
	}
}

func TestPiecesOfLongBlocksStandAlone(t *testing.T) {
	for markdown, frame := range map[string][2]string{longCode: {"```go\n", "\n```"}, longTable: {"| City | People |\n|---|---|\n| Some", "|"}} {
		var pieces []string
		for _, c := range extract.Chunks(markdown) {
			pieces = append(pieces, c.Text)
		}
		for part := extract.Window(markdown, 0, 900); ; part = extract.Window(markdown, part.Next, 900) {
			if pieces = append(pieces, strings.TrimSpace(part.Text)); part.Next == 0 {
				break
			}
		}
		for _, piece := range pieces {
			if len(piece) > 1600 || !strings.HasPrefix(piece, frame[0]) || !strings.HasSuffix(piece, frame[1]) {
				t.Fatalf("piece %q", piece)
			}
		}
	}
}

func TestOutlineLeadsToWindows(t *testing.T) {
	markdown := "# Één\n\n" + longCode + "\n\n## [Two](/two)\n\nText."
	outline := extract.Outline(markdown)
	if len(outline) != 2 || outline[1].Text != "Two" || outline[1].Level != 2 {
		t.Fatalf("got %+v", outline)
	}
	if part := extract.Window(markdown, outline[1].Offset, 100); part.Text != "## [Two](/two)\n\nText." || part.Next != 0 {
		t.Errorf("got %+v", part)
	}
	if part := extract.Window(markdown, 3, 3); part.Text != "Één" {
		t.Errorf("an offset inside a character gives %q", part.Text)
	}
	if part := extract.Window(markdown, 1<<30, 100); part.Text != "" || part.Next != 0 {
		t.Errorf("past the end: %+v", part)
	}
}
