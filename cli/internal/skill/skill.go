// Package skill holds the file that teaches a coding agent the shell workflow.
package skill

import _ "embed" // the file

// Text is the content of SKILL.md.
//
//go:embed SKILL.md
var Text string
