package embed

import (
	"fmt"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestEndpoints(t *testing.T) {
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer key":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/v1/embeddings":
			fmt.Fprint(w, `{"data":[{"index":1,"embedding":[0,2]},{"index":0,"embedding":[3,4]}]}`)
		case r.URL.Path == "/api/embed":
			fmt.Fprint(w, `{"embeddings":[[3,4],[0,2]]}`)
		default:
			fmt.Fprint(w, `{"embeddings":[[3,4],[0,0]]}`)
		}
	}))
	for path, works := range map[string]bool{"": true, "/v1/": true, "/v1/embeddings": true, "/api/embed": true, "/api/embeddings": true, "/zeros": false} {
		e, err := Endpoint(server.URL+path, "model", "key")
		if err != nil {
			t.Fatal(err)
		}
		got, err := e.Embed(t.Context(), []string{"a", "b"})
		if works != reflect.DeepEqual(got, [][]float32{{0.6, 0.8}, {0, 1}}) || works != (err == nil) {
			t.Errorf("%s: %v, %v", path, got, err)
		}
	}
}

func FuzzParseVectors(f *testing.F) {
	f.Add(`{"data":[{"index":1,"embedding":[1]},{"index":1,"embedding":[1]}]}`)
	f.Add(`{"embeddings":[[1],[1,2]]}`)
	f.Fuzz(func(t *testing.T, body string) {
		if vectors, err := parseVectors([]byte(body), 2); err == nil && (len(vectors[0]) == 0 || len(vectors[0]) != len(vectors[1])) {
			t.Errorf("accepted %v", vectors)
		}
	})
}

func TestDownloadRefusesAnotherFile(t *testing.T) {
	dir := t.TempDir()
	hub := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "a login page") }))
	err := Encoder.Download(t.Context(), hub.URL, dir, func(int64, int64) {})
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "not the expected file") || len(left) > 0 {
		t.Errorf("%v, leaving %v", err, left)
	}
}
