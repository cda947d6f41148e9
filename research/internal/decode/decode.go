// Package decode turns a document's bytes into UTF-8.
package decode

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
)

const (
	// standardDefault is what the standard takes bytes for that name no charset.
	standardDefault = "windows-1252"
	sampleBytes     = 1 << 20
	headBytes       = 1024
)

var xmlDeclaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w.:-]+)`) })

// Text decodes data by its byte order mark, the charset in contentType or, for
// markup, its own declaration. The result is valid UTF-8.
func Text(data []byte, contentType string, markup bool) string {
	text, _ := Labelled(data, contentType, markup)
	return text
}

// Labelled is [Text]. ok is false if data is not UTF-8, names no charset, and leaves the detector in doubt.
func Labelled(data []byte, contentType string, markup bool) (text string, ok bool) {
	head := data[:min(len(data), headBytes)]
	if m := xmlDeclaration().FindSubmatch(head); markup && m != nil && !strings.Contains(contentType, "charset") {
		contentType = "text/xml; charset=" + string(m[1])
	}
	encoding, name, certain := charset.DetermineEncoding(head, contentType)
	// The library sees only the head, and labels outlive a file's conversion. Other text is next to never valid UTF-8.
	isUTF8 := utf8.Valid(data) && !strings.HasPrefix(name, "utf-16") && name != "iso-2022-jp"
	ok = isUTF8 || certain || name != standardDefault || bytes.Contains(bytes.ToLower(head), []byte("charset"))
	if !ok {
		if guess, err := chardet.NewHtmlDetector().DetectBest(data[:min(len(data), sampleBytes)]); err == nil {
			encoding, _, _ = charset.DetermineEncoding(nil, "text/plain; charset="+guess.Charset)
			ok = guess.Confidence == 100
		}
	}
	if !isUTF8 {
		data, _ = encoding.NewDecoder().Bytes(data) // its decoders replace what they cannot read
	}
	return strings.TrimPrefix(strings.ToValidUTF8(string(data), "\uFFFD"), "\uFEFF"), ok
}
