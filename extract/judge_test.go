package extract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/extract"
)

const (
	own        extract.Fault = "own words"
	paraphrase extract.Fault = "paraphrase"
)

// passage returns the passage of a Markdown page at the quote between ⟦ and ⟧, or at the whole page.
func passage(t *testing.T, page string) extract.Passage {
	t.Helper()
	quote := page
	if before, _, marked := strings.Cut(page, "⟧"); marked {
		_, quote, _ = strings.Cut(before, "⟦")
	}
	d := extract.PrepareMarkdown(strings.NewReplacer("⟦", "", "⟧", "").Replace(page))
	m := d.Check(quote)
	if m.Verdict != extract.Verified {
		t.Fatalf("%q: %s", quote, m.Verdict)
	}
	p := d.Passage(m)
	p.Title, p.Page = "Tidebase 15.2 Manual", d
	return p
}

func outcome(j extract.Judgement) extract.Fault {
	switch {
	case len(j.Flaws) > 0:
		return j.Flaws[0].Fault
	case j.Own:
		return own
	}
	return paraphrase
}

// judge checks each sentence against the passage of a page.
func judge(t *testing.T, page string, want map[string]extract.Fault) {
	t.Helper()
	p := passage(t, page)
	for sentence, fault := range want {
		claims := extract.Claims(sentence + " [1].")
		if j := claims[0].Judge(p); len(claims) != 1 || outcome(j) != fault {
			t.Errorf("%q on %q: %+v, want %s", sentence, p.Text, j, fault)
		}
	}
}

type faults = map[string]extract.Fault

func TestOwnWordsAreAWholeStatement(t *testing.T) {
	judge(t, "Note that ⟦the bridge opened in 1932⟧, and it still stands. It is grey.", faults{
		"The bridge opened in **1932**":                             own,
		`The manual says: "the bridge opened in 1932"`:              own,
		"According to the Tidebase docs, the bridge opened in 1932": own,
		"The bridge opened":                                         paraphrase,
		"Nobody thinks the bridge opened in 1932":                   paraphrase,
		"The bridge opened in 1932 ... it still stands":             paraphrase,
		"The moon is made of cheese":                                extract.Unrelated,
	})
	for _, page := range []string{
		"It is a myth that ⟦the lock is released⟧.",
		"If the client quits, ⟦the lock is released⟧.",
		"⟦The lock is released⟧ in single-user mode.",
		"⟦The lock is released⟧, he joked.",
		"⟦The lock is released⟧, and only if you ask.",
		"⟦The lock is released⟧ (except on Windows).",
		"⟦The lock is released⟧?",
		"He wrote: “All is well. ⟦The lock is released⟧.”",
		"## Myths\n\n⟦The lock is released⟧.",
		"These claims are false:\n\n- The key is kept.\n- ⟦The lock is released⟧.",
		"The people who wrote the first drafts were wrong to say that\n⟦The lock is released⟧.",
	} {
		if j := extract.Claims("The lock is released [1].")[0].Judge(passage(t, page)); j.Own {
			t.Errorf("own words of %q", page)
		}
	}
	judge(t, "Pass -a to stage every file.", faults{"Pass -A to stage every file": extract.OtherName})
	judge(t, "北京是中国的首都。", faults{"北京是中国的首都": own, "北京不是中国的首都": extract.OtherPolarity})
}

const types = "## Types\n\nSales in millions\n\n| Name | Size | Sales ($) | Weight (kg) |\n|---|---|---|---|\n" +
	"| smallint | 2 bytes | 17 | 3 |\n| ⟦integer | 4 bytes⟧ | 93 | 5 |\n| bigint | 8 bytes | 120 | 7 |"

