package memorytools

import (
	"strings"
	"testing"
)

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{"", "a {{fact:b}} c {{fact: d }}", "{{fact:", "{{fact:{{fact:a}}}}", "{{secret:x}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		same := func(key string) (string, error) { return factOpens + key + factCloses, nil }
		got, err := expand(text, same)
		if err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) && got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}
