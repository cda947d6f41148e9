package memory_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/readback-mcp/readback/memory"
)

func Example() {
	dir, _ := os.MkdirTemp("", "memory")
	defer os.RemoveAll(dir)
	m, _ := memory.New(memory.Options{Dir: dir})
	defer m.Close()

	ctx := context.Background()
	if _, err := m.Remember(ctx, "postcode", "EH6 6QW"); err != nil {
		fmt.Println(err)
	}
	form := memory.Form{Site: "shop.example", Title: "Checkout", Fields: []memory.Field{{Label: "ZIP code"}, {Label: "Referee's ZIP code"}}}
	choices, _ := m.Choose(ctx, form)
	for i, choice := range choices {
		fmt.Printf("%s: %q %v\n", form.Fields[i].Label, choice.Value, choice.Sure())
	}
	// Output:
	// ZIP code: "EH6 6QW" true
	// Referee's ZIP code: "" false
}

func TestFilesAreSealedAndPrivate(t *testing.T) {
	options := memory.Options{Dir: filepath.Join(t.TempDir(), "odd ?#% name"), Tenant: "finance"}
	m := open(t, options)
	must(m.Recall(t.Context(), "anything", 1))
	must(m.Wipe(t.Context()))
	must(m.Learn(t.Context(), joinForm, []memory.Answer{{Field: 0, Value: "nothing to learn"}}))
	if _, err := os.Stat(options.Dir); err == nil {
		t.Fatal("there is a folder before anything was saved")
	}
	populate(t, m)
	files := must(os.ReadDir(options.Dir))
	equal(t, len(files), 4)
	for _, file := range files {
		unreadable(t, file.Name(), must(os.ReadFile(filepath.Join(options.Dir, file.Name()))))
		if mode := must(file.Info()).Mode(); mode.Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", file.Name(), mode)
		}
	}
}

func TestDamagedFileIsLeftAlone(t *testing.T) {
	options, junk := embedded(t), bytes.Repeat([]byte("junk"), 2000)
	path := filepath.Join(options.Dir, "memory.db")
	check(t, os.WriteFile(path, junk, 0o600))
	equal(t, codeOf(open(t, options).Remember(t.Context(), "a", "b")), "memory_damaged")
	equal(t, must(os.ReadFile(path)), junk)
}

func TestLatestLessonWins(t *testing.T) {
	ctx, m := t.Context(), open(t, embedded(t))
	must(m.Remember(ctx, "old", "1111"))
	must(m.Remember(ctx, "new", "2222"))
	teach := func(answer memory.Answer) memory.Lesson { return must(m.Learn(ctx, joinForm, []memory.Answer{answer})) }
	equal(t, teach(memory.Answer{Value: "1111", Fact: "old", Chosen: true}), memory.Lesson{})
	equal(t, teach(memory.Answer{Value: "1111"}), memory.Lesson{Learned: 1})
	teach(memory.Answer{Value: "1111", Fact: "old", Chosen: true})
	equal(t, teach(memory.Answer{Value: "2222"}), memory.Lesson{Learned: 1})
	equal(t, must(m.Choose(ctx, joinForm))[0].Fact, "new")
	equal(t, teach(memory.Answer{Value: "2222"}), memory.Lesson{Dropped: 1})
}

func TestEpisodesAreRedactedAndCounted(t *testing.T) {
	m := open(t, embedded(t))
	for _, name := range []string{"Ada Okafor", "Bo"} {
		message := "Bother: " + strings.ToUpper(name) + " (a.b@example.com, +44 131 496 0000) needs 8 characters"
		check(t, m.Record(t.Context(), []memory.Episode{{Site: "a.example", Message: message}}, []string{name, ""}))
	}
	episodes := must(m.Episodes(t.Context(), "a.example"))
	equal(t, []any{len(episodes), episodes[0].Count, episodes[0].Message}, []any{1, 2, "Bother: … (…, …) needs 8 characters"})
}

func TestImportReadsWhatWindowsSaves(t *testing.T) {
	const export = `{"format":"readback-memory","version":1}` + "\r\n" + `{"fact":{"key":"city","value":"Malmö"}}` + "\r\n" + `{"end":true}`
	for _, text := range []string{"\ufeff" + export, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(export))} {
		m := open(t, embedded(t))
		must(m.Import(t.Context(), strings.NewReader(text), nil))
		equal(t, must(m.Fact(t.Context(), "city")).Value, "Malmö")
	}
}

func FuzzImport(f *testing.F) {
	const head = `{"format":"readback-memory","version":1}` + "\n"
	f.Add(head + `{"fact":{"key":"a","value":"b"}}` + "\n" + `{"end":true}`)
	f.Add(head + `{"source":{"url":"https://a.example","text":"[a](b"}}` + "\n" + `{"end":true}`)
	f.Add(head + `{"fact":{"key":"a","value":"b"}}` + "\n" + `{"fact":{"key":"password","value":"b"}}` + "\n" + `{"end":true}`)
	f.Add(head + "{}")
	f.Fuzz(func(t *testing.T, text string) {
		m := open(t, embedded(t))
		counts, err := m.Import(t.Context(), strings.NewReader(text), nil)
		if held := must(m.Status(t.Context())).Counts; (err != nil || counts == memory.Counts{}) != (held == memory.Counts{}) {
			t.Errorf("imported %v (%v), and holds %v", counts, err, held)
		}
	})
}
