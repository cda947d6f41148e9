package secrets

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A piece of a secret is masked too, since pages and replies cut text. A short
// piece is not: it would garble other text, and a caller could find a secret
// letter by letter from which of its guesses come back masked.
const (
	gram       = 6  // the shortest secret, and the shortest start of one at a cut
	unbounded  = 8  // a shorter secret is masked only where it is no part of a longer word or number
	mixedPiece = 10 // characters, of a piece that is neither a word nor a number
	digitPiece = 12
	wordPiece  = 16

	// A text of longText bytes may have been cut without an ellipsis.
	longText = 64
	// maxPlaces bounds the work on a secret that repeats itself.
	maxPlaces = 8
)

// A needle is one canonical spelling of a secret.
type needle struct {
	text    []byte
	encoded bool // in base64 or hexadecimal
	fringed bool // it begins or ends with a + or a \, which text lacks
}

type place struct {
	needle *needle
	offset int
}

// An index finds needles, and pieces of them, by every run of gram bytes.
type index struct {
	places map[[gram]byte][]place
	starts []bool // by the first two bytes of a run, to spare most look-ups
}

func (x *index) add(value string) {
	if x.places == nil {
		x.places, x.starts = map[[gram]byte][]place{}, make([]bool, 1<<16)
	}
	quoted, _ := json.Marshal(value) // a string always encodes
	x.insert(false, value, string(quoted[1:len(quoted)-1]))
	x.insert(true, hex.EncodeToString([]byte(value)))
	// Inside a longer base64 text, a value has one of three spellings. The
	// characters at its ends also depend on its neighbours, and are left out.
	for shift := range 3 {
		padded := append(make([]byte, shift), value...)
		start, end := (shift*8+5)/6, len(padded)*8/6
		x.insert(true, base64.StdEncoding.EncodeToString(padded)[start:end], base64.URLEncoding.EncodeToString(padded)[start:end])
	}
}

func (x *index) insert(encoded bool, spellings ...string) {
	var last []byte
	for _, spelling := range spellings {
		n := &needle{canonical(spelling, false).text, encoded, strings.Trim(spelling, `+\`) != spelling}
		if bytes.Equal(n.text, last) {
			continue
		}
		last = n.text
		repeats := map[[gram]byte]int{}
		for i := 0; i+gram <= len(n.text); i++ {
			run := [gram]byte(n.text[i:])
			if repeats[run]++; repeats[run] <= maxPlaces {
				x.places[run] = append(x.places[run], place{n, i})
				x.starts[int(run[0])<<8|int(run[1])] = true
			}
		}
	}
}

// A hit is a range of a canonical text.
type hit struct {
	start, end int
	needle     *needle
}

func (x *index) find(text string) (spans [][2]int) {
	if x.places == nil || len(text) < gram {
		return nil
	}
	hits := x.search(canonical(text, false).text)
	if len(hits) == 0 {
		return nil
	}
	c := canonical(text, true)
	for _, h := range hits {
		from := c.origin(h.start, h.end)
		span := [2]int{int(from[0]), int(from[1])}
		if h.needle.encoded {
			span = widened(text, span)
		} else if len(h.needle.text) < unbounded && !c.standsAlone(h) {
			continue
		} else if h.needle.fringed {
			span = withFringe(text, span)
		}
		spans = append(spans, span)
	}
	return spans
}

func (x *index) search(text []byte) (hits []hit) {
	for i := 0; i+gram <= len(text); i++ {
		if !x.starts[int(text[i])<<8|int(text[i+1])] {
			continue
		}
		reach := i
		for _, p := range x.places[[gram]byte(text[i:])] {
			rest, end := p.needle.text[p.offset:], i+gram
			for end < len(text) && end-i < len(rest) && text[end] == rest[end-i] {
				end++
			}
			cut := p.offset == 0 && isCutAt(text, end)
			if end-i == len(p.needle.text) || cut && !p.needle.encoded || telling(text[i:end], p.needle.encoded) {
				hits, reach = append(hits, hit{i, end, p.needle}), max(reach, end-wordPiece)
			}
		}
		i = reach
	}
	return hits
}

// isCutAt reports whether a text looks shortened at that place.
func isCutAt(text []byte, end int) bool {
	return bytes.HasPrefix(text[end:], []byte("…")) || bytes.HasPrefix(text[end:], []byte("...")) || end == len(text) && end >= longText
}

// telling reports whether a piece is too long to be there by chance.
func telling(piece []byte, encoded bool) bool {
	switch length := utf8.RuneCount(piece); {
	case length < mixedPiece:
		return false
	case encoded || !bytes.ContainsFunc(piece, notLetter):
		return length >= wordPiece
	case !slices.ContainsFunc(piece, func(b byte) bool { return !isDigit(b) }):
		return length >= digitPiece
	}
	return true
}

// standsAlone reports whether a hit is all of its word, and is not spread over
// several: a code such as 202412 must not mask a part of the date 2024-12-25.
func (c *canon) standsAlone(h hit) bool {
	joined := func(inner, outer int) bool {
		if outer < 0 || outer >= len(c.text) || !alike(rune(c.text[inner]), rune(c.text[outer])) {
			return false
		}
		return c.from[max(inner, outer)][0] == c.from[min(inner, outer)][1]
	}
	whole := c.origin(h.start, h.end)
	grouped := int(whole[1]-whole[0]) > h.end-h.start && isDigit(c.text[h.end-1]) && h.end < len(c.text) && isDigit(c.text[h.end])
	return !joined(h.start, h.start-1) && !joined(h.end-1, h.end) && !grouped
}

func standsAlone(text string, span [2]int) bool {
	return (span[0] == 0 || !alike(rune(text[span[0]-1]), rune(text[span[0]]))) && (span[1] == len(text) || !alike(rune(text[span[1]-1]), rune(text[span[1]])))
}

// alike reports whether two bytes are both digits or both ASCII letters.
func alike(a, b rune) bool {
	digits, letters := unicode.IsDigit(a) && unicode.IsDigit(b), unicode.IsLetter(a) && unicode.IsLetter(b)
	return max(a, b) < utf8.RuneSelf && (digits || letters)
}

// widened takes in the base64 characters at each end, which hold a few of the
// secret's bits. A + among them is not in the canonical text, and may be escaped.
func widened(text string, span [2]int) [2]int {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"
	edge := func(has func(unit string) bool) (size int, plus bool) {
		for _, unit := range append([]string{"%2B", "%2F"}, strings.Split(alphabet, "")...) {
			if has(unit) {
				return len(unit), unit == "+" || unit == "%2B"
			}
		}
		return 0, false
	}
	for size, more := 0, true; more; span[0] -= size {
		size, more = edge(func(unit string) bool { return strings.HasSuffix(text[:span[0]], unit) })
	}
	for size, more := 0, true; more; span[1] += size {
		size, more = edge(func(unit string) bool { return strings.HasPrefix(text[span[1]:], unit) })
	}
	return span
}

// withFringe takes in the plus signs and backslashes at each end, escaped or not.
func withFringe(text string, span [2]int) [2]int {
	for last := [2]int{-1, -1}; span != last; {
		last = span
		for _, unit := range []string{"+", `\`, "%2B", "%2b", "%5C", "%5c"} {
			if strings.HasSuffix(text[:span[0]], unit) {
				span[0] -= len(unit)
			}
			if strings.HasPrefix(text[span[1]:], unit) {
				span[1] += len(unit)
			}
		}
	}
	return span
}
