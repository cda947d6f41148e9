package memory_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
)

// A place returns the options of a new, empty store.
type place func(*testing.T) memory.Options

func embedded(t *testing.T) memory.Options { return memory.Options{Dir: t.TempDir()} }

func TestEmbeddedStore(t *testing.T) { contract(t, embedded) }

// contract is what every store must do.
func contract(t *testing.T, newPlace place) {
	for name, test := range map[string]func(*testing.T, memory.Options){
		"facts": testFacts, "tenants": testTenants, "wrong key": testWrongKey, "sources": testSources, "vectors": testVectors,
		"forgetting": testForgetting, "retention": testRetention, "export": testExport, "writers": testWriters,
	} {
		t.Run(name, func(t *testing.T) { test(t, newPlace(t)) })
	}
}

func open(t testing.TB, options memory.Options) *memory.Memory {
	t.Helper()
	m, err := memory.New(options)
	check(t, err)
	t.Cleanup(func() { check(t, m.Close()) })
	return m
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must panics on an error, which fails the test with a stack.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func codeOf[T any](_ T, err error) string {
	if known, ok := errors.AsType[*memory.Error](err); ok {
		return known.Code
	}
	return fmt.Sprint(err)
}

func keep(t testing.TB, m *memory.Memory, address, text string) {
	t.Helper()
	check(t, m.Keep(t.Context(), memory.Source{URL: address, Text: text}))
}

// found returns the URLs of the passages for a query, the best first.
func found(t testing.TB, m *memory.Memory, query string) (urls []string) {
	t.Helper()
	for _, p := range must(m.Recall(t.Context(), query, 3)).Passages {
		urls = append(urls, p.URL)
	}
	return urls
}

var joinForm = memory.Form{Site: "club.example", Key: "/join", Fields: []memory.Field{{Label: "Card"}, {Label: "Town"}}}

// populate saves some of every kind. All of its words are in plaintexts.
func populate(t *testing.T, m *memory.Memory) memory.Counts {
	t.Helper()
	must(m.Remember(t.Context(), "membership", "M-20417"))
	must(m.Learn(t.Context(), joinForm, []memory.Answer{{Field: 0, Value: "M-20417"}, {Field: 1, Value: "Portobello"}}))
	check(t, m.Record(t.Context(), []memory.Episode{{Site: joinForm.Site, Form: joinForm.Key, Verdict: "FAILED", Message: "Maintenance tonight"}}, nil))
	keep(t, m, "https://tides.example/rance", "The barrage has twenty-four turbines.")
	return memory.Counts{Facts: 2, Mappings: 2, Episodes: 1, Sources: 1}
}

var plaintexts = []string{"membership", "M-20417", "Portobello", "club.example", "/join", "Maintenance", "tides.example", "barrag", "turbin", "finance"}

func testFacts(t *testing.T, options memory.Options) {
	ctx, m := t.Context(), open(t, options)
	equal(t, must(m.Status(ctx)).Counts, memory.Counts{})
	equal(t, must(m.Forget(ctx, "city")), memory.Counts{})
	equal(t, must(m.Remember(ctx, "home_city", "Leith")), nil)
	equal(t, must(m.Remember(ctx, "Home City", "Zürich 東京")).Value, "Leith")
	equal(t, codeOf(m.Remember(ctx, "API key", "abc")), "secret")

	later := open(t, options)
	equal(t, must(later.Fact(ctx, "home-city")).Value, "Zürich 東京")
	equal(t, len(must(later.Facts(ctx))), 1)
	for query, want := range map[string]int{"which town": 1, "zurich": 1, "東京": 1, "Leith": 0, "the": 0} {
		equal(t, len(must(later.Recall(ctx, query, 3)).Facts), want)
	}
}

func testTenants(t *testing.T, options memory.Options) {
	ctx, other := t.Context(), options
	other.Tenant = "finance"
	a, b := open(t, options), open(t, other)
	counts := populate(t, a)
	must(b.Remember(ctx, "membership", "B-1"))
	equal(t, must(b.Status(ctx)).Counts, memory.Counts{Facts: 1})
	equal(t, must(b.Recall(ctx, "barrage maintenance Portobello", 3)), memory.Recollection{})
	equal(t, must(b.Source(ctx, "https://tides.example/rance")), nil)
	equal(t, must(b.Choose(ctx, joinForm)), make([]memory.Choice, 2))
	equal(t, must(b.Forget(ctx, joinForm.Site)), memory.Counts{})
	equal(t, must(b.Wipe(ctx)), memory.Counts{Facts: 1})
	equal(t, must(a.Status(ctx)).Counts, counts)
	equal(t, must(a.Fact(ctx, "membership")).Value, "M-20417")
}

func testWrongKey(t *testing.T, options memory.Options) {
	ctx, m := t.Context(), open(t, options)
	counts := populate(t, m)
	var wrong *memory.Memory
	for _, keys := range []*seal.Keeper{{Dir: t.TempDir()}, {Value: seal.NewKey().Export()}} {
		options.Keys = keys
		wrong = open(t, options)
		equal(t, []string{
			codeOf(wrong.Facts(ctx)), codeOf(wrong.Remember(ctx, "a", "b")), codeOf(wrong.Recall(ctx, "a", 1)), codeOf(wrong.Prune(ctx)), codeOf(wrong.Forget(ctx, "a")),
		}, strings.Fields(strings.Repeat("wrong_key ", 5)))
	}
	equal(t, must(m.Status(ctx)).Counts, counts)
	equal(t, must(wrong.Wipe(ctx)), counts)
	must(wrong.Remember(ctx, "a", "b"))
}

func testSources(t *testing.T, options memory.Options) {
	m := open(t, options)
	keep(t, m, "https://a.example/", "Stations need turbines, and more turbines.")
	keep(t, m, "https://b.example/", "This station has a turbine and a lock and a road and a museum.")
	keep(t, m, "https://c.example/", "The station on the estuary.")
	keep(t, m, "https://de.example/", "Die Kraftwerke an der Küste sind nicht mehr in Betrieb, und das ist auch gut so.")
	equal(t, found(t, m, "turbine"), []string{"https://a.example/", "https://b.example/"})
	equal(t, found(t, m, "estuaries with turbines")[0], "https://c.example/") // the rarer word counts for more
	equal(t, found(t, m, "Kraftwerken"), []string{"https://de.example/"})

	var long strings.Builder
	for i := range 300 {
		fmt.Fprintf(&long, "Paragraph p%d. %s\n\n", i, strings.Repeat("Water flows past. ", 50))
	}
	keep(t, m, "https://a.example/#top", long.String())
	equal(t, found(t, m, "turbine"), []string{"https://b.example/"})
	equal(t, found(t, m, "p299"), []string{"https://a.example/#top"})
	equal(t, must(m.Source(t.Context(), "https://A.example")).Text, long.String())
	equal(t, must(m.Prune(t.Context())), memory.Counts{})
	keep(t, m, "https://a.example/", "Gone.")
	equal(t, found(t, m, "p299"), nil)
	equal(t, len(must(m.Sources(t.Context()))), 4)
}

// topics serves a model that knows three topics, each under two words.
func topics(t *testing.T, name string) memory.Model {
	return memory.Model{Name: name, URL: testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		var data []any
		for i, text := range request.Input {
			vector := make([]float32, 384)
			vector[383] = 0.01
			for j, word := range []string{"car", "vehicle", "sea", "ocean", "dog", "puppy"} {
				vector[j/2+len(name)] += float32(strings.Count(strings.ToLower(text), word))
			}
			data = append(data, map[string]any{"index": i, "embedding": vector})
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	})).URL}
}

