package value

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

func TestCompare(t *testing.T) {
	var plain Format
	phone, german := Format{Phone: true}, Format{Locale: Locale{Decimal: ",", Order: "dmy"}}
	for _, c := range []struct {
		want, got string
		format    Format
		likeness  Likeness
	}{
		{"a\r\nb", "a\nb", plain, Same},
		{" Ada ", "Ada", plain, Equivalent},
		{"sw1a1aa", "SW1A 1AA", plain, Equivalent},
		{"Secret", "secret", Format{Type: "password"}, Different},
		{"René", "Rene", plain, Different},
		{"Mary-Ann", "MaryAnn", plain, Different},
		{"a.b1@x.test", "ab1@x.test", plain, Different},
		{"https://x.test/A", "https://x.test/a", plain, Different},
		{"1234.5", "$1,234.50", plain, Equivalent},
		{"1234.5", "1.234,50 €", german, Equivalent},
		{"1234567", "12,34,567", plain, Equivalent},
		{"1234", "1.234", german, Equivalent},
		{"1234", "1.234", plain, Different},
		{"1234", "1,234", german, Different},
		{"1234", "12.34", plain, Different},
		{"1.234", "1.234,00", german, Equivalent},
		{"1.234", "1.234,00 €", plain, Equivalent},
		{"1,234", "1,234 €", german, Equivalent},
		{"1.234", "1234", german, Different},
		{"1.500", "1500", plain, Different},
		{"1500", "(1500)", plain, Different},
		{"1500", "-1500", plain, Different},
		{"1234.5", "١٬٢٣٤٫٥", plain, Equivalent},
		{"1234", "١٫٢٣٤", plain, Different},
		{"75", "75 m²", plain, Equivalent},
		{"ヤマダ 1-2", "ﾔﾏﾀﾞ　１－２", plain, Equivalent},
		{"ヤマダ", "ﾔﾏﾀ", plain, Different},
		{"ilker Işık", "İLKER IŞIK", plain, Equivalent},
		{"ilker@x.test", "İLKER@X.TEST", plain, Different},
		{"Αθήνα", "ΑΘΗΝΑ", plain, Equivalent},
		{"89161234567", "+7 (916) 123-45-67", phone, Equivalent},
		{"Straße", "STRASSE", plain, Equivalent},
		{"12.50", "1250", plain, Different},
		{"1234567.5", "12345675", plain, Different},
		{"1234567.5", "12345675", phone, Different},
		{"1234567", "12345.67", phone, Different},
		{"1,5", "15", plain, Different},
		{"-5", "5", plain, Different},
		{"$5", "5 €", plain, Different},
		{"00501", "501", plain, Different},
		{"12345678901234567890", "12345678901234567000", plain, Different},
		{"1/2", "12", plain, Different},
		{"12", "1/2", plain, Different},
		{"Flat 1/2", "Flat 12", plain, Different},
		{"192.168.1.10", "192.168.11.0", plain, Different},
		{"4242424242424242", "4242 4242 4242 4242", plain, Equivalent},
		{"55501", "555-01__", plain, Different},
		{"٠٥٠١٢٣٤٥٦٧", "050 123 4567", phone, Equivalent},
		{"4155550123", "+1 (415) 555-0123", phone, Equivalent},
		{"+14155550123", "(141) 555-5012", phone, Different},
		{"+4930901820", "(493) 090-1820", phone, Different},
		{"7123456789", "+7 (123) 456-78-9", phone, Different},
		{"+447400123456", "07400 123456", Format{Phone: true, Prefix: "44"}, Equivalent},
		{"+447400123456", "7400 123456", Format{Phone: true, Prefix: "1"}, Different},
		{"2026-03-04", "March 4, 2026", plain, Equivalent},
		{"2026-03-04", "04.03.2026", german, Equivalent},
		{"2026-03-04", "03.04.2026", german, Different},
		{"2026-03-04", "03/04/2026", Format{Layout: "dd/mm/yyyy"}, Different},
		{"2026-03-04", "20/26/0304", plain, Different},
		{"2020-03-04", "04/03/20", plain, Different},
		{"2026-03-04 09:30", "4 Mar 2026 9:30 PM", plain, Different},
		{"21:30", "9:30 PM", plain, Equivalent},
	} {
		if got := Compare(c.want, c.got, c.format); got != c.likeness {
			t.Errorf("Compare(%q, %q, %+v) = %d, want %d", c.want, c.got, c.format, got, c.likeness)
		}
	}
}

func TestRespellings(t *testing.T) {
	for _, c := range []struct{ text, held, decimal, want string }{
		{"1234.5", "12.345,00 €", ".", "1234,5"},
		{"1234.5", "12345", ".", "1234,5"},
		{"9:30", "93:0", ".", "09:30"},
		{"12.5", "1.25", ".", "12.50 12,50"},
		{"1,234", "1,23", ",", ""},
		{"1234.567", "1234.57", ",", ""},
		{"1234.5", "1,234", ".", ""},
	} {
		if got := Respellings(c.text, c.held, Format{Locale: Locale{Decimal: c.decimal}}); strings.Join(got, " ") != c.want {
			t.Errorf("%q held as %q is retried as %q, want %q", c.text, c.held, got, c.want)
		}
	}
}

