// Package doctor tries the program on this machine and says what to fix.
package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/research/netguard"
)

// Status is how a check came out.
type Status string

// A note is about something optional.
const (
	Works  Status = "ok"
	Note   Status = "note"
	Broken Status = "FIX"
)

// Finding is the result of one check.
type Finding struct {
	Status          Status
	Subject, Detail string
}

func (f Finding) String() string {
	return fmt.Sprintf("%-5s %-9s %s", f.Status, f.Subject, f.Detail)
}

// Examine runs every check and reports each as it ends. It reaches nothing but
// a server of its own on loopback.
func Examine(ctx context.Context, c *config.Config, loadErr error, report func(Finding)) {
	if _, err := netguard.New(c.Server.Network); loadErr == nil {
		loadErr = err
	}
	if loadErr != nil {
		report(Finding{Broken, "settings", loadErr.Error()})
	} else {
		report(Finding{Works, "settings", c.File + " (optional)"})
	}
	for _, stray := range c.StrayVariables() {
		report(Finding{Broken, "settings", stray})
	}
	report(writable("state", c.Server.Home, "Set READBACK_HOME to a folder that you can write"))
	report(writable("downloads", c.Server.DownloadDir, "Give --download-dir a folder that you can write"))
	for _, dir := range c.Server.UploadDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			report(Finding{Broken, "uploads", dir + " is not a folder. Create it, or change --upload-dir."})
		}
	}
	if found, err := cdp.Find(c.Server.ChromePath); err == nil && c.Server.CDPURL == "" {
		for _, dir := range append([]string{c.Server.DownloadDir}, c.Server.UploadDirs...) {
			if shared := found.SharedDir(dir); shared != dir {
				report(Finding{Broken, "snap", fmt.Sprintf("the browser is a snap, which cannot reach %s. Use a visible folder of your home, or %s.", dir, shared)})
			}
		}
	}
	if loadErr == nil {
		for _, connection := range Connections(ctx, c) {
			report(connection.Finding())
		}
	}
	report(checkMemory(ctx, c.Server))
	browser := Browser(c)
	report(browser)
	tryTools(ctx, c.Server, browser.Status == Works, report)
}

// Browser looks for a browser without starting it.
func Browser(c *config.Config) Finding {
	if c.Server.CDPURL != "" {
		return Finding{Works, "browser", "the running Chrome that --cdp-url names"}
	}
	found, err := cdp.Find(c.Server.ChromePath)
	if missing, ok := errors.AsType[*cdp.Error](err); ok {
		return Finding{Broken, "browser", missing.Cause + ". " + missing.Remedy + "."}
	} else if err != nil {
		return Finding{Broken, "browser", err.Error()}
	}
	return Finding{Works, "browser", found.Name + " at " + found.Path}
}

// writable tries the folder, or the parent that it would be made in.
func writable(subject, dir, fix string) Finding {
	existing := dir
	for {
		if _, err := os.Stat(existing); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(existing) == existing {
			break
		}
		existing = filepath.Dir(existing)
	}
	probe, err := os.CreateTemp(existing, ".readback-probe-")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		return Finding{Broken, subject, fmt.Sprintf("cannot write in %s. %s.", existing, fix)}
	}
	return Finding{Works, subject, dir}
}

// tryTools calls the real tools with the user's browser. The network rules and
// whatever keeps records are left out: they are not meant for the fixtures.
func tryTools(ctx context.Context, user mcpserver.Config, haveBrowser bool, report func(Finding)) {
	server, err := fixtures.Start("127.0.0.1:0")
	if err != nil {
		report(Finding{Broken, "loopback", err.Error() + ". Let Readback listen on 127.0.0.1: Chrome's traffic goes through it."})
		return
	}
	defer server.Close()
	host, err := mcpserver.New(mcpserver.Config{
		Version: user.Version, ChromePath: user.ChromePath, Headed: user.Headed,
		ProfileDir: user.ProfileDir, CDPURL: user.CDPURL, Network: netguard.Policy{Proxy: "direct"},
	})
	if err != nil {
		report(Finding{Broken, "tools", err.Error()})
		return
	}
	defer host.Close()
	session := host.NewSession()
	defer session.Close()

	try := func(subject, done, tool string, args map[string]any) {
		raw, _ := json.Marshal(args) // plain values always encode
		start := time.Now()
		reply := session.Call(ctx, mcpserver.Request{Tool: tool, Args: raw})
		if reply.Outcome != mcpserver.OutcomeOK {
			report(Finding{Broken, subject, strings.ReplaceAll(reply.Text, "\n", " ")})
			return
		}
		report(Finding{Works, subject, fmt.Sprintf("%s in %d ms", done, time.Since(start).Milliseconds())})
	}
	try("reading", "read a page over HTTP", "read", map[string]any{"url": server.URL + "/research/tidal"})
	if haveBrowser {
		try("chrome", "started, filled a form and read it back", "form_fill", map[string]any{
			"url": server.URL + "/forms/contact", "values": map[string]string{"Name": "Doctor"},
		})
	}
}
