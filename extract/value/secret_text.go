package value

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// namedValues each match a name, as group 1, and then its value, as group 2.
var namedValues = sync.OnceValue(func() (all []*regexp.Regexp) {
	const name = `([\w.\[\]%-]{1,80})`
	for _, pattern := range []string{
		`(?:^|[?&#;\s])` + name + `=([^&#\s"'<>]+)`, // a query or a form
		`"` + name + `"\s*:\s*"((?:[^"\\]|\\.)+)`,   // a JSON string
		`"` + name + `"\s*:\s*(\d+)`,                // a JSON number
		`\\"` + name + `\\"\s*:\s*\\"([^"\\]+)`,     // JSON inside JSON
		`[{,]\s*` + name + `: ['"]?([^,{}'"]+)`,     // an object in the console or a script
		`\bname="` + name + `"\r?\n\r?\n([^\r\n]+)`, // a part of a multipart form
	} {
		all = append(all, regexp.MustCompile(pattern))
	}
	return all
})

var bearerToken = regexp.MustCompile(`(?i)(\bBearer )[\w.~+/=-]{16,}`)

// WithoutCredentials replaces by [SecretMask] whatever is named or shaped like a credential in a request's or a
// response's body or in a log line: in addresses, forms, JSON, and the fields of HTML.
func WithoutCredentials(text string) string {
	text = WithoutTokens(withoutFieldSecrets(text))
	for _, pattern := range namedValues() {
		var out strings.Builder
		done := 0
		for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if IsCredentialName(unescaped(text[m[2]:m[3]])) || IsCardNumber(unescaped(text[m[4]:m[5]])) {
				out.WriteString(text[done:m[4]] + SecretMask)
				done = m[5]
			}
		}
		text = out.String() + text[done:]
	}
	return webToken.ReplaceAllString(bearerToken.ReplaceAllString(text, "${1}"+SecretMask), SecretMask)
}

// withoutFieldSecrets replaces by [SecretMask] what a server put into the secret fields and meta tags of an HTML
// document. The rest stays byte for byte.
func withoutFieldSecrets(document string) string {
	var out strings.Builder
	caption, inSecretArea := "", false
	nearSecret := 0 // how many more inputs count as the neighbours of a secret one
	for z := html.NewTokenizer(strings.NewReader(document)); ; {
		kind := z.Next()
		raw := string(z.Raw())
		switch kind {
		case html.ErrorToken:
			return out.String() + raw
		case html.TextToken:
			if inSecretArea {
				raw = SecretMask
			} else if strings.TrimSpace(raw) != "" {
				caption = raw
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			tag := z.Token()
			switch tag.Data {
			case "textarea":
				inSecretArea, caption = isSecretTag(tag, caption), ""
			case "input", "meta":
				if nearSecret--; isSecretTag(tag, caption) {
					raw, nearSecret = maskedTag(tag, raw), 5
				} else if mayBePart(tag, nearSecret > 0) {
					raw = maskedTag(tag, raw)
				}
				caption = ""
			}
		default:
			inSecretArea = false
		}
		out.WriteString(raw)
	}
}

var secretAutocomplete = regexp.MustCompile(`(?i)\b(?:cc-number|cc-csc|one-time-code|(?:current|new)-password)\b`)

// isSecretTag judges a field by its attributes, and by the text that stands before it.
func isSecretTag(tag html.Token, caption string) bool {
	attributes := attributesOf(tag)
	switch kind := strings.ToLower(attributes["type"]); {
	case kind == "password", secretAutocomplete.MatchString(attributes["autocomplete"]), IsCardNumber(attributes["value"]):
		return true
	case kind == "hidden", tag.Data == "meta":
		return IsCredentialName(attributes["name"]) || IsCredentialName(attributes["id"])
	case slices.Contains([]string{"submit", "button", "reset", "checkbox", "radio"}, kind):
		return false
	}
	return slices.ContainsFunc([]string{attributes["name"], attributes["id"], attributes["aria-label"], attributes["placeholder"], caption}, IsSecretName)
}

var fewDigits = regexp.MustCompile(`^\d{1,6}$`)

// mayBePart reports whether a field could hold a card's mistyped number, its security code, or a part of a code. Bare
// markup shows too little to be sure, so a few digits in a small field, or beside a secret one, are enough.
func mayBePart(tag html.Token, nearSecret bool) bool {
	attributes := attributesOf(tag)
	room, _ := strconv.Atoi(attributes["maxlength"]) // without one there is no limit
	small := 0 < room && room <= 6
	typed := slices.Contains([]string{"", "text", "tel", "number"}, strings.ToLower(attributes["type"]))
	code := fewDigits.MatchString(attributes["value"]) && (small || nearSecret)
	return typed && (code || cardDigits.MatchString(attributes["value"]))
}

func attributesOf(tag html.Token) map[string]string {
	attributes := map[string]string{}
	for _, a := range tag.Attr {
		attributes[a.Key] = a.Val
	}
	return attributes
}

func maskedTag(tag html.Token, raw string) string {
	for i, a := range tag.Attr {
		if (a.Key == "value" || a.Key == "content") && a.Val != "" {
			tag.Attr[i].Val = SecretMask
			raw = tag.String()
		}
	}
	return raw
}
