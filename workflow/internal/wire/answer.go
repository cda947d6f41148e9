package wire

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Stance is what a response body says of the request. Of several in one body,
// the later one here prevails.
type Stance int

// The stances.
const (
	Silent  Stance = iota
	Affirms        // "ok": true, or the new record's id
	Doubts         // nothing was changed, or only a part
	Refuses
	Breaks // the server's own fault
)

// Answer is the reading of a response body.
type Answer struct {
	Stance Stance
	// Messages explain a stance worse than Affirms. Name is the key that a
	// message stood under, which is often a field's name.
	Messages []Param
	Markup   bool // the body is HTML
	Whole    bool // the body is a whole HTML document
	Blank    bool // the markup has no text, like the shell of a single-page app
	SignIn   bool // the body asks for a password
	// Unfinished is set if the body says that the work is queued or under way.
	Unfinished bool
	// Returned is set for a function's return value, which comes under a 200
	// whatever it says.
	Returned bool
	// Remark is a message of the body's that is in no known words.
	Remark string
}

// ReadAnswer reads a response body. Text for which echo is true is the user's
// own, come back, and says nothing about the outcome.
func ReadAnswer(body string, echo func(string) bool) Answer {
	r := reader{echo: echo}
	body = strings.TrimSpace(body)
	switch {
	case r.enclosed(body), body == "" || Binary(body):
	case body[0] == '<':
		r.markup(body)
	case r.flight(body), r.delta(body):
	case strings.Contains("\n"+strings.ReplaceAll(body, " ", "")+"\n", "\nevent:error\n"):
		r.take(Refuses)
	default:
		documents := Documents(body)
		for _, document := range documents {
			r.node(document, 0)
		}
		if len(documents) == 0 && looksLikeQuery(body) {
			r.flat(body)
		} else if len(documents) == 0 {
			r.plain(body)
		}
	}
	return r.Answer
}

type reader struct {
	Answer
	echo func(string) bool
}

const (
	maxMessages   = 20
	envelopeDepth = 4 // deeper than this lies data, not the outcome
)

func (r *reader) take(stance Stance) { r.Stance = max(r.Stance, stance) }

func (r *reader) say(name, message string) {
	if p := (Param{name, message}); len(r.Messages) < maxMessages && !slices.Contains(r.Messages, p) {
		r.Messages = append(r.Messages, p)
	}
}

func (r *reader) node(node any, depth int) {
	if depth > envelopeDepth {
		return
	}
	switch node := node.(type) {
	case map[string]any:
		r.object(node, depth)
	case []any:
		// A list at the top is a batch or a socket frame, unless it is of records
		// with a status each; further in it is data.
		if depth == 0 {
			for i, item := range node {
				if text, ok := item.(string); ok && !r.echo(text) && namesError(text) && (i+1 == len(node) || filled(node[i+1])) {
					r.take(Refuses)
				}
				if record, _ := item.(map[string]any); len(node) == 1 || !isRecord(record) || record["status"] == nil {
					r.node(item, 0)
				}
			}
		}
	case string:
		if documents := Documents(node); len(documents) == 1 {
			r.node(documents[0], depth)
		}
	}
}

// isRecord tells a record from one answer of a batch, which has an id too.
func isRecord(object map[string]any) bool {
	return object["id"] != nil && object["body"] == nil && object["headers"] == nil
}

// stored reports whether object is the saved record: it has an id and one of the user's values.
func (r *reader) stored(object map[string]any) bool {
	return filled(object["id"]) && slices.ContainsFunc(slices.Collect(maps.Values(object)), func(value any) bool { return r.echo(scalar(value)) })
}

func namesError(text string) bool {
	return len(text) < 40 && !strings.Contains(text, " ") && badStatus.Ends(words.Split(text))
}

