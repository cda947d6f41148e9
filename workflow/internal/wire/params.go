// Package wire reads what requests and responses carry, whatever the encoding.
package wire

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxDepth    = 12 // of nesting, and of encodings inside encodings
	maxUnpacked = 8 << 20
	maxParams   = 200_000 // further ones are not read
)

// Param is one value of a payload, with the path of keys that leads to it.
type Param struct{ Name, Value string }

// Params lists the values in a body: URL-encoded, multipart, JSON (also framed,
// line by line or inside a string), XML, base64 or plain text, gzipped or not. A value that is
// itself encoded is listed both ways, and a file stands as its name.
func Params(contentType, body string) []Param {
	var c collector
	if packed, err := gzip.NewReader(strings.NewReader(body)); err == nil {
		plain, _ := io.ReadAll(io.LimitReader(packed, maxUnpacked)) // a body that was cut short still gives what it has
		body = string(plain)
	}
	if !c.multipart(contentType, body) && body != "" {
		if strings.Contains(contentType, "urlencoded") && !strings.HasPrefix(body, "{") {
			c.query(body, 0)
		} else {
			c.value("", body, 0)
		}
	}
	return c.params
}

// Query lists the values in an address's query.
func Query(address string) []Param {
	var c collector
	address, _, _ = strings.Cut(address, "#")
	if _, query, ok := strings.Cut(address, "?"); ok {
		c.query(query, 0)
	}
	return c.params
}

// Binary reports whether body is not text.
func Binary(body string) bool {
	return !utf8.ValidString(body) || strings.ContainsFunc(body, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) && r != recordSeparator
	})
}

// Sealed reports whether a value looks encrypted or packed: a long run of
// base64 or hexadecimal that is not text underneath.
func Sealed(value string) bool {
	if len(value) < 44 || strings.ContainsAny(value, " {<&") {
		return false
	}
	decoded, ok := unbase64(value)
	return ok && Binary(decoded)
}

type collector struct{ params []Param }

func (c *collector) add(name, value string) {
	if len(c.params) < maxParams {
		c.params = append(c.params, Param{name, value})
	}
}

// value records text, and whatever is encoded in it.
func (c *collector) value(name, text string, depth int) {
	trimmed := strings.TrimSpace(text)
	if depth >= maxDepth || len(trimmed) < 3 {
		c.add(name, text)
		return
	}
	before := len(c.params)
	switch documents := Documents(trimmed); {
	case len(documents) > 0:
		for _, document := range documents {
			c.tree(name, document, depth+1)
		}
	case trimmed[0] == '<':
		c.xml(name, trimmed)
	case looksLikeQuery(trimmed):
		c.query(trimmed, depth+1)
	case name == "" && strings.Contains(strings.TrimRight(trimmed, "="), "="): // a text/plain form
		for line := range strings.Lines(trimmed) {
			if key, value, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "="); ok {
				c.add(key, value)
			}
		}
		c.add(name, text)
	default:
		if decoded, ok := unbase64(trimmed); ok && len(trimmed) >= 12 && !Binary(decoded) {
			c.value(name, decoded, depth+1)
		}
	}
	if name != "" || len(c.params) == before {
		c.add(name, text)
	}
}

func looksLikeQuery(text string) bool {
	at := strings.IndexByte(text, '=')
	return at > 0 && strings.TrimRight(text[at:], "=") != "" && !strings.ContainsAny(text, " \n") && !strings.ContainsAny(text[:at], ":/?")
}

func unbase64(text string) (string, bool) {
	text = strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(text, "="))
	decoded, err := base64.RawStdEncoding.DecodeString(text)
	return string(decoded), err == nil
}

func (c *collector) query(query string, depth int) {
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			c.value(unescape(name), unescape(value), depth+1)
		}
	}
}

// unescape decodes a query component. Bytes that are not UTF-8 are read as
// Latin-1, in which older pages send their forms.
func unescape(text string) string {
	plain, err := url.QueryUnescape(text)
	if err != nil {
		return text
	}
	if utf8.ValidString(plain) {
		return plain
	}
	runes := make([]rune, len(plain))
	for i := range len(plain) {
		runes[i] = rune(plain[i])
	}
	return string(runes)
}

func (c *collector) multipart(contentType, body string) bool {
	_, attributes, _ := mime.ParseMediaType(contentType)
	boundary := attributes["boundary"]
	if first, _, _ := strings.Cut(body, "\r\n"); boundary == "" && strings.HasPrefix(first, "--") {
		boundary = first[2:]
	}
	if boundary == "" {
		return false
	}
	reader := multipart.NewReader(strings.NewReader(body), boundary)
	for len(c.params) < maxParams {
		part, err := reader.NextRawPart()
		if err != nil {
			break
		}
		if name := part.FileName(); name != "" {
			c.add(part.FormName(), name)
			if name != "blob" { // a nameless Blob is how scripts attach JSON
				continue
			}
		}
		content, _ := io.ReadAll(part) // a body that was cut short still gives what it has
		c.value(part.FormName(), string(content), 1)
	}
	return len(c.params) > 0
}

func (c *collector) tree(name string, node any, depth int) {
	if depth > 2*maxDepth {
		return
	}
	switch node := node.(type) {
	case map[string]any:
		// jQuery's serializeArray and many form builders send {name, value} pairs.
		if key, ok := node["name"].(string); ok && node["value"] != nil {
			c.tree(key, node["value"], depth+1)
		}
		for _, key := range slices.Sorted(maps.Keys(node)) {
			c.tree(strings.TrimPrefix(name+"."+key, "."), node[key], depth+1)
		}
	case []any:
		if len(node) == 0 {
			c.add(name, "")
		}
		for _, child := range node {
			c.tree(name, child, depth+1)
		}
	case string:
		c.value(name, node, depth)
	case json.Number:
		c.add(name, node.String())
	case bool:
		c.add(name, strconv.FormatBool(node))
	default:
		c.add(name, "")
	}
}

func (c *collector) xml(name, text string) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	element := name
	for len(c.params) < maxParams {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			for _, attribute := range token.Attr {
				c.add(element+"."+attribute.Name.Local, attribute.Value)
			}
		case xml.CharData:
			if value := strings.TrimSpace(string(token)); value != "" {
				c.add(element, value)
			}
		}
	}
}

// recordSeparator ends each message of SignalR and of JSON text sequences.
const recordSeparator = '\x1e'

// Documents decodes the JSON objects and arrays in text, past the framing that
// protocols put around them: a guard against script inclusion, a JSONP call,
// a packet type, a row number, "data:" or a line for each.
func Documents(text string) []any {
	if document, ok := framed(text); ok {
		return []any{document}
	}
	var documents []any
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == recordSeparator }) {
		if document, ok := framed(line); ok && len(line) < len(text) {
			documents = append(documents, document)
		}
	}
	return documents
}

func framed(text string) (any, bool) {
	const maxFrame = 80
	for _, guard := range []string{")]}',", ")]}'", "for (;;);", "while(1);", "\ufeff", "/**/", "data:"} {
		text = strings.TrimSpace(strings.TrimPrefix(text, guard))
	}
	start := strings.IndexAny(text, "{[")
	if start < 0 || start > maxFrame || strings.ContainsAny(text[:start], " <=\n") {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text[start:]))
	decoder.UseNumber()
	var document any
	if decoder.Decode(&document) != nil {
		return nil, false
	}
	return document, strings.Trim(text[start+int(decoder.InputOffset()):], "); \r\n\x1e") == ""
}
