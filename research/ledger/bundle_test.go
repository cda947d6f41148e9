package ledger_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/research/ledger"
)

const (
	secret   = "hunter2-and-more"
	loginURL = "https://app.test/home"
)

var bundleFiles = []string{"citations.json", "report.html", "sources.warc.gz", "SHA256SUMS"}

func export(t *testing.T) ledger.Bundle {
	l := cited(t)
	p := page(loginURL, "Your key is "+secret+". Use <script>alert(1)</script> with care.")
	p.Title = "<img src=x>"
	p.Response = &ledger.Response{Status: 200, Body: []byte("<p>" + secret + "</p>"), Header: http.Header{
		"Content-Type": {"text/html"}, "Set-Cookie": {"id=private"}, "Content-Encoding": {"br"},
	}}
	l.Record(p)
	rendered := page("https://app.test/städte", "Rendered")
	rendered.Response = &ledger.Response{Body: []byte("<p>Rendered</p>")}
	l.Record(rendered)
	l.RecordGap("https://paid.test/", "paywall")
	mustCite(t, l, loginURL, "Use <script>alert(1)</script> with care", 3)
	mustCite(t, l, loginURL, "Your key is "+secret, 4)
	bundle, err := l.Export(filepath.Join(t.TempDir(), "bundle"), strings.NewReplacer(secret, "[secret]").Replace)
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func readFile(t *testing.T, dir, name string) []byte {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, dir, name string, data []byte) {
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// forge replaces a file and brings the checksums in line with it.
func forge(t *testing.T, dir, name string, data []byte) {
	writeFile(t, dir, name, data)
	var sums []byte
	for _, name := range bundleFiles[:3] {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(readFile(t, dir, name)), name)
	}
	writeFile(t, dir, "SHA256SUMS", sums)
}

func TestBundleVerifiesAndHoldsNoSecret(t *testing.T) {
	bundle := export(t)
	if got, err := ledger.Verify(bundle.Dir); err != nil || got != bundle || got.Citations != 4 || got.Sources != 4 {
		t.Fatalf("got %+v, %v; exported %+v", got, err, bundle)
	}
	unzip, err := gzip.NewReader(bytes.NewReader(readFile(t, bundle.Dir, "sources.warc.gz")))
	if err != nil {
		t.Fatal(err)
	}
	warc, _ := io.ReadAll(unzip)
	report := string(readFile(t, bundle.Dir, "report.html"))
	all := string(warc) + report + string(readFile(t, bundle.Dir, "citations.json"))
	for _, unwanted := range []string{"hunter2", "id=private", "Content-Encoding"} {
		if strings.Contains(all, unwanted) {
			t.Errorf("the bundle holds %q", unwanted)
		}
	}
	if !strings.Contains(report, "<mark>The bridge opened in 1932</mark>") || strings.Contains(report, "<script") || strings.Contains(report, "<img") {
		t.Errorf("report:\n%s", report)
	}
}

func TestAChangedByteFails(t *testing.T) {
	dir := export(t).Dir
	for _, name := range bundleFiles {
		original := readFile(t, dir, name)
		variants := [][]byte{append(bytes.Clone(original), '\n'), original[1:]}
		for at := 0; at < len(original); at += len(original)/40 + 1 {
			changed := bytes.Clone(original)
			changed[at] ^= 0x20
			variants = append(variants, changed)
		}
		for i, changed := range variants {
			writeFile(t, dir, name, changed)
			if _, err := ledger.Verify(dir); !errors.Is(err, ledger.ErrAltered) {
				t.Fatalf("%s, change %d: %v", name, i, err)
			}
		}
		writeFile(t, dir, name, original)
	}
}

func TestNewChecksumsDoNotHideAnEdit(t *testing.T) {
	dir := export(t).Dir
	original := string(readFile(t, dir, "citations.json"))
	for _, c := range [][3]string{
		{`"quote": "The bridge opened in 1932"`, `"quote": "The bridge opened in 1923"`, "citation [1] is not in its source"},
		{`"url": "` + bridgeURL, `"url": "https://other.test/`, "is not the one listed"},
		{`"version": 1`, `"version": 2`, "version 2"},
	} {
		forge(t, dir, "citations.json", []byte(strings.Replace(original, c[0], c[1], 1)))
		if _, err := ledger.Verify(dir); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %v", c[1], err)
		}
	}
}

func FuzzVerify(f *testing.F) {
	f.Add([]byte(`{"version":1,"citations":[{"number":1,"quote":"The bridge opened in 1923"}]}`))
	f.Fuzz(func(t *testing.T, citations []byte) {
		bundle := export(t)
		forge(t, bundle.Dir, "citations.json", citations)
		if got, err := ledger.Verify(bundle.Dir); err == nil && got.Digest == bundle.Digest {
			t.Fatal("a forged bundle has the digest of the true one")
		}
	})
}