func TestNumbersAreThePassages(t *testing.T) {
	judge(t, "## 20.4. Memory\n\n`work_mem`\n: It has 7 parts. ⟦The default value is four megabytes⟧ (4MB). The limit is 64MB.", faults{
		"The default value is four megabytes":        own,
		"`work_mem` defaults to 4 MB in Tidebase 15": paraphrase,
		"The default is 4096 kB":                     paraphrase,
		"The default is 4 GB":                        extract.OtherNumber,
		"The default is eight megabytes":             extract.OtherNumber,
		"The default is 64MB":                        extract.OtherNumber,
		"The default is 15":                          extract.OtherNumber,
		"The default is 20.4":                        extract.OtherNumber,
		"In Tidebase 16 the default is 4MB":          extract.OtherNumber,
		"Der Standardwert ist 4 MB":                  paraphrase,
		"Der Standardwert ist 5 MB":                  extract.OtherNumber,
	})
	judge(t, types, faults{
		"An integer takes 32 bits":       paraphrase,
		"Its sales were $93 million":     paraphrase,
		"An integer weighs 5,000 grams":  paraphrase,
		"An integer takes 8 bytes":       extract.OtherNumber,
		"Its sales were $93 billion":     extract.OtherNumber,
		"Its sales were €93 million":     extract.OtherNumber,
		"An integer weighs 5 grams":      extract.OtherNumber,
		"The weight of an integer is 93": extract.MisusedNumber,
		"A bigint has a size of 4 bytes": extract.OtherName,
	})
	judge(t, "The ticket costs $8, the ratio is 3.099 and a page has 8192 bytes.", faults{
		"The ticket costs $8 billion": extract.OtherNumber,
		"The ticket costs €8":         extract.OtherNumber,
		"The ratio is about 3.1":      paraphrase,
		"The ratio is 3.1":            extract.OtherNumber,
		"The ratio is about 3.5":      extract.OtherNumber,
		"The ratio is -3.099":         extract.OtherNumber,
		"A page has 8 kB":             paraphrase,
		"A page has over 8,000 bytes": paraphrase,
		"A page has over 9,000 bytes": extract.OtherNumber,
	})
	judge(t, "name,score,rank\n⟦Ada Byron,93,120⟧", faults{"Ada Byron scored 93": paraphrase})
	judge(t, "The price is ~~$50~~ $40 for 6 to 7 million users.", faults{"The price is $50": extract.OtherNumber, "It has 6 million users at least": paraphrase})
	judge(t, "Sie lag bei 3,5 %, und es kamen 1.200 Gäste.", faults{"It was 3.5% with 1,200 guests": paraphrase, "It was 35%": extract.OtherNumber})
	judge(t, "该市的人口为3.5亿。", faults{"It has 350 million people": paraphrase, "It has 3.5 billion people": extract.OtherNumber})
	judge(t, "The default fill is 90, but any value up to 100 works.", faults{"The default fill is 100": extract.MisusedNumber})
	judge(t, "A bare value is taken as seconds.", faults{"A bare value is in minutes": extract.OtherNumber, "A bare value is in seconds": paraphrase})
}

func TestNamesAreThePassages(t *testing.T) {
	judge(t, "# queue\n\n`Queue.get(block=True, timeout=None)`\n: The helper `peek_all` looks ahead. ⟦It raises Empty on Linux⟧ if TCP fails.\n\n"+
		"`Queue.put(item)`\n: Adds an item on Windows.", faults{
		"`queue.Queue.get(block=True)` raises `Empty`": paraphrase,
		"`peek_all` raises Empty if TCP fails":         paraphrase,
		"With `busy_wait=True` it raises Empty":        extract.OtherName,
		"With busy_wait it raises Empty":               extract.OtherName,
		"`Queue.put()` raises Empty":                   extract.OtherName,
		"`Stack.get()` raises Empty":                   extract.OtherName,
		"It raises Empty on Windows":                   extract.OtherName,
		"It raises Empty if UDP fails":                 extract.OtherName,
	})
	judge(t, "It was planned by Thatcher. ⟦Thatcher opened the bridge⟧ in Italy.", faults{
		"The Italian bridge was opened by Margaret Thatcher": paraphrase,
		"Wilson opened the bridge in Italy":                  extract.OtherName,
	})
}

