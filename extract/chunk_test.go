package extract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	md "github.com/readback-mcp/readback/extract/internal/markdown"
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

// reference has the shapes in which manuals define names.
var reference = "## Memory\n\n`work_mem` (`integer`)\n: The default is 4MB.\n\n`max_stack_depth` (`integer`)\n: The default is 2MB.\n\n  " +
	strings.Repeat(strings.Repeat("The stack is deep. ", 30)+"\n\n  ", 3) + "Returns:\n  : nothing\n\nThese are all.\n\n" +
	"- ### join\n\n  Joins.\n- ### split\n\n  | Name | Use |\n  |---|---|\n  | `sep` | Parts. |\n  | [`limit`](/limit) | Most. |\n"

func TestDefinitionsStayWithTheirTerms(t *testing.T) {
	var got []string
	for _, c := range extract.Chunks(reference) {
		first, _, _ := strings.Cut(c.Text, "\n")
		got = append(got, c.Heading+": "+first)
		if strings.Contains(c.Text, "4MB") && strings.Contains(c.Text, "max_stack_depth") || strings.HasSuffix(c.Text, "Returns:") {
			t.Errorf("a term is parted from its definition: %q", c.Text)
		}
	}
	const stack = "Memory > max_stack_depth: `max_stack_depth` (`integer`)"
	want := []string{"Memory > work_mem: ## Memory", stack, stack, stack, "Memory: These are all.", "Memory > join: - ### join", "Memory > split: - ### split"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEntriesOpenWithTheirNames(t *testing.T) {
	var labels []string
	for _, c := range extract.Chunks(reference) {
		for _, e := range md.Entries(md.Chunk(c)) {
			labels = append(labels, e.Label)
			if !strings.HasSuffix(e.Chunk.Text, reference[e.Chunk.Start:e.Chunk.End]) || e.Kind == md.Row && !strings.Contains(e.Chunk.Text, "| Name |") {
				t.Errorf("%+v", e)
			}
		}
	}
	if want := []string{"Memory", "work_mem (integer)", "max_stack_depth (integer)", "Returns:", "join", "split", "sep"}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
	start := strings.Index(reference, "`max_stack")
	if end := extract.EntryEnd(reference, start); !strings.HasPrefix(reference[end:], "These are all.") || extract.EntryEnd(reference, 0) != 0 {
		t.Errorf("the entry ends at %d", end)
	}
}

func TestAPassageKnowsWhatItStandsUnder(t *testing.T) {
	d := extract.PrepareMarkdown(reference)
	for text, want := range map[string]string{
		"nothing":   "[Memory] [max_stack_depth (integer) Returns:] []",
		"These are": "[Memory] [] []",
		"Parts.":    "[Memory split] [] [Name Use]",
	} {
		at := strings.Index(d.Text(), text)
		p := d.Passage(extract.Match{Start: at, End: at + len(text)})
		if got := fmt.Sprint(p.Headings, p.Terms, p.Columns); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestANameInBoldOpensAnEntry(t *testing.T) {
	long := strings.Repeat(strings.Repeat("The mode is kept. ", 40)+"\n\n", 2)
	var got []string
	for _, c := range extract.Chunks("## Settings\n\nSee below.\n\n**SET log_mode =** *mode*\n\n" + long + "**SET sync;**\n\n**Never use f(x) here.**\n\nIt waits.\n\n## Other\n\nNone.") {
		first, _, _ := strings.Cut(c.Text, "\n")
		got = append(got, c.Heading+": "+first)
	}
	const mode = "Settings > SET log_mode = mode: **SET log_mode =** *mode*"
	if want := []string{"Settings: ## Settings", mode, mode, "Settings > SET sync;: **SET sync;**", "Other: ## Other"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPiecesOfJSONCarryTheirPath(t *testing.T) {
	port := `{"name": "Avon", "note": "` + strings.Repeat("tide ", 120) + `"}`
	chunks := extract.Chunks(`{"coast": {"ports": [` + strings.Repeat(port+",\n", 5) + `{"name": "Severn"}]}}`)
	last := chunks[len(chunks)-1]
	if len(chunks) < 3 || !strings.Contains(last.Text, "Severn") || !strings.Contains(last.Heading, "coast.ports") {
		t.Errorf("%d pieces, the last %+v", len(chunks), last)
	}
}

func TestWithoutAddresses(t *testing.T) {
	const code = "`a[i](x/y)` \\[no](link)\n```\n[kept](/x)\n```"
	if got := extract.WithoutAddresses("See [`a[0]`](https://x.test/a_(b) \"T\") ![map](/m.png). " + code); got != "See `a[0]` map. "+code {
		t.Errorf("got %q", got)
	}
}

func FuzzEntries(f *testing.F) {
	f.Add(reference)
	f.Add("**a**\n\n`f` (x)\n\n- t\n  : d ![a [b](c)](d)\n\n| `a`<br>`b` |\n|-|\n| c")
	f.Fuzz(func(t *testing.T, markdown string) {
		for _, c := range extract.Chunks(markdown) {
			md.Paragraphs(md.Chunk(c))
			for _, e := range md.Entries(md.Chunk(c)) {
				if e.Chunk.Start < c.Start || e.Chunk.End > c.End {
					t.Fatalf("%+v lies outside %+v", e, c)
				}
			}
		}
		if len(extract.WithoutAddresses(markdown)) > len(markdown) {
			t.Fatal("the text grew")
		}
	})
}
