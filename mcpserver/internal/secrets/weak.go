package secrets

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/extract/value/words"
)

// commonPasswords are long enough to pass for secrets, but turn up in ordinary text.
const commonPasswords = " password passwort passw0rd passphrase contraseña motdepasse administrator welcome changeme letmein default testing" +
	" example postgres superuser developer development production readonly manager support service security internet computer sunshine" +
	" princess football baseball whatever freedom qwertyuiop secrets private student teacher customer operator localhost grafana" +
	" wordpress keycloak jenkins raspberry 000000 111111 100000 123456 654321 123123 1234567 12345678 123456789 1234567890 "

// isWeak reports whether masking value everywhere would garble other text, and
// by that give the value away.
func isWeak(value string) bool {
	length, lower := utf8.RuneCountInString(value), strings.ToLower(value)
	_, first := utf8.DecodeRuneInString(value)
	word := !strings.ContainsFunc(value, notLetter) && (value[first:] == strings.ToLower(value[first:]) || value == strings.ToUpper(value))
	return length < gram || length == gram && word || words.Among(lower, commonPasswords)
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

// findWeak finds value where it is the whole value of a field, in a query, a
// form, a multipart body or JSON. Outside a request, the field's name must be
// one that the value went into, or must speak of a secret.
func (s *Set) findWeak(text, value string, request bool) (spans [][2]int) {
	quoted, _ := json.Marshal(value) // a string always encodes
	query := url.QueryEscape(value)
	for _, spelling := range slices.Compact([]string{value, query, strings.ReplaceAll(query, "+", "%20"), strings.ReplaceAll(query, "%21", "!"), string(quoted[1 : len(quoted)-1])}) {
		for _, span := range occurrences(text, spelling) {
			if rest := text[span[1]:]; rest != "" && !strings.Contains("&#\"'\\,;)}]< \r\n", rest[:1]) {
				continue
			}
			if name, ok := fieldBefore(text[max(0, span[0]-200):span[0]]); ok && (request || s.namesSecret(name)) {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// fieldBefore returns the name of the field whose value starts where text ends.
func fieldBefore(text string) (name string, ok bool) {
	head, ok := strings.CutSuffix(text, "=")
	if !ok {
		head, ok = strings.CutSuffix(text, "\"\r\n\r\n")
	}
	if !ok {
		head, ok = strings.CutSuffix(strings.TrimRight(text, `"\ `), ":")
		ok = ok && strings.HasSuffix(head, `"`)
		head = strings.TrimRight(head, `"\`)
	}
	name = head[strings.LastIndexAny(head, "?&;\" \n")+1:]
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	return name, ok
}

func (s *Set) namesSecret(name string) bool {
	return slices.Contains(s.fields, name) || value.IsSecretName(name)
}