func testVectors(t *testing.T, options memory.Options) {
	ctx, lexical := t.Context(), open(t, options)
	keep(t, lexical, "https://car.example/", "A red car.")
	must(lexical.Remember(ctx, "car", "SK19 XYZ"))
	equal(t, found(t, lexical, "vehicle"), nil)

	options.Model = topics(t, "one")
	m := open(t, options)
	equal(t, must(m.Reindex(ctx, nil)), 2)
	for address, text := range map[string]string{"sea": "The red sea, and a long shore, and one dog.", "dog": "A red dog.", "blue": "The blue sea."} {
		check(t, m.Keep(ctx, memory.Source{URL: "https://" + address + ".example/", Text: text}))
	}
	testkit.Eventually(t, "the vectors", func() bool { return len(found(t, m, "ocean"))+len(found(t, m, "puppy")) == 4 })
	equal(t, found(t, m, "vehicle"), []string{"https://car.example/"})
	equal(t, found(t, m, "ocean"), []string{"https://blue.example/", "https://sea.example/"})
	equal(t, found(t, m, "ocean shore"), []string{"https://sea.example/", "https://blue.example/"}) // both rankings count
	equal(t, must(m.Choose(ctx, memory.Form{Site: "a.example", Fields: []memory.Field{{Label: "Vehicle"}}}))[0].Doubt, "only the meaning is near")

	options.Model = topics(t, "another")
	changed := open(t, options)
	equal(t, codeOf(changed.Recall(ctx, "vehicle", 1)), "model_changed")
	equal(t, codeOf(changed.Remember(ctx, "a", "b")), "model_changed")
	equal(t, must(changed.Fact(ctx, "car")).Value, "SK19 XYZ")
	equal(t, found(t, m, "vehicle"), []string{"https://car.example/"})
	equal(t, must(changed.Reindex(ctx, nil)), 5)
	equal(t, found(t, changed, "vehicle"), []string{"https://car.example/"})

	options.Model.URL = testkit.Serve(t, http.NotFoundHandler()).URL
	down := must(open(t, options).Recall(ctx, "blue", 3))
	if down.Hybrid || !strings.Contains(down.Degraded, "HTTP 404") || len(down.Passages) != 1 {
		t.Errorf("without its endpoint: %+v", down)
	}
}

