package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Tone is what a message says about an action.
type Tone int

// The tones. Of several in one message, the later one here prevails.
const (
	Neutral   Tone = iota
	Working        // "Saving…"
	Complaint      // "is required", "already exists": also found in harmless small print
	Success
	Failure
)

// ToneOf reads a message.
func ToneOf(message string) Tone {
	tone := Neutral
	message = withoutHomographs(message)
	for sentence := range strings.FieldsFuncSeq(message, func(r rune) bool { return strings.ContainsRune(".!;\n。！؛।", r) }) {
		if !strings.ContainsAny(sentence, "?？؟") {
			tone = max(tone, sentenceTone(sentence))
			continue
		}
		// A question such as "Something wrong?" states nothing.
		if at := strings.LastIndexAny(sentence, "?？؟"); at >= 0 {
			if rest := sentenceTone(sentence[at:]); rest != Failure {
				tone = max(tone, rest)
			}
		}
	}
	// "Thanks! You are already subscribed."
	if tone == Success && Thanks(Fold(message)) && repeats(Fold(message)) {
		return Complaint
	}
	return tone
}

// withoutHomographs drops the words that only their accents tell from a listed
// one: "danke schön" is not "schon", nor is Vietnamese "trả lời" a "lỗi".
func withoutHomographs(message string) string {
	var out strings.Builder
	for rest := norm.NFC.String(message); rest != ""; {
		end := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsLetter))
		if end == 0 {
			_, end = utf8.DecodeRuneInString(rest)
		}
		if !slices.Contains(homographs, strings.ToLower(rest[:end])) {
			out.WriteString(rest[:end])
		}
		rest = rest[end:]
	}
	return out.String()
}

var homographs = []string{"schön", "lời", "lợi", "lối", "loi", "gia", "giá", "giả", "mar", "uz"}

func sentenceTone(written string) Tone {
	sentence := Fold(written)
	if sentence == "" || conditional.Starts(sentence) || conditionalAnywhere.In(sentence) {
		return Neutral
	}
	sentence = harmless.Remove(sentence)
	switch done := success.In(sentence); {
	case failure.In(sentence), done && negatedSuccess(written):
		return Failure
	case repeats(sentence):
		return Complaint
	case done && achieved(future.Before(sentence)) && !otherwise.In(sentence) && !instruction.Starts(sentence), thanks.In(sentence):
		return Success
	case complaint.In(sentence):
		return Complaint
	case working.In(sentence):
		return Working
	}
	return Neutral
}

// achieved reports whether folded text says that something was done.
func achieved(text string) bool { return success.In(text) && success.In(verbalNouns.Remove(text)) }

// repeats reports whether folded text says that something is there already.
func repeats(text string) bool { return already.In(text) || perfect.In(text) && occupied.In(text) }

// negatedSuccess finds "has not been saved" and its like, within one clause.
func negatedSuccess(sentence string) bool {
	const reach = 5
	for clause := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return strings.ContainsRune(",，،:–—", r) }) {
		parts := strings.Fields(harmless.Remove(Fold(clause)))
		for i, word := range parts {
			ahead := strings.Join(parts[i:min(len(parts), i+1+reach)], " ")
			if negation.Starts(ahead) && success.In(ahead) || i > 0 && lateNegation.Is(word) && success.In(parts[i-1]) {
				return true
			}
		}
	}
	return false
}

// Thanks reports whether folded text is courtesy alone, with no word of
// anything having been done.
func Thanks(text string) bool { return thanks.In(text) && !achieved(text) }

// Personal reports whether a text of failure is addressed to the reader, about
// what they have just done.
func Personal(text string) bool {
	folded := Fold(text)
	return personal.In(folded) || negatedSuccess(text) || Unspaced(folded) || !strings.ContainsFunc(folded, unicode.IsDigit) && strings.Count(folded, " ") < 2
}

// Addressed reports whether a text of success reads as said to the reader, as
// against the title of a section or a count in an advertisement.
func Addressed(text string) bool {
	folded := Fold(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	long := strings.Count(folded, " ") >= 3 && !strings.ContainsFunc(folded, unicode.IsDigit) || Unspaced(folded) && utf8.RuneCountInString(folded) > 5
	return long || unicode.Is(unicode.Sentence_Terminal, last) || thanks.In(folded) || personal.In(folded) || strings.Contains(folded, "successful")
}
