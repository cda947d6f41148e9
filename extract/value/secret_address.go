package value

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The fewest characters of a token: under a secret's name, under a credential's, and with only its shape to go by.
const (
	minSecret     = 3
	minCredential = 8
	minOpaque     = 16
)

// addressEnds are the characters that end an address in prose, Markdown, HTML or JSON.
const addressEnds = " \t\r\n\"'`<>()|"

var (
	addressParameter = regexp.MustCompile(`(?:[?&#;]|\\u0026)([\w.%\[\]-]{1,80})=([^?&#;\\]+)`)
	addressPassword  = regexp.MustCompile(`://[^/:@?#]*:([^/@?#]+)@`)
	webToken         = regexp.MustCompile(`\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)
	// standIn matches what a manual, a template or an earlier masking puts in a token's place.
	standIn = regexp.MustCompile(`(?i)^(?:[\[{$*…]|%5B|%7B|%3C|%s$|\.\.\.|your[_-]|(?-i:xxx+)$|(?:true|false|null|none|yes|undefined)$)`)
)

// HasToken reports whether an address holds something that signs its bearer in or acts for them: a password, a
// session, a signature, or the token of a reset or invitation link.
func HasToken(address string) bool { return len(tokenSpans(address)) > 0 }

// WithoutTokens replaces the tokens of every address in text by [SecretMask]. The text may be one address.
func WithoutTokens(text string) string {
	return ReplaceTokens(text, func(_, _ string) string { return SecretMask })
}

// ReplaceTokens replaces the tokens of every address in text by what with returns. It is given the address up to its
// query or its first token, and the token as it is written.
func ReplaceTokens(text string, with func(place, token string) string) string {
	var out strings.Builder
	done := 0
	for at := 0; ; {
		i := strings.IndexAny(text[at:], "/?#")
		if i < 0 {
			break
		}
		start := at + strings.LastIndexAny(text[at:at+i], addressEnds) + 1
		at = len(text)
		if length := strings.IndexAny(text[start:], addressEnds); length >= 0 {
			at = start + length
		}
		address := text[start:at]
		spans := tokenSpans(address)
		for _, span := range spans {
			place := address[:spans[0][0]]
			if query := strings.IndexAny(place, "?#"); query >= 0 {
				place = place[:query]
			}
			out.WriteString(text[done : start+span[0]])
			out.WriteString(with(place, address[span[0]:span[1]]))
			done = start + span[1]
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// tokenSpans returns where an address has tokens, in order and apart.
func tokenSpans(address string) (spans [][2]int) {
	add := func(from, to int) {
		if !standIn.MatchString(address[from:to]) {
			spans = append(spans, [2]int{from, to})
		}
	}
	address = strings.TrimRight(address, ".,:!]") // the sentence's own
	if strings.Contains(address, "@") {
		if m := addressPassword.FindStringSubmatchIndex(address); m != nil {
			add(m[2], m[3])
		}
	}
	if strings.Contains(address, "=") {
		for _, m := range addressParameter.FindAllStringSubmatchIndex(address, -1) {
			if isToken(unescaped(address[m[2]:m[3]]), address[m[4]:m[5]]) {
				add(m[4], m[5])
			}
		}
	}
	if strings.Contains(address, "eyJ") {
		for _, m := range webToken.FindAllStringIndex(address, -1) {
			add(m[0], m[1])
		}
	}
	for _, span := range pathTokens(address) {
		add(span[0], span[1])
	}
	return joinSpans(spans)
}

func joinSpans(spans [][2]int) (joined [][2]int) {
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span[0] < joined[last][1] {
			joined[last][1] = max(joined[last][1], span[1])
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func unescaped(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// isToken judges a parameter of an address.
func isToken(name, written string) bool {
	if len(written) < minSecret {
		return false
	}
	plain := unescaped(written)
	switch {
	case IsSecretName(name), IsCardNumber(plain) && says(name, "vague"):
		return true
	case len(plain) >= minCredential && says(name, "credential"):
		return true
	case isOpaque(plain), len(plain) >= minOpaque && !strings.ContainsAny(plain, " ,-_./"):
		if says(name, "vague") || says(name, "redeems") {
			return true
		}
	}
	return leadsToToken(written, plain)
}

// leadsToToken reports whether a parameter, such as the page to return to, is itself an address with a token.
func leadsToToken(written, plain string) bool {
	const longest = 4 << 10 // bounds the work on addresses inside addresses
	return len(written) <= longest && strings.ContainsAny(plain, "/?") && HasToken(plain)
}

// pathTokens finds the opaque steps of a path that come soon after one such as "reset" or "invite".
func pathTokens(address string) (spans [][2]int) {
	const reach = 2
	path, _, _ := strings.Cut(address, "?")
	steps := strings.Split(path, "/")
	first := 0
	if strings.Contains(path, "://") {
		first = 3 // past the host
	}
	at := 0
	for i, step := range steps {
		token, _, _ := strings.Cut(step, "#")
		if i > first && isOpaque(token) && slices.ContainsFunc(steps[max(first, i-reach):i], redeems) {
			spans = append(spans, [2]int{at, at + len(token)})
		}
		at += len(step) + 1
	}
	return spans
}

func redeems(step string) bool { return says(step, "redeems") }

// isOpaque reports whether text looks drawn at random, and not made of words and numbers as a slug or a file's name is.
func isOpaque(text string) bool {
	if len(text) < minOpaque || strings.ContainsAny(text, " ,") {
		return false
	}
	changes, last := 0, ' '
	for _, r := range text {
		letterMeetsDigit := unicode.IsLetter(last) && unicode.IsDigit(r) || unicode.IsDigit(last) && unicode.IsLetter(r)
		if letterMeetsDigit {
			changes += 2
		} else if unicode.IsLower(last) && unicode.IsUpper(r) {
			changes++
		}
		last = r
	}
	unbroken := !strings.ContainsAny(text, "-_./")
	return changes >= 6 || unbroken && changes >= 2 && strings.ContainsAny(text, "0123456789")
}
