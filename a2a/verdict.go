package a2a

import (
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/research"
)

// opened reports whether a navigation led to a page that can be used.
func (r Reply) opened() bool {
	return r.Code == "" && research.Wall(r.Verdict) != research.Challenge
}

// filled reports whether a fill left every one of its fields right.
func (r Reply) filled() bool { return forms.Verdict(r.Verdict) == forms.Filled }

// isWrong reports whether the key found its field, and that does not hold the value.
func (k filledKey) isWrong() bool { return k.Ref != "" && !k.Verdict.OK() }
