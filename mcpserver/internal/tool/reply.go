package tool

import "encoding/json"

// Reply is the finished answer to a call: scrubbed, fenced and capped.
type Reply struct {
	Tool string `json:"tool"`
	// Verdict is the one that decides the outcome, if the reply has any.
	Verdict Verdict `json:"verdict,omitempty"`
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text"`
	// Result is the typed result. Its strings may come from a page.
	Result json.RawMessage `json:"result,omitempty"`
	Error  *Failure        `json:"error,omitempty"`
	Images []Image         `json:"images,omitempty"`
}

// Failure is the typed form of an ERROR line.
type Failure struct {
	Code  string `json:"code"`
	Cause string `json:"cause"`
	Next  string `json:"next"`
}

// Image is a picture in a reply.
type Image struct {
	MIME string `json:"mime"`
	Data []byte `json:"data"`
}

// Render lets a reply be the result of a tool that relays it. The dispatcher
// passes such a result on as it is.
func (Reply) Render(*Text) {}
