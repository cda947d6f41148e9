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

// DefaultModel is the model that Download fetches.
const DefaultModel = "all-MiniLM-L6-v2"

// stallLimit is the longest that a download may go without a byte.
const stallLimit = 5 * time.Minute

type modelFile struct {
	name   string
	size   int64
	sha256 string
}

// The weights come last: Present looks for them.
var modelFiles = []modelFile{
	{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
	{"vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
	{"model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
}

// Present reports whether dir holds a model.
func Present(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "model.safetensors"))
	return dir != "" && err == nil
}

// Download fetches the default model from a Hugging Face hub into dir. Each
// file is checked against its known digest, and one that is there is kept.
func Download(ctx context.Context, hub, dir string, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	var done, total int64
	for _, file := range modelFiles {
		total += file.size
	}
	for _, file := range modelFiles {
		if !file.isIn(dir) {
			address := strings.TrimRight(hub, "/") + "/sentence-transformers/" + DefaultModel + "/resolve/main/" + file.name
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
