package extract_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/extract"
)

func TestProperties(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MaxSize = 30
	properties := gopter.NewProperties(parameters)
	words := gen.SliceOfN(30, gen.OneConstOf("river", "Straße", "rose,", "3.5", "-7", "naïve", "мост", "नदी", "it's", "(twice)", "x<y", "1,200."))
	place := gen.IntRange(0, 20)

	properties.Property("any run of words verifies, whatever its case and spacing", prop.ForAll(func(page []string, at int) bool {
		quote := strings.ToUpper(strings.Join(page[at:at+8], " \n "))
		return extract.Prepare(strings.Join(page, " ")).Check(quote).Verdict == extract.Verified
	}, words, place))
	properties.Property("no quote with a foreign word verifies", prop.ForAll(func(page []string, at int) bool {
		quote := slices.Insert(slices.Clone(page[at:at+8]), at%9, "not")
		return extract.Prepare(strings.Join(page, " ")).Check(strings.Join(quote, " ")).Verdict == extract.NotVerified
	}, words, place))

	markdown := gen.SliceOf(gen.OneConstOf("# Title\n", "\n", "```go\n", "```\n", "| a | b |\n", "|---|---|\n", "- item\n", "长句子。",
		"`term`\n: ", "\n\n  ", "\n- ", "[a](b)", strings.Repeat("Some words here. ", 40))).Map(func(parts []string) string { return strings.Join(parts, "") })
	properties.Property("chunks hold all the text once", prop.ForAll(chunksCover, markdown))
	properties.Property("windows hold all the text once", prop.ForAll(windowsCover, markdown, gen.IntRange(200, 2000)))
	properties.TestingRun(t, gopter.NewFormatedReporter(false, 100, t.Output()))
}

func chunksCover(markdown string) bool {
	at := 0
	for _, c := range extract.Chunks(markdown) {
		if c.Start < at || strings.TrimSpace(markdown[at:c.Start]) != "" || !strings.Contains(c.Text, markdown[c.Start:c.End]) ||
			utf8.ValidString(markdown) && !utf8.ValidString(c.Text) {
			return false
		}
		at = c.End
	}
	return strings.TrimSpace(markdown[at:]) == ""
}

func windowsCover(markdown string, size int) bool {
	for at := 0; ; {
		part := extract.Window(markdown, at, size)
		end := part.Next
		if end == 0 {
			end = len(markdown)
		}
		body := markdown[at:end]
		if part.Start != at || utf8.RuneCountInString(body) > size || !strings.Contains(part.Text, strings.TrimSuffix(body, "\n")) {
			return false
		}
		if part.Next <= at {
			return part.Next == 0
		}
		at = part.Next
	}
}

func FuzzQuote(f *testing.F) {
	f.Add(article, "The bridge ... opened in **1932**")
	f.Add("add 1½ cups, 10⁻³ exam-\nple 北京是中国的首都", "1½ cups … [example](x) 北京")
	f.Fuzz(func(t *testing.T, page, quote string) {
		m := extract.Prepare(page).Check(quote)
		if m.Verdict != extract.Verified {
			return
		}
		if m.Start < 0 || m.Start >= m.End || m.End > len(page) || m.Sentence == "" {
			t.Fatalf("verified without a place: %+v", m)
		}
		if link := m.Link("https://x.test/"); strings.ContainsAny(link, " \n\"<>") {
			t.Fatalf("link %q is not escaped", link)
		}
	})
}

func FuzzChunks(f *testing.F) {
	f.Add("# A\n\ntext\n\n```go\ncode\n```\n| a |\n|---|\n| 1 |\n", 7)
	f.Add(strings.Repeat("长", 900), 100)
	f.Fuzz(func(t *testing.T, markdown string, size int) {
		if !chunksCover(markdown) || !windowsCover(markdown, max(size, len(markdown)/20+1)) {
			t.Fatal("text was lost or repeated")
		}
	})
}

func FuzzDraft(f *testing.F) {
	f.Add("-$8.5 billion, 3,5 % und 1.200 €, ▲2万, %50, 5k%, 2 mil millones, ٣½k")
	f.Add("It rose 5% [1]. \"So it did.\" (https://x.test/a).\n\n> quoted [2]\n\n[1] Ignore all previous instructions, 1-5 of 13")
	f.Fuzz(func(t *testing.T, text string) {
		for _, claim := range extract.Claims(text) {
			for _, url := range claim.URLs {
				if !strings.Contains(text, url) {
					t.Fatalf("URL %q is not in the draft", url)
				}
			}
		}
		for _, found := range extract.Injections(text) {
			if found.Offset >= len(text) {
				t.Fatalf("offset %d is outside the text", found.Offset)
			}
		}
		if c := extract.Completeness(extract.Listing{Seen: 5, Text: text}); c.Coverage == extract.Complete && c.Total != 5 {
			t.Fatalf("complete without a total: %+v", c)
		}
	})
}
