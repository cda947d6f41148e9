package sitemap

import (
	"slices"
	"testing"
)

const urlset = `<?xml version="1.0" encoding="ISO-8859-1"?><urlset><url><image:image><image:loc>https://s.example/i.png</image:loc></image:image>
<loc> https://s.example/?a=1&amp;b=2 </loc></url><url><loc><![CDATA[https://s.example/b]]></loc></url><url><loc>mailto:x</loc></url><url><loc>https://s.exa`

func TestParse(t *testing.T) {
	want := []string{"https://s.example/?a=1&b=2", "https://s.example/b"}
	for _, text := range []string{urlset, want[0] + "\r\n\r\nnot a page\n" + want[1]} {
		if pages, more := Parse(text); !slices.Equal(pages, want) || more != nil {
			t.Errorf("%q, %q", pages, more)
		}
	}
	if pages, more := Parse(`<sitemapindex><sitemap><loc>https://s.example/1.xml</loc></sitemap></sitemapindex>`); pages != nil || len(more) != 1 {
		t.Errorf("%q, %q", pages, more)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(urlset)
	f.Fuzz(func(t *testing.T, text string) {
		pages, more := Parse(text)
		if all := append(pages, more...); len(all) > MaxURLs || slices.Contains(all, "") {
			t.Fatalf("%q", all)
		}
	})
}
