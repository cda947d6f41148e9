package viewtools

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/text/language"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type emulateRequest struct {
	Locale    string   `json:"locale,omitempty" help:"A language tag such as de-DE, for Accept-Language, navigator.language and Intl."`
	TimeZone  string   `json:"timezone,omitempty" help:"A name such as Asia/Tokyo."`
	Latitude  *float64 `json:"latitude,omitempty" min:"-90" max:"90" help:"With longitude, the position that pages get without a prompt."`
	Longitude *float64 `json:"longitude,omitempty" min:"-180" max:"180"`
	Clear     bool     `json:"clear,omitempty" help:"Goes back to the machine's own first."`
}

type emulateResult struct {
	Locale   string    `json:"locale"`
	TimeZone string    `json:"timezone"`
	Position []float64 `json:"position,omitempty"`
}

func emulateTool() tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "emulate",
		Description: "Set the locale, time zone or geolocation.",
		Help: "Holds for all tabs of the current identity, and replies with what the page then has. " +
			"Load a page again to have it drawn anew. A read that needs no browser is not affected.",
		Group: tool.Browse, Tab: tool.WritesTab, Local: true,
		Examples: []string{`{"locale":"de-DE","timezone":"Europe/Berlin"}`, `{"latitude":35.68,"longitude":139.77}`},
	}, func(ctx context.Context, call *tool.Call, request emulateRequest) (r emulateResult, err error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return r, err
		}
		place, err := request.apply(tab.Browser().Locality())
		if err != nil {
			return r, err
		}
		switch err := tab.Browser().SetLocality(ctx, place); {
		case errors.Is(err, browser.ErrTimeZone):
			return r, tool.Errorf("bad_argument", "Give a name such as Europe/Berlin", "there is no time zone %s", request.TimeZone)
		case errors.Is(err, browser.ErrOwnProfile):
			return r, tool.Refusal(tool.Blocked, "Start Readback without --profile-dir and --cdp-url", "%s", tool.Own(err.Error()))
		case err != nil:
			return r, err
		}
		place, err = tab.Locality(ctx)
		if r.Locale, r.TimeZone = place.Locale, place.TimeZone; place.Position != nil {
			r.Position = []float64{place.Position.Latitude, place.Position.Longitude}
		}
		return r, err
	})
}

func (r emulateRequest) apply(place browser.Locality) (browser.Locality, error) {
	if r.Clear {
		place = browser.Locality{}
	}
	if r.Locale != "" {
		tag, err := language.Parse(r.Locale)
		if err != nil {
			return place, tool.Errorf("bad_argument", "Give a tag such as de-DE", "there is no locale %s", r.Locale)
		}
		place.Locale = tag.String()
	}
	if (r.Latitude == nil) != (r.Longitude == nil) {
		return place, tool.Errorf("bad_argument", "Give both", "a position has a latitude and a longitude")
	} else if r.Latitude != nil {
		place.Position = &browser.Position{Latitude: *r.Latitude, Longitude: *r.Longitude}
	}
	place.TimeZone = cmp.Or(r.TimeZone, place.TimeZone)
	return place, nil
}

func (r emulateResult) Render(text *tool.Text) {
	text.Line("Locale %s, time zone %s", r.Locale, r.TimeZone)
	if r.Position != nil {
		text.Add(", position %s", r.Position)
	}
	text.Add(".")
}