func testForgetting(t *testing.T, options memory.Options) {
	ctx, m := t.Context(), open(t, options)
	populate(t, m)
	equal(t, must(m.Choose(ctx, joinForm))[0], memory.Choice{Fact: "membership", Value: "M-20417", Basis: "playbook"})
	equal(t, must(m.Forget(ctx, "Membership")), memory.Counts{Facts: 1, Mappings: 1})
	equal(t, must(m.Forget(ctx, "club.example")), memory.Counts{Facts: 1, Mappings: 1, Episodes: 1})
	equal(t, must(m.Forget(ctx, "https://tides.example/rance/")), memory.Counts{Sources: 1})
	equal(t, must(m.Recall(ctx, "barrage maintenance Portobello membership", 3)), memory.Recollection{})
}

func testRetention(t *testing.T, options memory.Options) {
	options.Retention = 24 * time.Hour
	populate(t, open(t, options))
	options.Now = func() time.Time { return time.Now().Add(25 * time.Hour) }
	ctx, m := t.Context(), open(t, options)
	equal(t, must(m.Recall(ctx, "barrage maintenance Portobello", 3)), memory.Recollection{})
	equal(t, must(m.Playbooks(ctx)), nil)
	equal(t, must(m.Prune(ctx)), memory.Counts{Facts: 1, Mappings: 2, Episodes: 1, Sources: 1})
	equal(t, must(m.Status(ctx)).Counts, memory.Counts{Facts: 1})
}

// testExport moves everything to the embedded store and back, under another tenant.
func testExport(t *testing.T, options memory.Options) {
	options.Keys = &seal.Keeper{Dir: options.Dir}
	ctx, m := t.Context(), open(t, options)
	counts := populate(t, m)
	options.Tenant = "finance"
	for _, next := range []*memory.Memory{open(t, memory.Options{Dir: t.TempDir(), Keys: options.Keys}), open(t, options)} {
		var file bytes.Buffer
		equal(t, must(m.Export(ctx, &file, false)), counts)
		unreadable(t, "the export", file.Bytes())
		equal(t, codeOf(next.Import(ctx, bytes.NewReader(file.Bytes()[:file.Len()-20]), nil)), "bad_export")
		equal(t, must(next.Status(ctx)).Counts, memory.Counts{})
		equal(t, codeOf(open(t, embedded(t)).Import(ctx, bytes.NewReader(file.Bytes()), nil)), "wrong_key")
		equal(t, must(next.Import(ctx, bytes.NewReader(file.Bytes()), nil)), counts)
		equal(t, must(next.Playbooks(ctx)), must(m.Playbooks(ctx)))
		equal(t, must(next.Recall(ctx, "barrage maintenance membership", 3)), must(m.Recall(ctx, "barrage maintenance membership", 3)))
		m = next
	}
}

func unreadable(t *testing.T, what string, data []byte) {
	t.Helper()
	for _, text := range plaintexts {
		if bytes.Contains(data, []byte(text)) {
			t.Errorf("%s holds %q", what, text)
		}
	}
}

func testWriters(t *testing.T, options memory.Options) {
	var group sync.WaitGroup
	for writer := range 4 {
		m := open(t, options)
		group.Go(func() {
			for i := range 5 {
				if _, err := m.Remember(t.Context(), fmt.Sprintf("writer %d fact %d", writer, i), "value"); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	equal(t, len(must(open(t, options).Facts(t.Context()))), 20)
}
