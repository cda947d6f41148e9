package wire

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// envelopeDepth is how deep the outcome may lie. Deeper lies data.
const envelopeDepth = 4

func (r *reader) json(body string) bool {
	documents := Documents(body)
	for _, document := range documents {
		r.node(document, 0)
		r.records(document, 0)
	}
	// Of JSON line by line, the last line tells whether it was cut.
	last := strings.Trim(body[strings.LastIndexByte(body, '\n')+1:], "\x1e ")
	opened := strings.IndexAny(body, "{[") == 0
	r.Broken = opened && (len(documents) == 0 || len(documents) > 1 && len(Documents(last)) == 0)
	return opened || len(documents) > 0
}

func (r *reader) node(node any, depth int) {
	if depth > envelopeDepth {
		return
	}
	switch node := node.(type) {
	case map[string]any:
		r.object(node, depth)
	case []any:
		if depth == 0 { // further in, a list is data
			r.list(node)
		}
	case string:
		if documents := Documents(node); len(documents) == 1 {
			r.node(documents[0], depth)
		}
	}
}

// list reads a batch or a socket frame, but not records with a status each.
func (r *reader) list(items []any) {
	for i, item := range items {
		explained := i+1 == len(items) || filled(items[i+1])
		if text, _ := item.(string); explained && namesError(text) && !r.echo(text) {
			r.take(Refuses)
		}
		if record, _ := item.(map[string]any); len(items) == 1 || !isRecord(record) || record["status"] == nil {
			r.node(item, 0)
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
	own, stored := &reader{echo: r.echo}, r.stored(object)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if name := words.Split(key); !asideKeys.Is(name) && (!stored || !attributes.Is(name)) {
			own.member(name, object[key], object, depth)
		}
	}
	text, _ := firstMessage(object)
	if r.echo(text) {
		text = ""
	}
	if depth == 0 {
		own.graph(object)
		own.summary(object, text)
	} else if depth == 1 && object["id"] == nil && badStatus.Is(words.Fold(text)) {
		own.take(Refuses)
	}
	if text != "" && own.Stance > Affirms {
		own.say("", text)
	}
	if stored && own.Stance == Refuses && !hasVerdict(object) {
		own.Stance = Doubts // it exists, so sending it again would make a second one
	}
	r.take(own.Stance)
	r.Riddle = r.Riddle || own.Riddle
	r.Work, r.Remark, r.SignIn = max(r.Work, own.Work), cmp.Or(r.Remark, own.Remark), r.SignIn || own.SignIn
	for _, message := range own.Messages {
		r.say(message.Name, message.Value)
	}
}

func hasVerdict(object map[string]any) bool {
	return filled(object["error"]) || filled(object["errors"]) || object["success"] != nil || object["ok"] != nil
}

// member reads one key of an object.
func (r *reader) member(name string, value any, object map[string]any, depth int) {
	text := scalar(value)
	switch {
	case errorKeys.Is(name), strings.HasSuffix(name, " user errors"):
		if filled(value) && !r.echo(text) {
			r.take(Refuses)
			r.gather("", value, 0)
		}
	case errorFlags.Is(name) && value == true, errorCodes.Is(name) && filled(value) && text != "200":
		r.take(Refuses)
	case successFlags.Is(name) && isFlag(value):
		r.flag(name, value, depth)
	case leftOut.Is(name) && filled(value) && depth <= 1:
		r.take(Doubts)
		r.gather("", value, 0)
	case countsChanges(name) && text == "0" && !anyCount(object) && !isRecord(object):
		r.take(Doubts)
	case statusKeys.Is(name) && text != "":
		r.status(name, text, object, depth)
		r.node(value, depth+1)
	case depth == 0 && text != "" && namesResult(name):
		r.status("result", text, object, depth)
		r.node(value, depth+1)
	case name == "components" && depth == 0:
		r.components(value)
	case strings.HasPrefix(name, "redirect") && signInPaths.Ends(words.Fold(strings.Split(text, "?")[0])):
		r.SignIn = true
	case holdsAnswers(name, value, depth):
		r.node(value, 0)
	default:
		r.node(value, depth+1)
	}
}

// countsChanges recognises "affected_rows", "deleted" and "modifiedCount".
func countsChanges(name string) bool {
	return countKeys.Is(name) || countKeys.Is(strings.TrimSuffix(name, " count"))
}

// namesResult recognises the result of a SOAP operation.
func namesResult(name string) bool { return name == "return" || strings.HasSuffix(name, " result") }

// holdsAnswers recognises the list of a batch, and tells [{"type": "error"}] from the messages of a chat.
func holdsAnswers(name string, value any, depth int) bool {
	if name != "messages" || depth > 0 {
		return name == "results" || name == "responses" || name == "actions"
	}
	list, _ := value.([]any)
	return !slices.ContainsFunc(list, func(item any) bool {
		message, _ := item.(map[string]any)
		return message["type"] == nil && message["level"] == nil && message["severity"] == nil
	})
}

// summary weighs what counts only at the top of an answer. message is the object's own.
func (r *reader) summary(object map[string]any, message string) {
	ofRecord := object["id"] != nil
	switch said := words.Read(message, ""); {
	case r.Stance == Silent && !ofRecord:
		r.plain(message)
	case r.Stance == Affirms && !ofRecord && said.Tone == words.Failure:
		r.take(Doubts)
	}
	for key, value := range object {
		name := words.Split(key)
		undone := (name == "created" || name == "updated") && value == false && len(object) == 1
		if r.Stance == Silent && (undone || troubleKeys.Is(name) && filled(value)) {
			r.take(Doubts)
		}
		r.Riddle = r.Riddle || len(object) == 1 && r.Stance == Silent && isRiddle(name, value)
		if text, _ := value.(string); (!ofRecord || text == message) && r.remarks(text) {
			r.Remark = text
		}
	}
}

// isRiddle reports whether an answer's only member may be a refusal: a false under an unknown name, or an unusual code.
func isRiddle(name string, value any) bool {
	if value == false {
		return !errorKeys.Is(name) && !errorFlags.Is(name)
	}
	number, err := strconv.Atoi(scalar(value))
	return err == nil && number > 1 && strings.HasSuffix(name, "code")
}

// remarks reports whether text is a sentence of the server's own that is not understood.
func (r *reader) remarks(text string) bool {
	if len(text) > maxPlain || strings.ContainsAny(text, "<{") || r.echo(text) {
		return false
	}
	said := words.Read(text, "")
	return strings.Contains(text, " ") != words.Unspaced(text) && words.IsSentence(text) && !said.Understood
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

// records collects the objects that have an identity beside their values. The
// id of an envelope around them is the message's, and proves no record.
func (r *reader) records(node any, depth int) {
	const maxRecords = 2000
	if depth > 2*envelopeDepth || len(r.Records) >= maxRecords {
		return
	}
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			r.records(item, depth+1)
		}
	case map[string]any:
		var c collector
		identified := false
		for key, value := range node {
			name := words.Split(key)
			identified = identified || namesIdentity(name) && filled(scalar(value)) && !r.echo(scalar(value))
			if _, nested := value.(map[string]any); !nested || !slices.Contains(envelopes, name) {
				c.tree(key, value, 0)
			}
			r.records(value, depth+1)
		}
		if identified {
			r.Records = append(r.Records, c.params)
		}
	}
}

// envelopes are the keys under which a message carries its content.
var envelopes = []string{"data", "payload", "params", "result", "response", "body", "input", "request", "values"}

func namesIdentity(name string) bool {
	return idKeys.Is(name) || strings.HasSuffix(name, " id") && !envelopeIDs.Is(name)
}
