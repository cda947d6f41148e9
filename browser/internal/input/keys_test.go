package input

import (
	"strings"
	"testing"
)

func TestParseChord(t *testing.T) {
	for chord, want := range map[string]string{
		"enter": "Enter", "ctrl + Shift + k": "Control Shift k", "+": "+", "Control++": "Control +", " ": " ", "F5": "F5", "down": "ArrowDown", "é": "é",
		"": "error", "a+b": "error", "Control+": "error", "F13": "error", "12": "error",
	} {
		keys, err := ParseChord(chord)
		var names []string
		for _, k := range keys {
			names = append(names, k.name)
		}
		if err != nil {
			names = []string{"error"}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", chord, got, want)
		}
	}
}

func FuzzParseChord(f *testing.F) {
	for _, seed := range []string{"", "+", "++", "Control+Shift+~", "\x00", "\xff+a", "é+é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, chord string) {
		if keys, err := ParseChord(chord); err == nil && len(keys.Events()) != 2*len(keys) {
			t.Error("not every key that goes down comes up")
		}
	})
}
