// Package decode turns a document's bytes into UTF-8.
package decode

import (
	"bytes"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Browsers honour a <meta charset> that comes after the standard's 1,024 bytes.
const metaWindow = 64 << 10

// Text decodes data by its byte order mark, the charset in contentType, a
// declaration in its markup, and last by detection. A label that the bytes
// contradict is passed over. The result is valid UTF-8.
func Text(data []byte, contentType string, markup bool) string {
	if enc, size := byMark(data); enc != nil {
		return with(enc, data[size:])
	}
	multibyte, invalid := utf8Counts(data)
	isUTF8 := multibyte > 0 && invalid*4 <= multibyte
	possible := func(name string) bool { return name != "utf-8" || invalid <= multibyte }

	// Latin-1 is many servers' default label, whatever they serve.
	if enc, name := lookup(charsetOf(contentType)); enc != nil && possible(name) && (name != "windows-1252" || !isUTF8) {
		return with(enc, data)
	}
	// Legacy text is next to never valid UTF-8, whereas saved and converted
	// pages often keep their old declaration.
	if multibyte > 0 && invalid == 0 {
		return string(data)
	}
	var language string
	if markup {
		var label string
		label, language = declared(data[:min(len(data), metaWindow)])
		// A declaration that could be read as ASCII is not in UTF-16.
		if enc, name := lookup(label); enc != nil && possible(name) && !strings.HasPrefix(name, "utf-16") {
			return with(enc, data)
		}
	}
	if invalid == 0 || isUTF8 {
		return with(unicode.UTF8, data)
	}
	return with(detect(data, language), data)
}

// Wide reports whether data is in UTF-16 or UTF-32, where zero bytes are normal.
func Wide(data []byte) bool {
	enc, _ := byMark(data)
	return enc != nil && enc != unicode.UTF8
}

func byMark(data []byte) (enc encoding.Encoding, size int) {
	head := string(data[:min(len(data), 4)])
	switch {
	case strings.HasPrefix(head, "\xef\xbb\xbf"):
		return unicode.UTF8, 3
	case head == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 4
	case head == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 4
	case strings.HasPrefix(head, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case strings.HasPrefix(head, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	case len(head) == 4 && head[:2] == "<\x00" && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 0
	case len(head) == 4 && head[:3] == "\x00<\x00":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 0
	}
	return nil, 0
}

func lookup(label string) (encoding.Encoding, string) {
	enc, name := charset.Lookup(label)
	if name == "replacement" {
		return nil, ""
	}
	return enc, name
}

func with(enc encoding.Encoding, data []byte) string {
	if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
		data = decoded
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}

func utf8Counts(data []byte) (multibyte, invalid int) {
	for i := 0; i < len(data); {
		if data[i] < utf8.RuneSelf {
			i++
			continue
		}
		_, size := utf8.DecodeRune(data[i:])
		if size == 1 {
			invalid++
		} else {
			multibyte++
		}
		i += size
	}
	return multibyte, invalid
}

func charsetOf(contentType string) string {
	if _, params, err := mime.ParseMediaType(contentType); err == nil {
		return params["charset"]
	}
	return valueAfter(contentType, "charset=")
}

func valueAfter(text, key string) string {
	_, rest, _ := strings.Cut(strings.ToLower(text), key)
	rest = strings.TrimLeft(rest, `"' `)
	if end := strings.IndexAny(rest, `"';, `); end >= 0 {
		return rest[:end]
	}
	return rest
}

// declared finds the charset and the language that markup states for itself.
func declared(head []byte) (label, language string) {
	tokens := html.NewTokenizer(bytes.NewReader(head))
	for label == "" && tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.CommentToken && strings.HasPrefix(token.Data, "?xml") {
			label = valueAfter(token.Data, "encoding=")
		}
		attrs := map[string]string{}
		for _, a := range token.Attr {
			attrs[a.Key] = a.Val
		}
		switch {
		case token.Data == "html" && attrs["lang"] != "":
			language, _, _ = strings.Cut(strings.ToLower(attrs["lang"]), "-")
		case token.Data == "meta" && strings.EqualFold(attrs["http-equiv"], "content-type") && attrs["charset"] == "":
			label = charsetOf(attrs["content"])
		case token.Data == "meta":
			label = attrs["charset"]
		}
	}
	return label, language
}
