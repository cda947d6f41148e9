package viewtools

import (
	"context"
	"crypto/sha256"
	"errors"
	"math"
	"path/filepath"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type screenshotRequest struct {
	Target   string `json:"target,omitempty" help:"One element: a ref, a visible name, css=… or xpath=…."`
	FullPage bool   `json:"full_page,omitempty" help:"The whole page, in parts 2,000 px tall."`
	Part     int    `json:"part,omitempty" min:"1" rare:"true" help:"Which part of a tall page or element."`
	MaxSize  int    `json:"max_size,omitempty" min:"50" max:"2000" help:"The longest side in pixels. Within it, the device's own resolution is used."`
	Format   string `json:"format,omitempty" enum:"jpeg,png" rare:"true" help:"The default is jpeg."`
	Force    bool   `json:"force,omitempty" rare:"true" help:"Send the picture even if it is unchanged."`
	output.File
}

type screenshotResult struct {
	picture
	Part  int `json:"part"`
	Parts int `json:"parts"`
	// File is set if the picture was written instead of sent.
	File *output.Saved `json:"file,omitempty"`
}

// picture is what screenshot and look say about their image.
type picture struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Scale is the picture's pixels per CSS pixel.
	Scale     float64 `json:"scale"`
	Masked    bool    `json:"masked,omitempty"`
	Unchanged bool    `json:"unchanged,omitempty"`

	taken *capture.Picture
}

// lastPictures remembers the hash of the picture that a tool last sent for each tab.
type lastPictures struct{ perTab[[sha256.Size]byte] }

var pictureFormats = map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}

func pictureOf(taken *capture.Picture) picture {
	return picture{Width: taken.Width, Height: taken.Height, Scale: math.Round(taken.Scale*100) / 100, Masked: taken.Masked, taken: taken}
}

func (l *lastPictures) compare(tab *browser.Tab, taken *capture.Picture, force bool) picture {
	p := pictureOf(taken)
	hash := sha256.Sum256(taken.Data)
	l.update(tab, func(last *[sha256.Size]byte) {
		p.Unchanged = *last == hash && !force
		*last = hash
	})
	return p
}

func screenshotTool(known *secrets.Set, folder output.Folder) tool.Tool {
	var last lastPictures
	return tool.Define(tool.Spec{
		Name:        "screenshot",
		Description: "A picture of the viewport, the page or an element.",
		Help: "Neither side is over 2,000 px. Passwords, card numbers and known secrets are painted over. " +
			"A picture that equals the tab's last one is not sent again. With file it is written instead, as PNG or JPEG by the name.",
		// Chrome resizes the tab while it captures, so nothing else may use it meanwhile.
		Group: tool.Browse, ReadOnly: true, WritesFiles: folder != "", Tab: tool.WritesTab,
		Positional: []string{"target"},
		Examples:   []string{`{"full_page":true}`, `{"target":"e12","format":"png"}`},
	}, func(ctx context.Context, call *tool.Call, request screenshotRequest) (*screenshotResult, error) {
		if request.FullPage && request.Target != "" {
			return nil, tool.Errorf("bad_argument", "Give one of them", "target and full_page exclude each other")
		}
		if request.Name != "" {
			format := pictureFormats[strings.ToLower(filepath.Ext(request.Name))]
			if format == "" || request.Format != "" && request.Format != format {
				return nil, tool.Errorf("bad_argument", "End it in .png or .jpg", "%s is no name for a picture of this format", request.Name)
			}
			request.Format = format
		}
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		taken, err := capture.Screenshot(ctx, tab, capture.Options{
			Target: request.Target, FullPage: request.FullPage || request.Part > 0, Part: request.Part,
			MaxSide: request.MaxSize, PNG: request.Format == "png", Secrets: known.Values(),
		})
		if errors.Is(err, capture.ErrNoSuchPart) {
			return nil, tool.Errorf("bad_argument", "Ask for an earlier part", "%s", tool.Own(err.Error()))
		}
		if err != nil {
			return nil, err
		}
		result := &screenshotResult{Part: max(1, request.Part), Parts: taken.Parts}
		if request.Name == "" {
			result.picture = last.compare(tab, taken, request.Force)
			return result, nil
		}
		result.picture = pictureOf(taken)
		result.File, err = folder.Save(request.File, taken.Data)
		return result, err
	})
}

func (p picture) render(text *tool.Text) {
	if p.Unchanged {
		text.Line("Unchanged since the last picture, so not sent (force sends it).")
		return
	}
	text.Image(p.taken.MIME, p.taken.Data)
	p.describe(text)
}

func (p picture) describe(text *tool.Text) {
	text.Line("%d×%d px", p.Width, p.Height)
	if p.Scale != 1 {
		text.Add(", %g per CSS px", p.Scale)
	}
	if p.Masked {
		text.Add("; secrets painted over")
	}
	text.Add(".")
}

func (r *screenshotResult) Render(text *tool.Text) {
	if r.File != nil {
		r.File.Render(text)
		r.describe(text)
	} else {
		r.render(text)
	}
	if r.Parts > 1 {
		text.Add(" Part %d of %d.", r.Part, r.Parts)
	}
	if r.Part < r.Parts {
		text.Add(` For the next, repeat with "part":%d.`, r.Part+1)
	}
}
