package browser

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// A family is a tab, its popups and theirs. Script in one of their documents can
// reach every other of the same origin, and can leave itself or a secret there.
// So a mark on an origin lasts until the family has no such document left.
// It is guarded by the Browser's lock.
type family struct {
	typed     map[string]bool // origins that a secret was typed into
	evaluated map[string]bool // origins that Eval ran in
}

func newFamily() *family { return &family{typed: map[string]bool{}, evaluated: map[string]bool{}} }

// origin returns that of the frame's document. One without an address of its
// own, such as about:blank, has the origin of its maker.
func (f *Frame) origin() string {
	if origin := originOf(strings.TrimPrefix(f.url, "blob:")); origin != "" {
		return origin
	}
	if f.parent != nil {
		return f.parent.origin()
	}
	return f.tab.inherited
}

func (t *Tab) showsOrigin(origin string) bool {
	return slices.ContainsFunc(t.frames.all, func(f *Frame) bool { return f.origin() == origin })
}

// adoptPopup puts a popup in its opener's family.
func (t *Tab) adoptPopup(popup *Tab, maker *Frame) {
	if maker == nil {
		maker = t.main
	}
	popup.family, popup.inherited = t.family, maker.origin()
}

// forgetMarks drops the marks that die with the document which f has just
// replaced. A page that comes back from the cache brings its tab's with it.
func (t *Tab) forgetMarks(f *Frame, restored bool) {
	dead := func(origin string, _ bool) bool {
		return !slices.ContainsFunc(t.browser.tabs, func(other *Tab) bool {
			return other.family == t.family && slices.ContainsFunc(other.frames.all, func(kept *Frame) bool { return kept != f && kept.origin() == origin })
		})
	}
	maps.DeleteFunc(t.family.typed, dead)
	maps.DeleteFunc(t.family.evaluated, dead)
	if restored {
		maps.Copy(t.family.typed, t.hadSecret)
		maps.Copy(t.family.evaluated, t.hadEval)
	}
}

// admitEval refuses script that could reach a secret, and otherwise marks the page as touched by it.
func (t *Tab) admitEval(ctx context.Context) error {
	relatives := locked(t.browser, func() []*Tab {
		return slices.DeleteFunc(slices.Clone(t.browser.tabs), func(other *Tab) bool {
			return other != t && (other.family != t.family || !other.showsOrigin(t.main.origin()))
		})
	})
	// A secret outlives its document in an echo, in storage, or in a field that going back fills again.
	for _, relative := range relatives {
		if err := relative.unlessExposed(ctx, SecretEval); err != nil {
			return err
		}
	}
	return locked(t.browser, func() error {
		for origin := range t.family.typed {
			if t.showsOrigin(origin) {
				return &SecretError{Rule: SecretEval}
			}
		}
		t.family.evaluated[t.main.origin()], t.hadEval[t.main.origin()] = true, true
		return nil
	})
}
