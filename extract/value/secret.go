package value

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/value/words"
)

// SecretMask stands where a secret was.
const SecretMask = "[secret]"

// maxSecretName is the most words of a name. A longer text is a sentence, which may merely mention a password.
const maxSecretName = 14

//go:embed secret_words.txt
var secretWords string

// SecretPatterns returns the vocabulary of [IsSecretName] for a page script that must decide by the same words. Each
// pattern, valid in Go and in JavaScript, is tested on a name's folded words with a space before and after each.
// Matches of "mention" are first replaced by a space. A name has at most maxWords, and card matches the digits of a card.
func SecretPatterns() (patterns map[string]string, maxWords int, card string) {
	phrases := map[string][]string{}
	for line := range strings.Lines(secretWords) {
		list, rest, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for phrase := range strings.SplitSeq(rest, ",") {
			phrases[list] = append(phrases[list], phrasePattern(strings.TrimSpace(phrase)))
		}
	}
	oneOf := func(lists ...string) string {
		var all []string
		for _, list := range lists {
			all = append(all, phrases[list]...)
		}
		return "(?:" + strings.Join(all, "|") + ")"
	}
	secret, about := oneOf("card", "secret"), oneOf("about")
	patterns = map[string]string{
		"secret":     " " + secret + " ",
		"credential": " " + oneOf("credential") + " (?:[0-9]+ )?$",
		"vague":      "^ " + oneOf("vague") + " $",
		"ordinary":   "^ " + oneOf("ordinary") + " $",
		"mention": " (?:" + oneOf("harmless") +
			"|" + secret + "(?: " + oneOf("between") + ")? " + about +
			"|" + about + " " + oneOf("of") + "(?: [^ ]+){0,3} " + secret + ") ",
	}
	for _, list := range []string{"card", "redeems", "challenge", "plain", "address"} {
		patterns[list] = " " + oneOf(list) + " "
	}
	return patterns, maxSecretName, cardPattern
}

func phrasePattern(phrase string) string {
	pattern := strings.Join(words.Split(phrase), " ?")
	if strings.HasPrefix(phrase, "*") {
		pattern = "[^ ]*" + pattern
	}
	if strings.HasSuffix(phrase, "*") {
		pattern += "[^ ]*"
	}
	return pattern
}

var secretRules = sync.OnceValue(func() map[string]*regexp.Regexp {
	rules := map[string]*regexp.Regexp{}
	sources, _, _ := SecretPatterns()
	for name, pattern := range sources {
		rules[name] = regexp.MustCompile(pattern)
	}
	return rules
})

// said remembers answers, since a page repeats the same few names in thousands of links.
var said = struct {
	sync.Mutex
	answers map[[2]string]bool
}{answers: map[[2]string]bool{}}

// says reports whether a name matches one of the [SecretPatterns].
func says(name, rule string) bool {
	const maxBytes, maxAnswers = 300, 4096
	if len(name) > maxBytes {
		return false
	}
	said.Lock()
	defer said.Unlock()
	answer, known := said.answers[[2]string{name, rule}]
	if !known {
		if len(said.answers) == maxAnswers {
			clear(said.answers)
		}
		answer = matchesRule(name, rule)
		said.answers[[2]string{strings.Clone(name), rule}] = answer
	}
	return answer
}

func matchesRule(name, rule string) bool {
	split := words.SplitName(strings.ReplaceAll(name, "(", " and ")) // a remark does not continue the name
	if len(split) == 0 || len(split) > maxSecretName {
		return false
	}
	spaced, rules := " "+strings.Join(split, " ")+" ", secretRules()
	return rules[rule].MatchString(spaced) && rules[rule].MatchString(rules["mention"].ReplaceAllString(spaced, " "))
}

// IsSecretName reports whether a label, a field's name or a key names a password, a card's number or security code,
// a one-time code, or a key or token. A name that only mentions one, such as "Password hint", does not.
func IsSecretName(name string) bool { return says(name, "secret") }

// IsCredentialName is [IsSecretName] for the name of a header, a parameter or a JSON key, among which a session or a
// signature is secret too.
func IsCredentialName(name string) bool { return IsSecretName(name) || says(name, "credential") }
