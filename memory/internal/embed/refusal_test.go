package embed

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// server answers without a socket, so that a test's clock can skip the waits.
type server func(texts []string) (status int, body string)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) {
	var asked struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return nil, err
	}
	status, body := s(asked.Input)
	header := http.Header{}
	switch status {
	case http.StatusTooManyRequests:
		header.Set("Retry-After", "7")
	case http.StatusOK:
		var vectors []string
		for _, text := range asked.Input { // the first letter tells whose vector it is
			vectors = append(vectors, fmt.Sprintf("[%d,%d]", text[0]-'a', 'b'-text[0]+1))
		}
		body = `{"embeddings":[` + strings.Join(vectors, ",") + `]}`
	}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func (s server) embed(t *testing.T, texts ...string) ([][]float32, error) {
	e := &endpoint{url: "http://embed.test/", model: "model", key: "sk-secret", client: &http.Client{Transport: s}}
	return e.Embed(t.Context(), texts)
}

func TestAnOverLongTextGetsTheVectorOfItsStart(t *testing.T) {
	for _, status := range []int{400, 413, 422, 500} {
		synctest.Test(t, func(t *testing.T) {
			vectors, err := server(func(texts []string) (int, string) {
				if slices.ContainsFunc(texts, func(text string) bool { return len(text) > 100 }) {
					return status, "too long"
				}
				return 200, ""
			}).embed(t, "a", "a", "c"+strings.Repeat("語", 900), "a", "c")
			if got := fmt.Sprint(vectors); err != nil || got != "[[0 1] [0 1] [1 0] [0 1] [1 0]]" {
				t.Errorf("%d: %s, %v", status, got, err)
			}
		})
	}
}

func TestRateLimitsAndOutagesAreRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		statuses, start := []int{429, 503, 200}, time.Now()
		_, err := server(func([]string) (status int, _ string) {
			status, statuses = statuses[0], statuses[1:]
			return status, ""
		}).embed(t, "a")
		if err != nil || time.Since(start) < 7*time.Second {
			t.Errorf("%v after %s", err, time.Since(start))
		}
	})
}

func TestARefusalQuotesTheServer(t *testing.T) {
	for _, c := range []struct {
		status, requests int
		body, want       string
	}{
		{404, 1, `{"error":"model \"x\" not found, try pulling it first"}`, "try pulling it first"},
		{401, 1, `{"error":{"message":"Incorrect key sk-secret"}}`, `HTTP 401: "Incorrect key (the key)"`},
		{400, 2, "no such\nmodel", `"no such\nmodel"`},
		{503, maxTries, "loading", "loading"},
	} {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			_, err := server(func([]string) (int, string) { requests++; return c.status, c.body }).embed(t, "a", "c")
			if err == nil || !strings.Contains(err.Error(), c.want) || requests != c.requests {
				t.Errorf("%d: %v after %d requests", c.status, err, requests)
			}
		})
	}
}
