// Package decode turns a document's bytes into UTF-8.
package decode

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const headBytes = 1024

var xmlDeclaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w.:-]+)`) })

// Text decodes data by its byte order mark, the charset in contentType or its own
// declaration. The result is valid UTF-8.
func Text(data []byte, contentType string) string {
	if m := xmlDeclaration().FindSubmatch(data[:min(len(data), headBytes)]); m != nil && !strings.Contains(contentType, "charset") {
		contentType = "text/xml; charset=" + string(m[1])
	}
	// The library sees only the head, so it takes UTF-8 that opens with ASCII for Windows-1252.
	if encoding, name, certain := charset.DetermineEncoding(data, contentType); certain || !utf8.Valid(data) || name == "iso-2022-jp" {
		data, _ = encoding.NewDecoder().Bytes(data) // its decoders replace what they cannot read
	}
	return strings.TrimPrefix(strings.ToValidUTF8(string(data), "\uFFFD"), "\uFEFF")
}

// Unlabelled reports whether data is not UTF-8 and names no charset. [Text] then takes it for Windows-1252, as HTML does.
func Unlabelled(data []byte, contentType string) bool {
	head := bytes.ToLower(data[:min(len(data), headBytes)])
	_, _, certain := charset.DetermineEncoding(data, contentType)
	return !certain && !utf8.Valid(data) && !bytes.Contains(head, []byte("charset")) && !xmlDeclaration().Match(head)
}
