package inventory

import (
	"bytes"
	"compress/zlib"
	"slices"
	"strings"
	"testing"
)

func pack(lines string) []byte {
	out := bytes.NewBufferString("# Sphinx inventory version 2\n# Project: P\n# Version: 1\n# The remainder of this file is compressed using zlib.\n")
	w := zlib.NewWriter(out)
	_, _ = w.Write([]byte(lines))
	_ = w.Close()
	return out.Bytes()
}

func TestParse(t *testing.T) {
	got := Parse(pack("str.join py:method 1 library/stdtypes.html#$ -\nbroken\nbase class std:term -1 glossary.html#term-base -\nintro std:doc -1 $ First steps\n"))
	if want := []Item{{"str.join", "library/stdtypes.html"}, {"base class", "glossary.html"}, {"First steps", "intro"}}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := Parse([]byte("<html>\n\n\n\nNot found")); got != nil {
		t.Errorf("a page gave %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a py:class 1 a.html#$ -\n")
	f.Fuzz(func(t *testing.T, lines string) {
		for _, item := range append(Parse([]byte(lines)), Parse(pack(lines))...) {
			if strings.Contains(item.Page, "#") {
				t.Fatalf("got %q", item)
			}
		}
	})
}
