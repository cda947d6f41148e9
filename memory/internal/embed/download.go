package embed

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// stallLimit is the longest that a download may go without a byte.
const stallLimit = 5 * time.Minute

type modelFile struct {
	name   string
	size   int64
	sha256 string
}

// A Release is one revision of a model on a Hugging Face hub.
type Release struct {
	Name            string
	owner, revision string
	files           []modelFile // the weights come last: Present looks for them
}

var vocabulary = modelFile{"vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"}

// The models that Readback downloads.
var (
	Encoder = Release{"all-MiniLM-L6-v2", "sentence-transformers", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", []modelFile{
		{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
		vocabulary,
		{"model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	}}
	Reranker = Release{"ms-marco-MiniLM-L6-v2", "cross-encoder", "233902d25c440f23af6f7d6e94d2946bac0bee0a", []modelFile{
		{"config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"},
		vocabulary,
		{"model.safetensors", 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"},
	}}
)

// Present reports whether dir holds a model.
func Present(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "model.safetensors"))
	return dir != "" && err == nil
}

// Download fetches the model from a hub into dir. Each
// file is checked against its known digest, and one that is there is kept.
func (r Release) Download(ctx context.Context, hub, dir string, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	var done, total int64
	for _, file := range r.files {
		total += file.size
	}
	for _, file := range r.files {
		if !file.isIn(dir) {
			address := strings.Join([]string{strings.TrimRight(hub, "/"), r.owner, r.Name, "resolve", r.revision, file.name}, "/")
			if err := file.fetch(ctx, address, dir, func(n int64) { progress(done+n, total) }); err != nil {
				return fmt.Errorf("download %s: %w", file.name, err)
			}
		}
		done += file.size
	}
	return nil
}

func (f modelFile) isIn(dir string) bool {
	file, err := os.Open(filepath.Join(dir, f.name))
	if err != nil {
		return false
	}
	defer file.Close()
	return f.copy(io.Discard, file) == nil
}

func (f modelFile) copy(to io.Writer, from io.Reader) error {
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, digest), io.LimitReader(from, f.size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(digest.Sum(nil)) != f.sha256 {
		return errors.New("it is not the expected file")
	}
	return nil
}

func (f modelFile) fetch(ctx context.Context, address, dir string, progress func(int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(errors.New("the download stalled")) })
	defer stall.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("HTTP %d", response.StatusCode)
	}
	part, err := os.CreateTemp(dir, ".part-*")
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	count := &counter{report: func(n int64) { stall.Reset(stallLimit); progress(n) }}
	if err := errors.Join(f.copy(io.MultiWriter(part, count), response.Body), part.Close()); err != nil {
		return err
	}
	return os.Rename(part.Name(), filepath.Join(dir, f.name))
}

type counter struct {
	n      int64
	report func(int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.n += int64(len(p))
	c.report(c.n)
	return len(p), nil
}