func TestNegationAndDirection(t *testing.T) {
	judge(t, "The log does not work over a network, because all processes must share memory.", faults{
		`It will "work over a network"`:         extract.OtherPolarity,
		"The log won't work over a network":     paraphrase,
		"The log fails to work over a network":  paraphrase,
		"All processes have to share memory":    paraphrase,
		"The processes do not share any memory": extract.OtherPolarity,
	})
	judge(t, "Reads are faster than writes in this mode.", faults{
		"Reads are slower than writes":     extract.OtherDirection,
		"Writes are faster than reads":     extract.OtherDirection,
		"Writes are slower than reads":     paraphrase,
		"Reads are not slower than writes": paraphrase,
	})
	judge(t, "Tracing is enabled by default, for at most 5 signed files.", faults{
		"Tracing is off by default":             extract.OtherDirection,
		"Tracing is on by default":              paraphrase,
		"It traces at least 5 files":            extract.OtherDirection,
		"It traces up to 5 files":               paraphrase,
		"Tracing is for up to 5 unsigned files": extract.OtherDirection,
	})
	judge(t, "It converts bytes to text and back.", faults{"It converts text to bytes": extract.OtherDirection})
	judge(t, "Das Mittel ist für Kinder nicht geeignet.", faults{
		"Das Mittel ist für Kinder geeignet": extract.OtherPolarity,
		"The drug is not fit for children":   paraphrase,
	})
}

func TestPassage(t *testing.T) {
	p := passage(t, types)
	if p.Text != "integer\t4 bytes\t93\t5" || p.Name() != "integer" || p.Lead != "Sales in millions" || p.Columns[2] != "Sales ($)" {
		t.Errorf("got %+v", p)
	}
	p = passage(t, "# A\n\n## B\n\nterm\n: One is first. Two ⟦stands in the middle⟧. Three is last.\n\nNext.")
	if p.Text != "Two stands in the middle." || !slices.Equal(p.Headings, []string{"A", "B"}) || p.Name() != "term" {
		t.Errorf("got %+v", p)
	}
	if !p.Contains("Three is last") || p.Contains("Next") {
		t.Errorf("its paragraph is %q and %q", p.Before, p.After)
	}
	if got, _ := p.Page.Nearest(extract.Claims("What is last is three.")[0]); got.Text != "Three is last." {
		t.Errorf("the nearest is %q", got.Text)
	}
}

func TestJudgementProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	words := gen.SliceOfN(8, gen.OneConstOf("river", "not", "rose", "3.5", "the", "before", "Berlin", "max_depth", "larger", "than", "4MB"))
	judged := func(page, said []string) extract.Judgement {
		sentence := func(words []string) string { return fmt.Sprintf("Today %s ends", strings.Join(words, " ")) }
		return extract.Claims(sentence(said) + " [1].")[0].Judge(passage(t, sentence(page)+"."))
	}
	properties.Property("a sentence is its own words", prop.ForAll(func(page []string) bool {
		return outcome(judged(page, page)) == own
	}, words))
	properties.Property("with a word more or less, it is not", prop.ForAll(func(page []string, at int) bool {
		more := slices.Insert(slices.Clone(page), at, "zorp")
		return !judged(page, more).Own && !judged(more, page).Own
	}, words, gen.IntRange(0, 8)))
	properties.TestingRun(t, gopter.NewFormatedReporter(false, 100, t.Output()))
}

func FuzzJudge(f *testing.F) {
	f.Add(types, "An integer takes about 4 bytes, not `x.y` [1]")
	f.Add("- a:\n  - It isn't 1½ -$5 million.\n\n```\nx = 1\n```", "> It is minus five [1] and -v [2]. 不是 https://a.test/")
	f.Add("It works well", "'t works [1]")
	f.Fuzz(func(t *testing.T, page, draft string) {
		for _, d := range []*extract.Document{extract.PrepareMarkdown(page), extract.Prepare(page)} {
			for _, claim := range extract.Claims(draft) {
				p, _ := d.Nearest(claim)
				if j := claim.Judge(p); j.Own && len(j.Flaws) > 0 {
					t.Fatalf("own words with a flaw: %+v", j)
				}
			}
		}
	})
}

