package wire

import (
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// maxPlain is the longest text that is read as one message about the outcome.
const maxPlain = 400

var crashes = words.Named("crashes")

// plain reads a body, or a message in one, that is only text.
func (r *reader) plain(text string) {
	if r.echo(text) {
		return
	}
	text = strings.Trim(text, `"`)
	head := text[:min(len(text), maxPlain)]
	folded, said := words.Fold(head), words.Read(head, "")
	switch {
	case crashes.In(folded):
		r.take(Breaks)
	case len(text) > maxPlain:
		return
	case text == "false", text == "-1", badStatus.Is(folded), said.Tone == words.Failure:
		r.take(Refuses)
	case text == "0", said.Tone == words.Complaint:
		r.take(Doubts)
	case text == "1", goodStatus.Is(folded), said.Tone == words.Success:
		r.take(Affirms)
		return
	default:
		if !said.Understood && words.IsSentence(text) {
			r.Remark = text
		}
		return
	}
	r.say("", text)
}

// events reads a stream of server-sent events that has an error among them.
func (r *reader) events(body string) bool {
	failed := strings.Contains("\n"+strings.ReplaceAll(body, " ", "")+"\n", "\nevent:error\n")
	if failed {
		r.take(Refuses)
	}
	return failed
}
