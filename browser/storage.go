package browser

import (
	"context"
	"maps"
	"slices"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// Storage is the keys and values of an origin's web storage, as one tab sees it.
type Storage struct{ Local, Session [][2]string }

// Storage returns the web storage of the frame's document.
func (f *Frame) Storage(ctx context.Context) (s Storage, err error) {
	if err = f.Call(ctx, js.StorageRead("localStorage"), &s.Local); err == nil {
		err = f.Call(ctx, js.StorageRead("sessionStorage"), &s.Session)
	}
	return s, err
}

// SetStorage adds to an origin's web storage, with no request to its server. It
// leaves the tab on an empty page.
func (t *Tab) SetStorage(ctx context.Context, origin string, s Storage) error {
	return t.standIn(ctx, []string{origin}, func(_ string, f *Frame) error {
		if err := f.Call(ctx, js.StorageWrite("localStorage", append(webStorage{}, s.Local...)), nil); err != nil {
			return err
		}
		return f.Call(ctx, js.StorageWrite("sessionStorage", append(webStorage{}, s.Session...)), nil)
	})
}

// SetLocalStorage adds to the localStorage of each origin, with no request to its server and in no listed tab.
func (b *Browser) SetLocalStorage(ctx context.Context, byOrigin map[string][][2]string) error {
	return b.visitOrigins(ctx, slices.Collect(maps.Keys(byOrigin)), func(origin string, f *Frame) error {
		return f.Call(ctx, js.StorageWrite("localStorage", append(webStorage{}, byOrigin[origin]...)), nil)
	})
}
