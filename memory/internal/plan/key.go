package plan

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Key returns the spelling from which a stored record's id is made, so two facts are one if their keys have the same.
// It is a part of the stored format and must never change, unlike [Fold]: a record whose id moved could no longer be
// found or forgotten.
func Key(text string) string {
	bare := strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss")))
	return strings.Join(strings.FieldsFunc(norm.NFC.String(bare), separates), " ")
}
