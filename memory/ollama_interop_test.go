//go:build interop

package memory_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/memory"
)

// ollama starts a real server, from conda-forge, and returns its address.
func ollama(t *testing.T) string {
	prefix := filepath.Join(testkit.Root(t), ".cache", "ollama-0.24.0")
	program := filepath.Join(prefix, "bin", "ollama")
	if _, err := os.Stat(program); err != nil {
		if output, err := exec.Command("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "ollama=0.24.0=cpu*").CombinedOutput(); err != nil {
			t.Fatalf("install Ollama with micromamba: %v\n%s", err, output)
		}
	}
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := "http://" + free.Addr().String()
	check(t, free.Close())
	server := exec.Command(program, "serve")
	server.Env = []string{"HOME=" + t.TempDir(), "OLLAMA_HOST=" + address, "OLLAMA_NO_CLOUD=1"}
	check(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	testkit.Eventually(t, "Ollama", func() bool {
		response, err := http.Get(address)
		return err == nil && response.Body.Close() == nil
	})
	return address
}

// importMiniLM hands Ollama the downloaded weights, and the small files by which it
// knows a sentence encoder.
func importMiniLM(t *testing.T, address, name string) {
	dir := must(memory.Model{Cache: filepath.Join(testkit.Root(t), ".cache")}.Download(t.Context(), nil))
	vocabulary := map[string]int{}
	for token := range strings.Lines(string(must(os.ReadFile(filepath.Join(dir, "vocab.txt"))))) {
		vocabulary[strings.TrimSuffix(token, "\n")] = len(vocabulary)
	}
	post := func(path string, body []byte) {
		response, err := http.Post(address+path, "application/json", bytes.NewReader(body))
		check(t, err)
		defer response.Body.Close()
		if answer := must(io.ReadAll(response.Body)); response.StatusCode >= 300 || bytes.Contains(answer, []byte(`"error"`)) {
			t.Fatalf("%s: %s", path, answer)
		}
	}
	digests := map[string]string{}
	for file, content := range map[string][]byte{
		"config.json":           must(os.ReadFile(filepath.Join(dir, "config.json"))),
		"model.safetensors":     must(os.ReadFile(filepath.Join(dir, "model.safetensors"))),
		"tokenizer.json":        must(json.Marshal(map[string]any{"model": map[string]any{"type": "WordPiece", "vocab": vocabulary}})),
		"tokenizer_config.json": []byte(`{}`),
		"modules.json":          []byte(`[{"type":"sentence_transformers.models.Pooling","path":"1_Pooling"}]`),
		"1_Pooling/config.json": []byte(`{"pooling_mode_mean_tokens":true}`),
	} {
		digests[file] = fmt.Sprintf("sha256:%x", sha256.Sum256(content))
		post("/api/blobs/"+digests[file], content)
	}
	post("/api/create", must(json.Marshal(map[string]any{"model": name, "files": digests, "stream": false})))
}

func TestInteropOllama(t *testing.T) {
	address := ollama(t)
	importMiniLM(t, address, "minilm")
	for _, path := range []string{"", "/api/embed"} {
		options := embedded(t)
		lexical := open(t, options)
		keep(t, lexical, "https://car.example/", "The mechanic replaced the brakes of my car.")
		keep(t, lexical, "https://soup.example/", "Simmer the lentils with onions for an hour.")
		keep(t, lexical, "https://long.example/", strings.Repeat("潮汐,;", 600)) // more tokens than the model reads

		options.Model = memory.Model{URL: address + path, Name: "minilm"}
		m := open(t, options)
		must(m.Reindex(t.Context(), nil))
		equal(t, found(t, m, "automobile repair"), []string{"https://car.example/"})
		equal(t, found(t, m, "cooking recipe"), []string{"https://soup.example/"})
	}

	options := embedded(t)
	options.Model = memory.Model{URL: address, Name: "absent"}
	if _, err := open(t, options).CheckModel(t.Context()); err == nil || !strings.Contains(err.Error(), "try pulling it first") {
		t.Error(err)
	}
}
