package embed

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/cenkalti/backoff/v5"
)

// A refusal is an endpoint's answer of another status than 200.
type refusal struct {
	status int
	said   string
	wait   error // its Retry-After, if it gave one
}

func newRefusal(response *http.Response, body []byte, key string) *refusal {
	// OpenAI and llama.cpp nest the message, Ollama does not, and others send text.
	var nested struct{ Error struct{ Message string } }
	var flat struct{ Error, Message string }
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat)
	said := cmp.Or(nested.Error.Message, flat.Error, flat.Message, string(body))
	if key != "" {
		said = strings.ReplaceAll(said, key, "(the key)")
	}
	r := &refusal{status: response.StatusCode, said: strings.TrimSpace(said)}
	if seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); seconds > 0 {
		r.wait = backoff.RetryAfter(seconds)
	}
	return r
}

func (r *refusal) Error() string {
	if r.said == "" {
		return fmt.Sprintf("the embedding endpoint answered HTTP %d", r.status)
	}
	return fmt.Sprintf("the embedding endpoint answered HTTP %d: %.300q", r.status, r.said)
}

func (r *refusal) Unwrap() error { return r.wait }

func isTransient(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && (r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError)
}

// mayBlameInput reports whether some server refuses an over-long text with this
// status. llama.cpp does so with 500.
func mayBlameInput(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && slices.Contains([]int{
		http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError,
	}, r.status)
}
