package robots

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func allows(t testing.TB, file, agent, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return Parse([]byte(file), agent).Allows(u)
}

func TestRules(t *testing.T) {
	const file = "\ufeffDisallow: /orphan\rUser-agent: *\r\nDisallow: /\n\nuser-agent: other\nUser-Agent: readback/2 # us\n" +
		"Disallow: /a\nAllow: /a/open\nDisallow: /*.pdf$\nDisallow: /tie\nAllow: /tie\nCrawl-delay: 1.5\nSitemap: https://s.example/map.xml\n" +
		"User-agent: Readback\nDisallow: /caf%C3%A9\nDisallow: /%7Euser\nDisallow: /x%2Fy\nDisallow: /star%2A\nDisallow: /robots\nDisallow:"
	for path, want := range map[string]bool{
		"/": true, "/orphan": true, "/a/b": false, "/A": true, "/a/open/1": true, "/d/x.pdf": false, "/d/x.pdf?v=1": true, "/tie": true,
		"/café": false, "/caf%c3%a9": false, "/~user": false, "/x%2fy": false, "/x/y": true, "/star*": false, "/stars": true, "/robots.txt": true,
	} {
		if allows(t, file, "Readback", path) != want {
			t.Errorf("%s: want allowed = %t", path, want)
		}
	}
	if allows(t, file, "Read", "/") {
		t.Error("a prefix of a name took that name's group")
	}
	if rules := Parse([]byte(file), "Readback"); rules.Delay != 1500*time.Millisecond || len(rules.Sitemaps) != 1 {
		t.Errorf("%+v", rules)
	}
}

func TestWildcardsAgreeWithRegexp(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(9309)
	parameters.MinSuccessfulTests = 1000
	properties := gopter.NewProperties(parameters)
	properties.Property("same verdict", prop.ForAll(func(pattern, path string) bool {
		return regexp.MustCompile("^/"+strings.ReplaceAll(pattern, "*", ".*")).MatchString("/"+path) == newRule(false, "/"+pattern).matches("/"+path)
	}, gen.RegexMatch(`[ab*]{0,5}\$?`), gen.RegexMatch(`[ab]{0,6}`)))
	properties.TestingRun(t)
}

func TestSpecCases(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(testkit.Corpus(t, "robots"), "cases.json"))
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		ID, URL string
		File    []byte `json:"robots_base64"`
		Agent   string `json:"user_agent"`
		Allowed bool
		Google  bool `json:"google_specific"`
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	// These predate the RFC, whose section 2.2.2 normalizes percent-encoding.
	contrary := []string{"non-ascii-paths/2/2", "non-ascii-paths/3/2", "non-ascii-paths/4/1"}
	passed, total := map[bool]int{}, map[bool]int{}
	for _, c := range cases {
		agrees := allows(t, string(c.File), c.Agent, c.URL) == c.Allowed
		if total[c.Google]++; agrees {
			passed[c.Google]++
		}
		if !c.Google && agrees == slices.Contains(contrary, c.ID) {
			t.Errorf("%s: %s for %q in %q", c.ID, c.URL, c.Agent, c.File[:min(len(c.File), 300)])
		}
	}
	t.Logf("standard %d of %d, Google's own %d of %d", passed[false], total[false], passed[true], total[true])
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*a*$\nCrawl-delay: inf", "/a%2")
	f.Fuzz(func(t *testing.T, file, path string) {
		u := &url.URL{Path: "/" + path}
		rules := Parse([]byte(file), "Readback")
		if rules.Delay < 0 || rules.Delay > maxDelay {
			t.Fatalf("delay %s", rules.Delay)
		}
		if len(file) < MaxBytes/2 && rules.Allows(u) != Parse([]byte(file+"\nUser-agent: x\n# end"), "Readback").Allows(u) {
			t.Fatal("a group without rules changed the verdict")
		}
		if once := normalize(path); normalize(once) != once {
			t.Fatalf("%q is not stable", once)
		}
	})
}
