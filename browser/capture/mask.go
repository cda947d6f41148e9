package capture

import (
	"context"
	"strings"
	"unicode/utf16"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// A masking collects the boxes to paint over. It measures before and after the picture is taken, so that a secret
// which moves or appears meanwhile is covered in both places.
type masking struct {
	tab     *browser.Tab
	secrets []string
	boxes   []region
}

func startMasking(ctx context.Context, t *browser.Tab, secrets []string) (*masking, error) {
	m := &masking{tab: t, secrets: secrets}
	return m, m.measure(ctx, t.Main(), true)
}

// finish returns the boxes, in the coordinates of the tab's viewport.
func (m *masking) finish(ctx context.Context) ([]region, error) {
	err := m.measure(ctx, m.tab.Main(), false)
	return m.boxes, err
}

func (m *masking) measure(ctx context.Context, f *browser.Frame, shooting bool) error {
	var text string
	known := m.tab.Browser().Secrecy().All
	if len(m.secrets) > 0 || some(known) {
		if err := f.Call(ctx, js.MaskText(), &text); err != nil {
			return err
		}
	}
	spans := secretSpans(text, m.secrets)
	if some(known) {
		at, units := 0, 0
		for _, span := range known.Find(text) {
			start := units + utf16Length(text[at:span[0]])
			at, units = span[1], start+utf16Length(text[span[0]:span[1]])
			spans = append(spans, [2]int{start, units})
		}
	}
	var boxes []region
	if err := f.Call(ctx, js.MaskBoxes(spans, shooting), &boxes); err != nil {
		return err
	}
	if len(boxes) > 0 {
		toTab, err := projection(ctx, f)
		if err != nil {
			return err
		}
		for _, box := range boxes {
			m.boxes = append(m.boxes, toTab(box))
		}
	}
	for _, child := range f.Children() {
		inner, cancel := context.WithTimeout(ctx, frameViewLimit)
		err := m.measure(inner, child, shooting)
		cancel()
		if err == nil {
			continue
		}
		// A frame that cannot be searched is covered whole. One that is gone has no owner, and shows nothing.
		if owner, err := child.Owner(ctx); err == nil {
			if box, err := viewportBox(ctx, owner); err == nil {
				m.boxes = append(m.boxes, box)
			}
		}
	}
	return ctx.Err()
}

// secretSpans finds the secrets in text. Offsets are in UTF-16 units, as a page counts them.
func secretSpans(text string, secrets []string) [][2]int {
	spans := [][2]int{}
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		at := 0
		for before, rest, found := strings.Cut(text, secret); found; before, rest, found = strings.Cut(rest, secret) {
			start := at + utf16Length(before)
			at = start + utf16Length(secret)
			spans = append(spans, [2]int{start, at})
		}
	}
	return spans
}

func utf16Length(text string) int {
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

func some(s browser.Secrets) bool { return s != nil && !s.Empty() }
