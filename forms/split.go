package forms

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/value"
)

// split fills each box by itself, which works whether or not the page moves the
// focus on. If that fails, the text is typed straight through, then pasted.
func (d *driver) split(ctx context.Context) error {
	boxes, room := d.field.traits.Boxes, 0
	for _, size := range boxes {
		room += size
	}
	text := single(d.values)
	if day, err := value.ParseDate(text); err == nil && len(boxes) == 3 && room == 8 {
		layout := map[bool]value.Layout{true: "yyyymmdd", false: d.field.format().Layout}[boxes[0] == 4]
		if layout == "" {
			return &refusal{verdict: Ambiguous, reason: "the boxes do not say which is the day; give their digits in order"}
		}
		text = layout.Write(day)
	}
	rest := []rune(value.Bare(text))
	if len(rest) > room {
		return unfit(fmt.Errorf("it has room for %d characters", room))
	}
	// "03-1234-5678" says itself where each box ends, which their sizes need not.
	groups := value.Groups(text)
	fits := func(group string, size int) bool { return utf8.RuneCountInString(group) <= size }
	uneven := len(rest) < room && slices.EqualFunc(groups, boxes, fits)
	if d.typed = string(rest); d.attempts > 0 && !uneven {
		for i := range slices.Backward(boxes) {
			if err := d.enterBox(ctx, i, "", false); err != nil {
				return err
			}
		}
		return d.enterBox(ctx, 0, d.typed, d.attempts == 1)
	}
	for i, size := range boxes {
		if uneven {
			size = utf8.RuneCountInString(groups[i])
		}
		part := rest[:min(size, len(rest))]
		rest = rest[len(part):]
		if err := d.enterBox(ctx, i, string(part), len(part) > 0); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) enterBox(ctx context.Context, box int, text string, keyed bool) error {
	r, err := d.ready(ctx, js.fieldFocus(box, false))
	if err != nil {
		return err
	}
	// Backspace would move the focus back a box; typing replaces the selection anyway.
	r.Empty = r.Empty || text != ""
	return d.replace(ctx, r, text, keyed)
}
