package logintools

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
)

const maxHeaderBytes = 8 << 10

// chromesOwn are the headers that frame a request, or say who sends it.
var chromesOwn = []string{"Connection", "Content-Length", "Cookie", "Cookie2", "Host", "Keep-Alive", "Set-Cookie", "Te", "Trailer", "Transfer-Encoding", "Upgrade", "User-Agent"}

type headersRequest struct {
	Origin string   `json:"origin,omitempty" help:"The one origin that gets them, such as https://staging.example.com. A credential brings its own."`
	Basic  string   `json:"basic,omitempty" help:"The name of a vault credential, to be sent as HTTP Basic."`
	Set    []string `json:"set,omitempty" help:"Headers such as \"X-Tenant: acme\", of 8 KB at most. A value may hold {{secret:NAME}}."`
	Clear  bool     `json:"clear,omitempty" help:"Removes the origin's headers first, or without an origin all."`
}

type headersResult struct {
	// Names are by origin. Values are never returned.
	Names map[string][]string `json:"names"`
}

// HeadersTool returns the tool that adds headers to the requests to an origin.
func (e *Env) HeadersTool(set *tabs.Set) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "headers", Group: tool.Browse, Local: true,
		Description: "Send HTTP Basic from the vault, or extra headers, to one origin.",
		Help: "They go with the current identity's requests and reads to that origin, and never follow a redirect to another. " +
			"WebSockets do not get them. Replies name the headers, but never their values.",
		Examples: []string{`{"basic":"staging"}`, `{"origin":"http://localhost:3000","set":["X-Tenant: acme"]}`, `{"clear":true}`},
	}, func(ctx context.Context, _ *tool.Call, req headersRequest) (r headersResult, err error) {
		origin, added, err := e.headersOf(ctx, req)
		if err != nil {
			return r, err
		}
		open, err := set.Browser(ctx)
		if err != nil {
			return r, err
		}
		for other := range open.Headers() {
			if req.Clear && cmp.Or(origin, other) == other {
				if err := open.SetHeaders(ctx, other, nil); err != nil {
					return r, err
				}
			}
		}
		if len(added) > 0 {
			header := http.Header{}
			maps.Copy(header, open.Headers()[origin])
			maps.Copy(header, added)
			err = open.SetHeaders(ctx, origin, header)
		}
		r.Names = map[string][]string{}
		for origin, header := range open.Headers() {
			r.Names[origin] = slices.Sorted(maps.Keys(header))
		}
		return r, err
	})
}

// headersOf returns the headers that a request adds, and the origin to which they are bound.
func (e *Env) headersOf(ctx context.Context, req headersRequest) (origin string, header http.Header, err error) {
	if req.Origin != "" {
		if origin, err = vault.Origin(req.Origin); err != nil {
			return "", nil, tool.Errorf("bad_argument", "Give one like https://example.com", "origin is not an http or https address")
		}
	}
	expand := func(value string) (string, error) {
		entry := forms.Entry{Values: []string{value}}
		if err := e.Expand(ctx, &entry); err != nil {
			return "", err
		}
		if origin = cmp.Or(origin, entry.Origin); entry.Origin != "" && entry.Origin != origin {
			return "", wrongOrigin(entry.Origin, origin)
		}
		return entry.Values[0], nil
	}
	header = http.Header{}
	if req.Basic != "" {
		pair, err := expand("{{secret:" + req.Basic + ".username}}:{{secret:" + req.Basic + ".password}}")
		if err != nil {
			return "", nil, err
		}
		token := base64.StdEncoding.EncodeToString([]byte(pair))
		e.Secrets.Guard(token)
		header.Set("Authorization", "Basic "+token)
	}
	for i, line := range req.Set {
		name, given, found := strings.Cut(line, ":")
		name, given = http.CanonicalHeaderKey(strings.TrimSpace(name)), strings.TrimSpace(given)
		value, err := expand(given)
		switch {
		case err != nil:
			return "", nil, err
		case !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) || len(value) > maxHeaderBytes:
			return "", nil, tool.Errorf("bad_argument", `Write it as "Name: value", on one line of at most 8 KB`, "header %d is not valid", i+1)
		case slices.Contains(chromesOwn, name) || strings.HasPrefix(name, "Proxy-") || strings.HasPrefix(name, "Sec-"):
			return "", nil, tool.Errorf("bad_argument", "Leave it out", "%s is the browser's own header", name)
		}
		// A short setting, such as a tenant's name, is no token, and as a secret would garble pages.
		if token := given[strings.LastIndex(given, " ")+1:]; value == given && (tokenName.in(name) || len(token) >= minToken) {
			e.Secrets.Add(token)
		}
		header.Set(name, value)
	}
	if len(header) > 0 && origin == "" {
		return "", nil, tool.Errorf("bad_argument", "Give origin", "headers are sent to one origin only")
	}
	return origin, header, nil
}

func (r headersResult) Render(text *tool.Text) {
	if len(r.Names) == 0 {
		text.Line("No headers are added.")
	}
	for _, origin := range slices.Sorted(maps.Keys(r.Names)) {
		text.Line("%s gets %s.", origin, r.Names[origin])
	}
}
