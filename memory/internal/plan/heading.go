package plan

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// englishWords are common in English, and no words of other languages.
	englishWords = " the you your our with and about get how what where which should tell request "

	// plainWords make up the headings of forms that are about nobody in particular.
	plainWords = " us up out step form free home mailing postal email phone company business enquiry inquiry message feedback survey comment " +
		"reply leave send quote demo trial basic general location summary review " +
		"kontakt kontaktdaten personliche anschrift nachricht personnelles personales personali pessoais contacto contato contatti und et y e "
)

// isRead reports whether a heading is understood well enough that it would be noticed if it named someone else. That
// holds for English, and otherwise only if no word is unknown: one known word, as in "Contact de urgență", is not enough.
func isRead(heading string) bool {
	words := Words(heading)
	if anyIn(englishWords, words) || namesOwnPurpose(heading) || addressesUser(words) {
		return true
	}
	return !slices.ContainsFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsLetter) && !in(ownParts+fillers+noObject+plainWords, word)
	})
}
