package extract_test

import (
	"fmt"
	"testing"

	"github.com/readback-mcp/readback/extract"
)

func TestClaims(t *testing.T) {
	// Each claim is printed as its quotations, URLs and citations.
	for draft, want := range map[string]string{
		"It rose 3.5% to 1,200 [1]. It fell to -4. [2][3] Then 7.":              "[] [] [1];[] [] [2 3];[] [] [];",
		`He said "It is over. We lost 2" [1-3] and left.`:                       "[It is over. We lost 2] [] [1 2 3];",
		"See [the 2020 report](https://x.test/a_(1)?p=2). Or https://y.test/9.": "[] [https://x.test/a_(1)?p=2] [];[] [https://y.test/9] [];",
		"It cost 40. [Report](https://x.test/r)":                                "[] [https://x.test/r] [];",
		"1. First has 5 [1]\n2. Second, pages 10-20":                            "[] [] [1];[] [] [];",
		"> The tide\n> turned. [4]":                                             "[The tide turned.] [] [4];",
		"It is 4 [1]. `max` is 8 [2].":                                          "[] [] [1];[] [] [2];",
		"> The tide turned.\n\n[4]":                                             "[The tide turned.] [] [4];",
		"Use `a[1]` or b[0].\n\n```\nx[2] = \"some string\"\n```\nSource: [3]":  "[] [] [];[] [] [3];",
		"It's the users' choice, 'so they say' and „so ist es“.":                "[so they say so ist es] [] [];",
		`Han sa ”det är sant” [1] och “so it is" om -$8 billion.`:               "[det är sant so it is] [] [1];",
		"人口为35万[1]。他说「这是真的」[2]。":                                                "[] [] [1];[这是真的] [] [2];",
	} {
		got := ""
		for _, c := range extract.Claims(draft) {
			got += fmt.Sprintf("%v %v %v;", c.Quotations, c.URLs, c.Citations)
		}
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", draft, got, want)
		}
	}
}
