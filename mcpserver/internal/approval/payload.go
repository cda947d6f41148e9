package approval

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
)

// maxNesting is the deepest JSON that is taken apart. Deeper JSON counts as one value.
const maxNesting = 32

// routingHeaders choose what a server does with a request, as its address does.
var routingHeaders = []string{"X-Http-Method-Override", "X-Http-Method", "X-Method-Override", "Soapaction", "X-Amz-Target", "Next-Action"}

// A param is one value of a request. name and value are for a person; place and
// raw are exact, so that no two requests with a different meaning have the same.
type param struct{ name, value, place, raw string }

// payload is a request taken apart.
type payload struct {
	method, endpoint string
	params           []param
	partial          bool
}

func parse(o *browser.Outgoing) payload {
	endpoint, query, _ := strings.Cut(o.URL, "?")
	p := payload{method: o.Method, endpoint: endpoint, params: pairs("?", query), partial: o.Partial}
	for _, name := range routingHeaders {
		if value := o.Header.Get(name); value != "" {
			p.params = append(p.params, param{name + " header", value, "header " + name, value})
		}
	}
	if len(o.Body) == 0 {
		return p
	}
	var body []param
	ok := false
	switch media, options, _ := mime.ParseMediaType(o.Header.Get("Content-Type")); {
	case json.Valid(o.Body): // whatever it is declared as
		decoder := json.NewDecoder(bytes.NewReader(o.Body))
		decoder.UseNumber()
		ok = flatten(decoder, "", media+" ", 0, &body)
	case media == "application/x-www-form-urlencoded":
		body, ok = pairs("&", string(o.Body)), true
	case media == "multipart/form-data":
		body, ok = parts(o.Body, options["boundary"])
	}
	if !ok {
		body = []param{{"body", string(o.Body), o.Header.Get("Content-Type"), string(o.Body)}}
	}
	p.params = append(p.params, body...)
	return p
}

func pairs(place, encoded string) (params []param) {
	unescape := func(text string) string {
		if plain, err := url.QueryUnescape(text); err == nil {
			return plain
		}
		return text
	}
	for pair := range strings.SplitSeq(encoded, "&") {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			params = append(params, param{unescape(name), unescape(value), place + name, value})
		}
	}
	return params
}

func parts(body []byte, boundary string) (params []param, ok bool) {
	reader := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := reader.NextRawPart()
		if err != nil {
			return params, errors.Is(err, io.EOF) && len(params) > 0
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, false
		}
		p := param{part.FormName(), string(content), "part " + part.FormName(), string(content)}
		if name := part.FileName(); name != "" {
			p.value, p.raw = "the file "+name, fmt.Sprintf("%q %s", name, content)
		}
		params = append(params, p)
	}
}

// flatten lists the values of valid JSON in their order, repeated keys included.
func flatten(decoder *json.Decoder, name, place string, depth int, params *[]param) bool {
	token, err := decoder.Token()
	if err != nil || depth > maxNesting {
		return false
	}
	open, nested := token.(json.Delim)
	if !nested {
		value := fmt.Sprint(token)
		if token == nil {
			value = "null"
		}
		*params = append(*params, param{name, value, place, fmt.Sprintf("%T %s", token, value)})
		return true
	}
	count := 0
	for ; decoder.More(); count++ {
		key, step := strconv.Itoa(count), fmt.Sprintf("[%d]", count)
		if open == '{' {
			token, _ := decoder.Token() // it is valid JSON
			key, _ = token.(string)
			step = strconv.Quote(key)
		}
		// A long name above many values would be repeated for each of them.
		if len(place)+len(step) > 1024 || !flatten(decoder, strings.TrimPrefix(name+"."+key, "."), place+step, depth+1, params) {
			return false
		}
	}
	end, err := decoder.Token()
	if count == 0 {
		empty := fmt.Sprintf("%v%v", open, end)
		*params = append(*params, param{name, empty, place, empty})
	}
	return err == nil
}

// token reports whether the value is one that a page makes afresh for each
// attempt, and that says nothing about what the write does.
func (p param) token() bool {
	if len(p.value) < 8 || strings.ContainsAny(p.value, " \t\r\n@") {
		return false
	}
	name := strings.ToLower(p.name[strings.LastIndexByte(p.name, '.')+1:])
	return slices.Contains([]string{"_token", "nonce", "_wpnonce", "_ajax_nonce", "form_key", "form_token", "form_build_id"}, name) ||
		containsAny(letters(name), "csrf", "xsrf", "authenticitytoken", "requestverificationtoken", "antiforgery",
			"captcharesponse", "captchatoken", "turnstileresponse", "idempotencykey", "clientmutationid")
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// identity tells writes apart: an approval is for one identity.
type identity struct{ destination, names, values [sha256.Size]byte }

func (p payload) identity() identity {
	names, values := sha256.New(), sha256.New()
	for _, each := range p.params {
		_, _ = fmt.Fprintf(names, "%q", each.place) // a hash takes all
		if each.token() {
			each.raw = ""
		}
		_, _ = fmt.Fprintf(values, "%t %d %s", each.token(), len(each.raw), each.raw)
	}
	return identity{
		sha256.Sum256(fmt.Appendf(nil, "%q %q %t", p.method, p.endpoint, p.partial)),
		[sha256.Size]byte(names.Sum(nil)), [sha256.Size]byte(values.Sum(nil)),
	}
}

// replaces reports whether a is an earlier write again, with other values or another destination.
func (a identity) replaces(earlier identity) bool {
	sameValues := a.values == earlier.values && a.values != sha256.Sum256(nil)
	return a != earlier && a.names == earlier.names && (a.destination == earlier.destination || sameValues)
}

// carries reports whether the request holds one of the values.
func (p payload) carries(values []string) bool {
	return slices.ContainsFunc(p.params, func(each param) bool { return each.value != "" && slices.Contains(values, each.value) })
}
