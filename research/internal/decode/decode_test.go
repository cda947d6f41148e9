package decode

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

func encoded(t *testing.T, name, text string) string {
	t.Helper()
	enc, _ := charset.Lookup(name)
	data, err := enc.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestOrderOfEvidence(t *testing.T) {
	const word = "Прилив"
	koi, win := encoded(t, "koi8-r", word), encoded(t, "windows-1251", word)
	for name, c := range map[string]struct{ data, contentType string }{
		"mark over header":            {"\xff\xfe" + encoded(t, "utf-16le", word), "text/html; charset=koi8-r"},
		"header over meta":            {"<meta charset=windows-1251>" + koi, `text/html; charset="KOI8-R"`},
		"meta":                        {"<meta charset=koi8-r>" + koi, "text/html"},
		"late http-equiv":             {strings.Repeat("<link>", 500) + `<meta content="text/html; charset=koi8-r" http-equiv=Content-Type>` + koi, ""},
		"meta in a comment":           {"<!-- <meta charset=koi8-r> --><meta charset=cp1251>" + win, ""},
		"XML declaration":             {`<?xml version="1.0" encoding="KOI8-R"?>` + koi, ""},
		"unknown label":               {"<meta charset=koi8-r>" + koi, "text/html; charset=none"},
		"header wrongly says UTF-8":   {"<meta charset=windows-1251>" + win, "text/html; charset=utf-8"},
		"header wrongly says Latin-1": {word, "text/html; charset=iso-8859-1"},
		"saved as UTF-8":              {"<meta charset=windows-1251>" + word, ""},
		"UTF-8 with one bad byte":     {strings.Repeat(" ", 5000) + word + "\xe9", ""},
		"UTF-16 without a mark":       {encoded(t, "utf-16be", "<p>"+word), ""},
	} {
		if got := Text([]byte(c.data), c.contentType, true); !strings.Contains(got, word) {
			t.Errorf("%s: %.80q", name, got)
		}
	}
}

func TestDetection(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"windows-1251", "Привет, мир"},
		{"windows-1251", "Станция вырабатывает электричество во время прилива и отлива."},
		{"windows-1251", "Станція виробляє електрику під час припливу і відпливу."},
		{"koi8-r", "Станция вырабатывает электричество во время прилива и отлива."},
		{"euc-kr", "안녕하세요 세계"},
		{"euc-kr", "이 발전소는 밀물과 썰물 때 모두 전기를 생산합니다."},
		{"shift_jis", "この発電所は満潮と干潮の両方で電気を作ります。"},
		{"euc-jp", "この発電所は満潮と干潮の両方で電気を作ります。"},
		{"gbk", "这个电站在涨潮和退潮的时候都可以发电，是我们国家最大的。"},
		{"big5", "這個電站在漲潮和退潮的時候都可以發電，是我們國家最大的。"},
		{"windows-1252", "It’s a “tidal” café — £5"},
		{"windows-1252", "Größe"},
		{"windows-1252", "La centrale produit de l’électricité à marée haute, près de la forêt."},
		{"windows-1252", "A estação não produz energia quando a maré está parada."},
		{"windows-1252", "Range: 9 m ± 5 cm at 12 °C, ½ tide"},
		{"windows-1250", "Elektrownia wytwarza prąd w czasie przypływu i odpływu, co jest ważne dla mieszkańców."},
		{"windows-1250", "Elektrárna vyrábí proud při přílivu i odlivu, což je pro město velmi důležité."},
		{"windows-1253", "Ο σταθμός παράγει ηλεκτρική ενέργεια και στην παλίρροια και στην άμπωτη."},
		{"windows-1254", "Santral, gelgit sırasında elektrik üretir ve bu şehir için çok önemli bir değer taşır."},
		{"windows-1255", "התחנה מייצרת חשמל גם בזמן הגאות וגם בזמן השפל של הים."},
		{"windows-1256", "تنتج المحطة الكهرباء في أثناء المد والجزر على مدار السنة."},
	} {
		page := "<html><script>" + strings.Repeat("var the = 'and of the';\n", 900) + "</script><p>" + encoded(t, c.name, c.text) + "</p>"
		if got := Text([]byte(page), "text/html", true); !strings.Contains(got, c.text) {
			t.Errorf("%s: %q", c.name, got[strings.Index(got, "<p>"):])
		}
	}
}

func TestStatedLanguageGuidesDetection(t *testing.T) {
	const thai = "โรงไฟฟ้าแห่งนี้ผลิตไฟฟ้าได้ทั้งตอนน้ำขึ้นและตอนน้ำลง"
	if got := Text([]byte(`<html lang="th-TH">`+encoded(t, "windows-874", thai)), "", true); !strings.Contains(got, thai) {
		t.Error(got)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("<meta charset=sjis>\x82\xa0\x82"), "text/html;charset=")
	f.Add([]byte("\xff\xfe\x00\xd8"), "")
	f.Fuzz(func(t *testing.T, data []byte, contentType string) {
		if got := Text(data, contentType, true); !utf8.ValidString(got) {
			t.Fatalf("invalid UTF-8: %q", got)
		}
	})
}