func (r *reader) object(object map[string]any, depth int) {
	own, stored := reader{echo: r.echo}, r.stored(object)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name, value := words.Split(key), object[key]
		switch {
		case asideKeys.Is(name), stored && attributes.Is(name):
		case errorKeys.Is(name) || strings.HasSuffix(name, " user errors"):
			if text, _ := value.(string); filled(value) && !r.echo(text) {
				own.take(Refuses)
				own.gather("", value, 0)
			}
		case errorFlags.Is(name) && value == true, errorCodes.Is(name) && filled(value) && scalar(value) != "200":
			own.take(Refuses)
		case successFlags.Is(name) && isFlag(value):
			own.flag(name, value, depth)
		case leftOut.Is(name) && filled(value) && depth <= 1:
			own.take(Doubts)
			own.gather("", value, 0)
		case countKeys.Is(name) && scalar(value) == "0" && !anyCount(object):
			own.take(Doubts)
		case statusKeys.Is(name) && scalar(value) != "":
			r.Unfinished = r.Unfinished || busyStatus.Is(words.Split(scalar(value)))
			own.status(name, value, object, depth)
			own.node(value, depth+1)
		case depth == 0 && (name == "return" || strings.HasSuffix(name, " result")) && scalar(value) != "": // a SOAP operation's
			own.status("result", value, object, depth)
			own.node(value, depth+1)
		case name == "components" && depth == 0:
			own.components(value)
		case name == "id" || strings.HasSuffix(name, " id") || name == "reference" || name == "ref" || name == "receipt" || name == "confirmation":
			if filled(value) && object["jsonrpc"] == nil && !strings.HasPrefix(name, "request") && !strings.HasPrefix(name, "trace") {
				own.take(Affirms)
			}
		case strings.HasPrefix(name, "redirect") && signInPaths.In(words.Fold(scalar(value))):
			r.SignIn = true
		case name == "results" || name == "messages" && depth == 0 && typedMessages(value) || name == "responses" || name == "actions":
			own.node(value, 0)
		default:
			own.node(value, depth+1)
		}
	}
	if depth == 0 {
		own.graph(object)
		own.summary(object)
	} else if text, _ := firstMessage(object); depth == 1 && object["id"] == nil && badStatus.Is(words.Fold(text)) && !r.echo(text) {
		own.take(Refuses)
	}
	if text, ok := firstMessage(object); ok && own.Stance > Affirms && !r.echo(text) {
		own.say("", text)
	}
	if stored && own.Stance == Refuses && !filled(object["error"]) && !filled(object["errors"]) && object["success"] == nil && object["ok"] == nil {
		own.Stance = Doubts // it exists, so sending it again would make a second one
	}
	r.take(own.Stance)
	r.Unfinished, r.Remark = r.Unfinished || own.Unfinished, cmp.Or(r.Remark, own.Remark)
	for _, message := range own.Messages {
		r.say(message.Name, message.Value)
	}
}

// summary weighs what counts only at the top of an answer.
func (r *reader) summary(object map[string]any) {
	text, _ := firstMessage(object)
	switch {
	case r.echo(text):
	case r.Stance == Silent:
		if r.plain(text); r.Stance == Silent {
			r.Remark = text
		}
	case r.Stance == Affirms && object["id"] == nil && words.ToneOf(text) == words.Failure:
		r.take(Doubts)
	}
	for key, value := range object {
		name := words.Split(key)
		if r.Stance == Silent && (troubleKeys.Is(name) && filled(value) || (name == "created" || name == "updated") && value == false && len(object) == 1) {
			r.take(Doubts)
		}
	}
}

// typedMessages tells [{"type": "error"}] from the messages of a chat.
func typedMessages(value any) bool {
	list, _ := value.([]any)
	return !slices.ContainsFunc(list, func(item any) bool {
		message, _ := item.(map[string]any)
		return message["type"] == nil && message["level"] == nil && message["severity"] == nil
	})
}

// graph reads a GraphQL answer whose one mutation came back empty, or with both
// a result and errors.
func (r *reader) graph(object map[string]any) {
	data, _ := object["data"].(map[string]any)
	for key, result := range data {
		if len(object) == 1 && len(data) == 1 && (result == nil || result == false) && !errorKeys.Is(words.Split(key)) {
			r.take(Doubts)
		}
		if record, _ := result.(map[string]any); len(object) == 2 && filled(object["errors"]) && record["id"] != nil {
			r.Stance = Doubts
		}
	}
}

func (r *reader) flag(name string, value any, depth int) {
	switch {
	case filled(value) && !strings.EqualFold(scalar(value), "n"):
		r.take(Affirms)
	case depth == 0 || !attributes.Is(name):
		// Inside a record some are its attributes: an invitation not yet accepted.
		r.take(Refuses)
	}
}

func (r *reader) status(name string, value any, object map[string]any, depth int) {
	text := scalar(value)
	if r.echo(text) {
		return
	}
	outcome := name == "status" || name == "result" || name == "d"
	if number, err := strconv.Atoi(text); err == nil {
		message, _ := firstMessage(object)
		tone := words.ToneOf(message)
		switch numbered := outcome || strings.HasSuffix(name, "code") || name == "ret" || name == "rc" || name == "http status"; {
		case !numbered || depth > 1 || tone == words.Success:
		case number >= 500 && number < 600 && !isRecord(object):
			r.take(Breaks)
		case number >= 400 && number < 500 && !isRecord(object), number < 0, tone == words.Failure, tone == words.Complaint:
			r.take(Refuses)
		case number >= 200 && number < 300:
			r.take(Affirms)
		case (number > 1 || number == 0 && outcome) && message != "" && depth == 0 && !filled(object["data"]) && !goodStatus.Is(words.Fold(message)):
			r.take(Doubts)
		}
		return
	}
	_, explained := firstMessage(object)
	switch folded := words.Split(text); {
	case !outcome && name != "state" && name != "typename" && object["id"] != nil && len(object) > 3 && !explained:
		// a record's own type, level or kind
	case outcome && strings.EqualFold(text, "false"):
		r.take(Refuses)
	case len(folded) > 40 || nothing.Is(folded) && folded != "ok" && folded != "success":
	case badStatus.Ends(folded), badStatus.Starts(folded) && name != "typename":
		r.take(Refuses)
	case openStatus.Is(folded), strings.HasSuffix(name, "code") && depth <= 1 && object["id"] == nil && words.ToneOf(folded) == words.Complaint:
		r.take(Doubts)
	case goodStatus.Ends(folded):
		r.take(Affirms)
	}
}
