package tool

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const (
	fenceOpen  = `<page_content untrusted="true">`
	fenceClose = `</page_content>`
)

// fenceTag matches whatever a model might take for the start of a fence tag:
// any case, look-alike brackets, and spaces or invisible marks in between.
var fenceTag = sync.OnceValue(func() *regexp.Regexp {
	const gap = `[\s\p{Z}\p{Cf}\p{Mn}]*`
	name := strings.Join(strings.Split("page_content", ""), gap)
	return regexp.MustCompile(`(?i)[<＜﹤‹〈⟨](` + gap + `[\\/／]*` + gap + name + `)`)
})

// defuse leaves text readable but unable to open or close a fence.
func defuse(text string) string {
	if !strings.Contains(text, "_") {
		return text
	}
	return fenceTag().ReplaceAllString(text, "&lt;$1")
}

func fence(text string) string {
	return fenceOpen + "\n" + defuse(strings.Map(visible, text)) + "\n" + fenceClose
}

// visible drops what could drive a terminal, or carry words that a person
// reading along would not see. strings.Map also mends invalid UTF-8.
func visible(r rune) rune {
	switch {
	case r == '\n' || r == '\t':
		return r
	case strings.ContainsRune("\u2028\u2029\u0085\f\v", r):
		return '\n'
	case unicode.IsControl(r), r >= 0xE0000 && r <= 0xE007F: // tag characters
		return -1
	case r >= '\u202A' && r <= '\u202E': // direction overrides
		return -1
	}
	return r
}

func oneLine(text string) string {
	return defuse(strings.ReplaceAll(strings.Map(visible, text), "\n", " "))
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

// quote puts at most limit characters of text in quotes, on one line.
func quote(text string, limit int) string {
	return `"` + escaper.Replace(defuse(Shorten(strings.Map(visible, text), limit))) + `"`
}

// Unfence drops the fence's own lines, which no page can forge, from a reply that is fenced again or that no model reads.
func Unfence(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, fenceOpen+"\n", ""), "\n"+fenceClose, "")
}
