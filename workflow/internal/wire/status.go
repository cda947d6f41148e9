package wire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// status reads a key that may tell the outcome, by a word or by a number.
func (r *reader) status(name, text string, object map[string]any, depth int) {
	if r.echo(text) {
		return
	}
	outcome := name == "status" || name == "result" || name == "d"
	if number, err := strconv.Atoi(text); err == nil {
		if depth <= 1 && (outcome || strings.HasSuffix(name, "code") || slices.Contains([]string{"ret", "rc", "http status"}, name)) {
			r.code(number, outcome, object, depth)
		}
		return
	}
	_, explained := firstMessage(object)
	ofOutcome := outcome || name == "state" || name == "typename"
	bareCode := strings.HasSuffix(name, "code") && depth <= 1 && object["id"] == nil
	switch folded := words.Split(text); {
	case !ofOutcome && !explained && object["id"] != nil && len(object) > 3: // a record's own type, level or kind
	case outcome && strings.EqualFold(text, "false"):
		r.take(Refuses)
	case goodStatus.Ends(folded) && !badStatus.In(folded) && !openStatus.Is(folded):
		r.take(Affirms)
		r.Work = max(r.Work, Finished)
	case len(folded) > 40, nothing.Is(folded):
	case badStatus.Ends(folded), badStatus.Starts(folded) && name != "typename":
		r.take(Refuses)
	case openStatus.Is(folded), bareCode && words.Read(folded, "").Tone == words.Complaint:
		r.take(Doubts)
	case busyStatus.Is(folded):
		r.Work = Unfinished
	}
}

// code reads a numbered status. Only HTTP's numbers mean the same everywhere, so the message decides for others.
func (r *reader) code(number int, outcome bool, object map[string]any, depth int) {
	message, _ := firstMessage(object)
	tone, class := words.Read(message, "").Tone, number/100
	unusual := number > 1 || number == 0 && outcome
	onlyMessage := message != "" && depth == 0 && !filled(object["data"])
	switch {
	case tone == words.Success:
	case class == 5 && !isRecord(object):
		r.take(Breaks)
	case class == 4 && !isRecord(object), number < 0, tone >= words.Complaint:
		r.take(Refuses)
	case class == 2:
		r.take(Affirms)
	case unusual && onlyMessage && !goodStatus.Is(words.Fold(message)):
		r.take(Doubts)
	}
}

// Objects reports whether one value of a query, such as status=failed, tells of a failure.
func Objects(p Param) bool {
	r := reader{echo: func(string) bool { return false }}
	r.object(map[string]any{p.Name: p.Value}, 0)
	return r.Stance >= Refuses
}
