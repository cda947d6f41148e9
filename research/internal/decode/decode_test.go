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
		"mark over header":  {"\xff\xfe" + encoded(t, "utf-16le", word), "text/html; charset=koi8-r"},
		"header over meta":  {"<meta charset=windows-1251>" + koi, `text/html; charset="KOI8-R"`},
		"meta":              {"<meta charset=koi8-r>" + koi, "text/html"},
		"meta in a comment": {"<!-- <meta charset=koi8-r> --><meta charset=cp1251>" + win, ""},
		"XML declaration":   {`<?xml version="1.0" encoding="KOI8-R"?>` + koi, ""},
		"unknown label":     {"<meta charset=koi8-r>" + koi, "text/html; charset=none"},
		"saved as UTF-8":    {"<meta charset=windows-1251>" + word, ""},
	} {
		if got := Text([]byte(c.data), c.contentType); !strings.Contains(got, word) {
			t.Errorf("%s: %.80q", name, got)
		}
	}
}

func TestUnlabelledTextIsSaidToBe(t *testing.T) {
	for data, want := range map[string]bool{"On se retrouve ce soir dans un petit caf\xe9": false, "<meta charset=latin1>caf\xe9": true, strings.Repeat(" ", 5000) + "café": true} {
		if ok := !Unlabelled([]byte(data), "text/html"); ok != want || !strings.HasSuffix(Text([]byte(data), "text/html"), "café") {
			t.Errorf("%.30q: %v", data, ok)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("<meta charset=sjis>\x82\xa0\x82"), "text/html;charset=")
	f.Add([]byte("\xff\xfe\x00\xd8"), "")
	f.Fuzz(func(t *testing.T, data []byte, contentType string) {
		if got := Text(data, contentType); !utf8.ValidString(got) {
			t.Fatalf("invalid UTF-8: %q", got)
		}
	})
}
