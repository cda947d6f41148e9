package browser

import (
	"context"
	"errors"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// Locality is where pages take their user to be. What is left empty is the machine's own.
type Locality struct {
	// Locale is a language tag such as de-DE, and TimeZone a name such as Europe/Berlin.
	Locale, TimeZone string
	// Position is given to every page that asks, without a prompt.
	Position *Position
}

// Position is a point on Earth, in degrees.
type Position struct{ Latitude, Longitude float64 }

// The errors of [Browser.SetLocality].
var (
	ErrTimeZone   = errors.New("no such time zone")
	ErrOwnProfile = errors.New("a position needs a context of its own, or the profile's other pages would learn the real one")
)

// Locality returns what [Browser.SetLocality] has set.
func (b *Browser) Locality() Locality {
	if p := b.locality.Load(); p != nil {
		return *p
	}
	return Locality{}
}

// SetLocality applies to all tabs, present and future. If it fails, the earlier place stays.
func (b *Browser) SetLocality(ctx context.Context, p Locality) error {
	if p.Position != nil && b.options.DefaultContext {
		return ErrOwnProfile
	}
	before := b.Locality()
	err := b.moveTo(ctx, p)
	if err != nil {
		_ = b.moveTo(ctx, before) // the first error is the one to tell
	}
	if mentions(err, "Invalid timezone") {
		return ErrTimeZone
	}
	return err
}

func (b *Browser) moveTo(ctx context.Context, p Locality) error {
	b.locality.Store(&p)
	for _, t := range b.Tabs() {
		for _, s := range t.sessions() {
			err := client{ctx: ctx, session: s, tab: t}.pipeline(p.commands(s == t.session)...)
			if s == t.session && t.Err() == nil && unlessPlaced(err) != nil {
				return err
			}
		}
	}
	if b.options.DefaultContext {
		return nil
	}
	return b.client(ctx).pipeline(b.locating())
}

// locating lets pages ask for the position only while there is a made-up one.
func (b *Browser) locating() proto.Request {
	setting := proto.BrowserPermissionSettingPrompt
	if b.Locality().Position != nil {
		setting = proto.BrowserPermissionSettingGranted
	}
	return proto.BrowserSetPermission{Permission: &proto.BrowserPermissionDescriptor{Name: "geolocation"}, Setting: setting, BrowserContextID: b.contextID}
}

// placing returns the commands that put a new page or frame in the Browser's place.
func (b *Browser) placing(page bool) []proto.Request {
	if p := b.Locality(); p != (Locality{}) {
		return p.commands(page)
	}
	return nil
}

func (p Locality) commands(page bool) []proto.Request {
	commands := []proto.Request{
		proto.EmulationSetTimezoneOverride{}, // Chrome checks a name only when it has none
		proto.EmulationSetTimezoneOverride{TimezoneID: p.TimeZone},
		proto.EmulationSetUserAgentOverride{AcceptLanguage: p.Locale}, // an empty user agent leaves Chrome's own
		proto.EmulationSetLocaleOverride{Locale: strings.ReplaceAll(p.Locale, "-", "_")},
	}
	switch {
	case !page:
		return commands
	case p.Position == nil:
		return append(commands, proto.EmulationClearGeolocationOverride{})
	}
	return append(commands, proto.EmulationSetGeolocationOverride{Latitude: &p.Position.Latitude, Longitude: &p.Position.Longitude, Accuracy: new(10.0)})
}

// unlessPlaced drops Chrome's complaint that another tab has set the locale or time zone of the process that they share.
func unlessPlaced(err error) error {
	if mentions(err, "already in effect") {
		return nil
	}
	return err
}

// Locality returns the locale and time zone as the page has them.
func (t *Tab) Locality(ctx context.Context) (p Locality, err error) {
	err = t.main.Call(ctx, js.LocalityMeasure(), &p)
	p.Position = t.browser.Locality().Position
	return p, err
}
