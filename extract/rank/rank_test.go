package rank_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

func Example() {
	page := "# Trains\n\nTrains leave every hour.\n\n# Ferries\n\nThe last ferry sails at nine."
	for _, p := range rank.NewIndex(extract.Chunks(page)).Search("when do ferries stop sailing?", 3) {
		fmt.Println(p.Heading)
	}
	// Output: Ferries
}

func TestLanguages(t *testing.T) {
	// The query shares no word with its text in exactly the same form.
	for language, c := range map[string][3]string{
		"en": {"The cats were running in the garden.", "It is a house with a roof.", "cat runs"},
		"de": {"Die Häuser sind in der Stadt und nicht auf dem Land.", "Das ist ein Baum.", "Haus"},
		"fr": {"Les chevaux sont dans le pré avec nous.", "Il y a une maison.", "cheval"},
		"es": {"Las canciones de los niños son para todos.", "Hay una casa en el pueblo.", "cancion"},
		"pl": {"To jest książka, która się nie kończy.", "On był tylko w domu.", "książki"},
		"tr": {"Bu kitaplar çok güzel ve bir o kadar eski.", "Ama ev daha büyük.", "kitap"},
		"cs": {"To je kniha, která byla také velmi dlouhá.", "Jsou ještě před domem.", "knihy"},
		"ru": {"Эти книги были на столе.", "Он живёт в доме.", "книга"},
		"ar": {"ذهب إلى المكتبة في الصباح", "هذا هو البيت", "مكتبات"},
		"hi": {"ये किताबें मेज़ पर हैं", "वह घर में है", "किताब"},
		"zh": {"北京是中国的首都。", "今天天气很好。", "首都在哪里"},
		"ja": {"東京は日本の首都です。", "きょうはいいてんきです。", "首都"},
		"ko": {"서울은 한국의 수도입니다.", "오늘 날씨가 좋다.", "수도는"},
		"th": {"กรุงเทพเป็นเมืองหลวงของไทย", "วันนี้อากาศดี", "เมืองหลวง"},
		"km": {"ភ្នំពេញជារាជធានីនៃកម្ពុជា", "ថ្ងៃនេះក្តៅ", "រាជធានី"},
	} {
		if got := rank.Detect(c[0] + " " + c[1]); got != language {
			t.Errorf("%s is taken for %q", language, got)
		}
		if s := rank.Scores(c[2], c[:2]); s[0] <= 0 || s[1] != 0 {
			t.Errorf("%s: scores %v", language, s)
		}
	}
}

func TestEveryLanguageYieldsTerms(t *testing.T) {
	for language := range strings.FieldsSeq("ar bg ca ckb cs da de el en es eu fa fi fr ga gl hi hr hu hy id it nl no pl pt ro ru sv tr zh unknown") {
		if terms := rank.Terms("kubernetes библиотека مكتبة βιβλιοθήκη գրադարան", language); len(terms) != 5 {
			t.Errorf("%s: %q", language, terms)
		}
	}
}

func TestTechnicalQueries(t *testing.T) {
	texts := []string{"Set maxRetries in version 1.26.", "See [the docs](https://x.test/timeout) for version 1.2.", "What is this about?"}
	for query, want := range map[string]int{"max retries": 0, "1.26": 0, "1.2": 1, "this": 2} {
		if s := rank.Scores(query, texts); s[want] == 0 || s[want] != slices.Max(s) {
			t.Errorf("%q: %v", query, s)
		}
	}
	if s := rank.Scores("timeout", texts); slices.Max(s) > 0 {
		t.Errorf("a link's address was ranked: %v", s)
	}
}

func TestRepeatsGiveWay(t *testing.T) {
	repeated := extract.Chunk{Text: "The ferry timetable: the ferry sails at nine."}
	other := extract.Chunk{Text: "In winter the timetable of the ferry is shorter and tickets cost less."}
	got := rank.NewIndex([]extract.Chunk{repeated, repeated, other}).Search("ferry timetable", 2)
	if len(got) != 2 || got[0].Chunk != repeated || got[1].Chunk != other {
		t.Errorf("got %+v", got)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("# A\n\nsnake_case 1.2 北京 กรุงเทพ [x](y", "case 北京", 3)
	f.Fuzz(func(t *testing.T, page, query string, k int) {
		found := rank.NewIndex(extract.Chunks(page)).Search(query, k)
		if len(found) > max(k, 0) || slices.ContainsFunc(found, func(p rank.Passage) bool { return !(p.Score > 0) }) {
			t.Fatalf("got %+v", found)
		}
	})
}

func TestTurkishCapitalsFindTheirWord(t *testing.T) {
	if s := rank.Scores("IŞIK", []string{"Ömer Işık", "Ada Wong"}); s[0] <= 0 || s[1] != 0 {
		t.Errorf("scores %v", s)
	}
}
