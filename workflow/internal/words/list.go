package words

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed lists/*.txt
var files embed.FS

// sections holds the text under each [name] of the files.
var sections = sync.OnceValue(func() map[string]string {
	all, name := map[string]string{}, ""
	paths, _ := fs.Glob(files, "lists/*.txt") // the pattern is well formed
	for _, path := range paths {
		text, _ := files.ReadFile(path) // it was just listed
		for line := range strings.Lines(string(text)) {
			switch line[0] {
			case '#':
			case '[':
				name = strings.Trim(line, "[]\r\n")
			default:
				all[name] += line
			}
		}
	}
	return all
})

// List is a set of phrases. Its methods take folded text.
type List struct {
	needles func() []string
}

// Named returns a list of lists/, whose phrases are separated by "|" or line
// ends. A phrase matches whole words; a trailing "*" lets its last word go on,
// and a phrase in a script that is written without spaces matches anywhere.
// Nothing is read until the list is used.
func Named(name string) List {
	return List{sync.OnceValue(func() []string {
		var needles []string
		for phrase := range strings.FieldsFuncSeq(sections()[name], func(r rune) bool { return r == '|' || r == '\n' }) {
			switch folded := Fold(phrase); {
			case folded == "":
			case Unspaced(folded):
				needles = append(needles, folded)
			case strings.HasSuffix(strings.TrimSpace(phrase), "*"):
				needles = append(needles, " "+folded)
			default:
				needles = append(needles, " "+folded+" ")
			}
		}
		return needles
	})}
}

func (l List) any(text string, found func(padded, needle string) bool) bool {
	padded := " " + text + " "
	for _, needle := range l.needles() {
		if found(padded, needle) {
			return true
		}
	}
	return false
}

// In reports whether a phrase stands anywhere in text.
func (l List) In(text string) bool { return l.any(text, strings.Contains) }

// Starts reports whether text begins with a phrase.
func (l List) Starts(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		return strings.HasPrefix(padded, needle) || strings.HasPrefix(padded[1:], needle)
	})
}

// Ends reports whether text ends with a phrase.
func (l List) Ends(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		at := strings.LastIndex(padded, needle)
		return at >= 0 && !strings.Contains(strings.TrimSuffix(padded[at+len(needle):], " "), " ") &&
			(!strings.HasSuffix(needle, " ") || at+len(needle) == len(padded))
	})
}

// Is reports whether text is a phrase and nothing more.
func (l List) Is(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		rest, ok := strings.CutPrefix(padded, needle)
		wordGoesOn := rest != "" && !strings.HasSuffix(needle, " ") && !strings.Contains(rest[:len(rest)-1], " ")
		return text == needle || ok && (rest == "" || wordGoesOn)
	})
}

// Remove takes every phrase out of text.
func (l List) Remove(text string) string {
	padded := " " + text + " "
	for _, needle := range l.needles() {
		padded = strings.ReplaceAll(padded, needle, " ")
	}
	return strings.TrimSpace(padded)
}
