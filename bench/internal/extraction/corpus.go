// Package extraction scores main-content extractors on labelled pages.
package extraction

import (
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The sets, and the parts into which each is split.
const (
	Articles = "articles"
	Pages    = "pages"
	Tuning   = "tuning"
	HeldOut  = "held-out"
)

// A Sample is a labelled page.
type Sample struct {
	ID, Set, Part, Type string
	URL, Site           string
	HTML, Want          string
}

// Load reads one part of both sets, or with "all" both parts.
func Load(dir, part string) ([]Sample, error) {
	if part != Tuning && part != HeldOut && part != "all" {
		return nil, fmt.Errorf("no part %q: use %s, %s or all", part, Tuning, HeldOut)
	}
	var samples []Sample
	for _, set := range []string{Articles, Pages} {
		var truth map[string]struct {
			URL, Type, ArticleBody string
			MainContent            string `json:"main_content"`
		}
		path := filepath.Join(dir, set, "truth.json")
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("%w: give the folder that holds articles/ and pages/", err)
		}
		if err := json.Unmarshal(data, &truth); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, id := range slices.Sorted(maps.Keys(truth)) {
			t := truth[id]
			s := Sample{ID: id, Set: set, Type: t.Type, URL: t.URL, Site: cmp.Or(siteOf(t.URL), id), Want: cmp.Or(t.ArticleBody, t.MainContent)}
			if s.Part = partOf(s.Site); part != "all" && part != s.Part {
				continue
			}
			if s.HTML, err = readGzip(filepath.Join(dir, set, id+".html.gz")); err != nil {
				return nil, err
			}
			samples = append(samples, s)
		}
	}
	return samples, nil
}

func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}

// partOf holds out a quarter of the sites.
func partOf(site string) string {
	if sha256.Sum256([]byte(site))[0]%4 == 0 {
		return HeldOut
	}
	return Tuning
}

func readGzip(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(data), nil
}