func TestParseDate(t *testing.T) {
	for _, text := range []string{
		"2026-03-04", "2026/3/4", "March 4th, 2026", "Wed, 4 Mar 2026", "4. März 2026", "le 4 mars 2026", "4 de marzo de 2026",
		"4 марта 2026 г.", "4 marca 2026", "2026年3月4日", "2026년 3월 4일", "٤ مارس ٢٠٢٦", "4 मार्च 2026",
	} {
		if d, err := ParseDate(text); err != nil || d != (Date{2026, 3, 4}) {
			t.Errorf("ParseDate(%q) = %v, %v", text, d, err)
		}
	}
	for text, ambiguous := range map[string]bool{"03/04/2026": true, "25/12/26": true, "2026-02-30": false, "4 March": false, "4 listopada 2026": false, "May I": false, "": false} {
		_, err := ParseDate(text)
		if _, is := errors.AsType[*AmbiguousError](err); err == nil || is != ambiguous {
			t.Errorf("ParseDate(%q): %v", text, err)
		}
	}
}

func TestFindLayout(t *testing.T) {
	for hint, want := range map[string]Layout{
		"Date (DD/MM/YYYY)": "dd/mm/yyyy", "TT.MM.JJJJ": "dd.mm.yyyy", "jj/mm/aaaa": "dd/mm/yyyy", "dd-mm-jjjj": "dd-mm-yyyy", "ДД.ММ.ГГГГ": "dd.mm.yyyy",
		"GG.AA.YYYY": "dd.mm.yyyy", "YYYY年MM月DD日": "yyyy年mm月dd日", "z. B. 01.02.2026": "dd.mm.yyyy",
		"ÅÅÅÅ-MM-DD": "yyyy-mm-dd", "MM / YY": "mm / yy", "e.g. 12/31/2020": "mm/dd/yyyy", "e.g. 01/02/2020": "", "hh:mm": "", "Width in mm": "",
	} {
		if got := FindLayout(hint); got != want {
			t.Errorf("FindLayout(%q) = %q, want %q", hint, got, want)
		}
	}
}

func TestProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("a lost digit is never the same number", prop.ForAll(func(n int64, at int, phone bool, separator string) bool {
		want := digits(time.Duration(n).String())
		at %= len(want)
		got := want[:at] + want[at+1:]
		got = got[:len(got)/2] + separator + got[len(got)/2:]
		return Compare(want, got, Format{Phone: phone}) == Different
	}, gen.Int64Range(1e9, 1e17), gen.IntRange(0, 30), gen.Bool(), gen.OneConstOf("", " ", "-", ".", ",", "/")))
	properties.Property("a date means itself in every layout, and no other day", prop.ForAll(func(days, apart int, layout Layout) bool {
		date := func(days int) Date {
			year, month, day := time.Date(1950, 1, days, 0, 0, 0, 0, time.UTC).Date()
			return Date{year, int(month), day}
		}
		d, format := date(days), Format{Layout: layout}
		return Compare(d.String(), layout.Write(d), format) != Different && Compare(d.String(), layout.Write(date(days+apart)), format) == Different
	}, gen.IntRange(1, 40000), gen.IntRange(1, 400), gen.OneConstOf(Layout("dd.mm.yyyy"), Layout("m/d/yyyy"), Layout("yyyymmdd"), Layout("d mmm yyyy"), Layout("mm/dd/yy"))))
	properties.TestingRun(t)
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"2026-03-04T09:30", "+1 (415) 555-0123", "-1.234,5 €", "TT.MM.JJJJ", "rgb(1,2,3)", "2026年3月", "1e5", "+", "."} {
		f.Add(seed, "04.03.2026")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		format := Format{Phone: len(a)%2 == 0, Layout: FindLayout(a, b)}
		if Compare(a, a, format) != Same {
			t.Errorf("%q differs from itself", a)
		}
		Compare(a, b, format)
		Respellings(a, b, format)
		FindMonth(a)
		if d, err := ParseDate(a); err == nil {
			if again, err := ParseDate(d.String()); err != nil || again != d {
				t.Errorf("%q is %v, which reads as %v, %v", a, d, again, err)
			}
		}
		if n, err := Number(a, Locale{}); err == nil && strings.Trim(n, "0123456789.-+e") != "" {
			t.Errorf("Number(%q) = %q", a, n)
		}
		for _, kind := range []string{"date", "time", "week", "month", "datetime-local"} {
			if text, err := Native(kind, a); err == nil && text == "" {
				t.Errorf("Native(%s, %q) is empty", kind, a)
			}
		}
	})
}