func TestNumbersThatChangedPlaces(t *testing.T) {
	for page, c := range map[string]struct{ wrong, faithful []string }{
		"The default is 100 connections, and at most 262143 are allowed.": {
			[]string{"By default 262143 connections are taken, and the most allowed is 100"},
			[]string{"At most 262143 connections are allowed, and 100 is the default"},
		},
		"The team has 12 engineers and 3 designers.": {
			[]string{"There are 3 engineers and 12 designers in the team", "The team employs 3 engineers"},
			[]string{"The team has 3 designers and 12 engineers", "Its designers number 3, its engineers 12"},
		},
		"Revenue rose from $40 million in 2022 to $55 million in 2023.": {
			[]string{"Revenue was $55 million in 2022 and $40 million in 2023", "Revenue rose from $55 million to $40 million", "In 2022 revenue was $55 million"},
			[]string{"Revenue rose to $55 million from $40 million", "In 2023 revenue was $55 million, after $40 million in 2022", "In 2022 revenue was $40 million", "From 2022 to 2023 revenue rose to $55 million"},
		},
		"The exit status is 0 if a line is selected, 1 if no lines were selected, and 2 if an error occurred.": {
			[]string{"It exits with 2 when a line is selected and with 0 on an error", "An error gives exit status 1"},
			[]string{"It exits with 2 on an error and with 0 when a line is selected", "An error gives exit status 2"},
		},
		"Reads time out after 30 seconds and writes after 60 seconds.": {
			[]string{"The timeout is 60 seconds for reads and 30 seconds for writes", "Writes time out after 30 seconds"},
			[]string{"The timeout is 60 seconds for writes and 30 seconds for reads", "Writes time out after 60 seconds"},
		},
		"A smallint takes 2 bytes, while a bigint takes 8 bytes.": {
			[]string{"A smallint needs 8 bytes and a bigint 2 bytes", "A bigint is stored in 2 bytes"},
			[]string{"A smallint and a bigint take 2 bytes and 8 bytes respectively", "At 8 bytes, a bigint is wider than a smallint"},
		},
		"It was added in version 3.2 and removed in version 3.9.": {
			[]string{"It was removed in 3.2, having been added in 3.9", "Version 3.9 added it"},
			[]string{"Version 3.9 removed what version 3.2 had added", "It was there from 3.2 until it was removed in 3.9"},
		},
		"The width and height are 640 and 480 pixels respectively.": {
			[]string{"The width and height are 480 and 640 pixels respectively"},
			[]string{"The width is 640 pixels and the height 480", "The height is 480 pixels", "The width is 640"},
		},
		"The vote was 52 to 48.": {[]string{"The vote was 48 to 52"}, []string{"The vote ended 52 to 48"}},
		"Der Turm ist 120 Meter hoch und 30 Meter breit.": {
			[]string{"Der Turm ist 30 Meter hoch und 120 Meter breit"}, []string{"Der Turm ist 30 Meter breit und 120 Meter hoch"},
		},
	} {
		p := passage(t, page)
		for _, sentence := range slices.Concat(c.wrong, c.faithful) {
			j := extract.Claims(sentence + " [1].")[0].Judge(p)
			if flawed := len(j.Flaws) > 0; flawed != slices.Contains(c.wrong, sentence) {
				t.Errorf("%q on %q: %+v", sentence, page, j)
			}
		}
	}
}

func TestANameThatHeadsItsSectionIsItsTerm(t *testing.T) {
	judge(t, "## `TIDE_AGE`\n\n⟦The default is 600 seconds.⟧\n\n## `BERTH_AGE`\n\nThe default is 5 seconds.", faults{
		"TIDE_AGE defaults to 600 seconds":  paraphrase,
		"BERTH_AGE defaults to 600 seconds": extract.OtherName,
	})
}

func TestALaterWordDoesNotExcuseAReversal(t *testing.T) {
	judge(t, "If the depth of water is lower than the draught it will stop the ship and report an error.", faults{
		"If the depth of water is higher than the draught it will stop the ship": extract.OtherDirection,
	})
}
