package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/readback-mcp/readback/extract"
)

// ErrAltered is wrapped by the error for a bundle that is not as it was written.
var ErrAltered = errors.New("the bundle was altered")

func altered(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrAltered, fmt.Sprintf(format, args...))
}

// Verify checks a bundle without the network: every file against its checksum,
// every archived text against its hash, and every citation against that text.
// It is no signature. Someone can write a whole new bundle, which then has
// another [Bundle.Digest].
func Verify(dir string) (Bundle, error) {
	files, err := readFolder(dir)
	if err != nil {
		return Bundle{}, err
	}
	for _, name := range summedFiles {
		if !bytes.Contains(files[sumsFile], []byte(digest(files[name])+"  "+name+"\n")) {
			return Bundle{}, altered("%s does not match %s", name, sumsFile)
		}
	}
	if !bytes.Equal(files[sumsFile], checksums(files)) {
		return Bundle{}, altered("%s has been edited", sumsFile)
	}
	var c contents
	err = json.Unmarshal(files[citationsFile], &c)
	if c.Version > bundleVersion {
		return Bundle{}, fmt.Errorf("the bundle has version %d, and this program reads up to version %d", c.Version, bundleVersion)
	}
	if err != nil || c.Version < 1 {
		return Bundle{}, altered("%s cannot be read", citationsFile)
	}
	pages, err := readWARC(files[warcFile])
	if err != nil {
		return Bundle{}, altered("%s cannot be read: %v", warcFile, err)
	}
	if err := c.standsIn(pages); err != nil {
		return Bundle{}, err
	}
	return c.describe(dir, files[sumsFile]), nil
}

func (c contents) standsIn(pages []Page) error {
	if len(pages) != len(c.Sources) {
		return altered("%s has %d sources, and %s lists %d", warcFile, len(pages), citationsFile, len(c.Sources))
	}
	sources := make([]*Source, len(pages))
	for i, listed := range c.Sources {
		pages[i].PageOffsets = listed.PageOffsets
		if sources[i] = newSource(pages[i]); sources[i].Hash != listed.Hash || pages[i].URL != targetURI(listed.URL) {
			return altered("the archived text of %q is not the one listed", listed.URL)
		}
	}
	for _, citation := range c.Citations {
		at := slices.IndexFunc(c.Sources, func(s bundledSource) bool { return s.URL == citation.URL && s.Hash == citation.Hash })
		if at < 0 {
			return altered("the source of citation [%d] is missing", citation.Number)
		}
		if !stood(sources[at].check(citation.Quote)) {
			return altered("the quote of citation [%d] is not in its source", citation.Number)
		}
	}
	return nil
}

// stood reports whether a quote's words are in its source. The first bundles were written before
// some of the rules on what a quote may leave out, and one that breaks those is not altered.
func stood(m extract.Match) bool {
	return m.Verdict == extract.Verified || m.Reason == extract.ChangesSense || m.Reason == extract.UnknownSign
}

func readFolder(dir string) (map[string][]byte, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, and a bundle is a folder", dir)
	}
	files := map[string][]byte{}
	var missing []string
	for _, name := range append([]string{sumsFile}, summedFiles...) {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, name)
			continue
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular() || info.Size() > maxArchive:
			return nil, altered("%s is not a plain file of at most 1 GiB", name)
		}
		if files[name], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	switch {
	case len(files) == 0:
		return nil, fmt.Errorf("%s is not a bundle: it has no %s", dir, sumsFile)
	case len(missing) > 0:
		return nil, altered("%s is missing", missing[0])
	}
	return files, nil
}
