package words

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Tone is what a message says about an action.
type Tone int

// The tones. Of several in one message, the later one here prevails.
const (
	Neutral Tone = iota
	Working      // "Saving…"
	Success
	Complaint // "is required", "already exists": also found in harmless small print
	Failure
)

// A Reading is what is known of a message.
type Reading struct {
	Tone Tone
	// Understood is set if every clause is one of success, a courtesy or a receipt.
	Understood bool
	// Undoes is set if its success is that something was taken away.
	Undoes bool
}

// maxClause is the most words of a clause that is understood. A longer one has room to say anything.
const maxClause = 9

var (
	failure, complaint, working        = Named("failure"), Named("complaint"), Named("working")
	already, perfect, occupied         = Named("already"), Named("perfect"), Named("occupied")
	negation, lateNegation, harmless   = Named("negation"), Named("late-negation"), Named("harmless")
	conditional, conditionalAnywhere   = Named("conditional"), Named("conditional-anywhere")
	done, undone, successfully, hedges = Named("done"), Named("undone"), Named("successfully"), Named("hedges")
	courtesies, receiptWords, personal = Named("courtesies"), Named("receipt-words"), Named("personal")
)

var (
	// names are what a message quotes or calls by an identifier, whose words are not its own.
	names = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"[^"]{1,120}"|“[^”]{1,120}”|«[^»]{1,120}»|(?:^|\s)['‘][^'’]{1,120}['’]|[\w-]+(?:[._/@][a-z\d][\w-]*)+|#?[\w-]*\d[\w-]*`)
	})
	// counted finds "Stored 3 entries.", which says no more than "Entries stored."
	counted   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL+) [1-9]\d* (\pL+)\.?$`) })
	sentences = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^.!;\n。！؛।?？؟]+[?？؟]?`) })
	clauses   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[,，、،:：–—]| - `) })
)

// Read reads a message. asked is the name of the control that was pressed, whose
// words are no hedge: "Draft saved" answers "Save draft", and not "Publish".
func Read(message, asked string) Reading {
	r := Reading{Understood: true}
	message = counted().ReplaceAllString(message, "$2 $1")
	for _, sentence := range sentences().FindAllString(names().ReplaceAllString(withoutHomographs(message), " "), -1) {
		folded := Fold(sentence)
		switch {
		case strings.ContainsAny(sentence, "?？؟"): // "Something wrong?" states nothing, and "Sure?" asks for more
			r.Understood = false
		case conditional.Starts(folded), conditionalAnywhere.In(folded):
			r.Understood = r.Understood && !hasSuccess(folded) // "If it is approved, …"
		default:
			r.sentence(sentence, harmless.Remove(folded), Fold(asked))
		}
	}
	return r
}

func (r *Reading) sentence(written, folded, asked string) {
	against := Neutral
	switch {
	case failure.In(folded), negatedSuccess(written):
		against = Failure
	case already.In(folded), perfect.In(folded) && occupied.In(folded):
		against = Complaint
	case r.clauses(written, asked):
		return
	case complaint.In(folded):
		against = Complaint
	case working.In(folded):
		against = Working
	}
	r.Tone, r.Understood = max(r.Tone, against), false
}

// clauses notes the successes of a sentence, and reports whether all of it is understood.
func (r *Reading) clauses(sentence, asked string) bool {
	all := true
	for _, clause := range clauses().Split(sentence, -1) {
		folded := harmless.Remove(Fold(clause))
		count := len(strings.Fields(folded))
		switch {
		case count > maxClause, hedged(folded, asked):
			all = false
		case statesSuccess(folded, count), answers(folded, asked):
			r.Tone, r.Undoes = max(r.Tone, Success), r.Undoes || undone.In(folded)
		case count > 0 && !courtesies.Starts(folded) && !announcesReceipt(folded, count):
			all = false
		}
	}
	return all
}

func hedged(clause, asked string) bool {
	rest := slices.DeleteFunc(strings.Fields(courtesies.Remove(clause)), func(word string) bool { return Holds(asked, word) })
	text := strings.Join(rest, " ")
	return hedges.In(text) || negation.In(text)
}

// statesSuccess goes by the end of a clause, since "sent to the waiting list" is not "sent".
func statesSuccess(clause string, count int) bool {
	rest := successfully.Remove(clause)
	if courtesies.Starts(clause) && !Unspaced(clause) {
		return false
	}
	return done.Ends(rest) || undone.Ends(rest) || rest != clause && count <= 6
}

// answers recognises the control's own verb in the past, followed by nothing
// that the control did not say: "Nodes exported to library" after "Export to library".
func answers(clause, asked string) bool {
	verb, _, _ := strings.Cut(asked, " ")
	stem, parts := strings.TrimRight(verb, "ey"), strings.Fields(clause)
	at := slices.IndexFunc(parts, func(word string) bool { return strings.HasPrefix(word, stem) && strings.HasSuffix(word, "ed") })
	if len(stem) < 3 || at < 0 || len(parts[at]) > len(stem)+len("ied") {
		return false
	}
	return !slices.ContainsFunc(parts[at+1:], func(word string) bool { return !Holds(asked, word) && !determiners.Is(word) })
}

var determiners = Named("determiners")

func announcesReceipt(clause string, count int) bool {
	return receiptWords.In(clause) && count <= 4 && len(receiptWords.Remove(clause)) <= len("your  is")+4
}

func hasSuccess(folded string) bool {
	return done.In(folded) || undone.In(folded) || successfully.In(folded)
}

// negatedSuccess finds "has not been saved" and its like, within one clause.
func negatedSuccess(sentence string) bool {
	const reach = 5
	for _, clause := range clauses().Split(sentence, -1) {
		parts := strings.Fields(harmless.Remove(Fold(clause)))
		for i, word := range parts {
			ahead := strings.Join(parts[i:min(len(parts), i+1+reach)], " ")
			afterItsVerb := i > 0 && lateNegation.Is(word) && hasSuccess(parts[i-1])
			if afterItsVerb || negation.Starts(ahead) && hasSuccess(ahead) {
				return true
			}
		}
	}
	return false
}

var homographs = []string{"schön", "lời", "lợi", "lối", "loi", "gia", "giá", "giả", "mar", "uz"}

// withoutHomographs drops the words that only their accents tell from a listed
// one: "danke schön" is not "schon", nor is Vietnamese "trả lời" a "lỗi".
func withoutHomographs(message string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(norm.NFC.String(message), " "), func(word string) bool {
		return slices.Contains(homographs, strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)))
	}), " ")
}

// IsSentence tells, in any language, what says something from what only names something.
func IsSentence(text string) bool {
	text = names().ReplaceAllString(text, " ")
	folded := Fold(text)
	if Unspaced(folded) {
		return utf8.RuneCountInString(folded) > 5
	}
	return folded != "" && HasFullStop(text) || strings.Count(folded, " ") >= 2
}

// HasFullStop reports whether a text ends as a sentence does. Thai and Lao have no such mark.
func HasFullStop(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	return unicode.In(last, unicode.Sentence_Terminal, unicode.Thai, unicode.Lao)
}

// Personal reports whether a text of failure is addressed to the reader, about
// what they have just done.
func Personal(text string) bool {
	folded := Fold(text)
	return personal.In(folded) || negatedSuccess(text) || Unspaced(folded)
}
