package logintools

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
)

const maxStorageState = 5 << 20

// storageState is the file that Playwright's storageState() writes.
type storageState struct {
	Cookies []struct {
		Name, Value, Domain, Path, SameSite string
		Expires                             float64 // -1 for a session cookie
		HTTPOnly, Secure                    bool
		PartitionKey                        string
	}
	Origins []struct {
		Origin       string
		LocalStorage []struct{ Name, Value string }
		IndexedDB    []json.RawMessage
	}
}

// imported counts what the browser took of a storage state.
type imported struct {
	Cookies   int  `json:"cookies"`
	Lost      int  `json:"cookies_left_out,omitempty"`
	Items     int  `json:"items"`
	Databases bool `json:"databases_left_out,omitempty"`
}

func readStorageState(name string, folders []string) (*storageState, error) {
	path, ok := forms.UploadPath(name, folders)
	if !ok {
		return nil, tool.Refusal(tool.Blocked, "The user can allow its folder with --upload-dir", "%s is not a file in a folder that may be read", name)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, tool.Errorf("bad_file", "", "%s could not be read: %s", name, err)
	}
	defer file.Close()
	var state storageState
	text := transform.NewReader(io.LimitReader(file, maxStorageState), unicode.BOMOverride(transform.Nop))
	// The decoder's error is not shown, since it quotes the file.
	if json.NewDecoder(text).Decode(&state) != nil || state.Cookies == nil && state.Origins == nil {
		return nil, tool.Errorf("bad_file", "Save it with Playwright's storageState({path})", "%s is not JSON of at most 5 MB with cookies and origins", name)
	}
	for i, site := range state.Origins {
		if state.Origins[i].Origin, err = vault.Origin(site.Origin); err != nil {
			return nil, tool.Errorf("bad_file", "Remove it from the file", "origin %d of %s is not an http or https address", i+1, name)
		}
	}
	return &state, nil
}

// load gives the state to the browser, and makes secrets of its tokens.
func (e *Env) load(ctx context.Context, open *browser.Browser, state *storageState) (*imported, error) {
	result, local := &imported{}, map[string][][2]string{}
	var all vault.Session
	for _, site := range state.Origins {
		for _, item := range site.LocalStorage {
			local[site.Origin] = append(local[site.Origin], [2]string{item.Name, item.Value})
			all.LocalStorage = append(all.LocalStorage, [2]string{item.Name, item.Value})
		}
		result.Databases = result.Databases || len(site.IndexedDB) > 0
	}
	for _, c := range state.Cookies {
		all.Cookies = append(all.Cookies, vault.Cookie{Name: c.Name, Value: c.Value, HTTPOnly: c.HTTPOnly})
		param := &proto.NetworkCookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
			SameSite: proto.NetworkCookieSameSite(c.SameSite), Expires: proto.TimeSinceEpoch(max(c.Expires, 0)),
		}
		if c.SameSite == "None" && !c.Secure {
			param.SameSite = "" // how Firefox and WebKit save a cookie without the attribute, which Chrome would drop
		}
		if c.PartitionKey != "" {
			param.PartitionKey = &proto.NetworkCookiePartitionKey{TopLevelSite: c.PartitionKey}
		}
		_ = open.SetCookies(ctx, []*proto.NetworkCookieParam{param}) // what Chrome took is counted below
	}
	e.hide(&all)
	held, err := open.Cookies(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range state.Cookies {
		if slices.ContainsFunc(held, func(h *proto.NetworkCookie) bool {
			return h.Name == c.Name && h.Value == c.Value && strings.EqualFold(strings.TrimPrefix(h.Domain, "."), strings.TrimPrefix(c.Domain, "."))
		}) {
			result.Cookies++
		}
	}
	result.Lost, result.Items = len(state.Cookies)-result.Cookies, len(all.LocalStorage)
	return result, open.SetLocalStorage(ctx, local)
}
