package memorytools

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	factOpens, factCloses = "{{fact:", "}}"
	maxExpanded           = 1 << 20
)

// Expand replaces each {{fact:KEY}} in text. What a fact holds is not expanded again.
func (e *Env) Expand(ctx context.Context, text string) (string, error) {
	return expand(text, func(key string) (string, error) { return e.valueOf(ctx, key) })
}

func expand(text string, valueOf func(key string) (string, error)) (string, error) {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, factOpens)
		if b.WriteString(before); !found {
			return b.String(), nil
		}
		key, after, closed := strings.Cut(rest, factCloses)
		if !closed {
			return "", tool.Errorf("bad_argument", "Write {{fact:KEY}}", "{{fact: is not closed")
		}
		value, err := valueOf(strings.TrimSpace(key))
		if err != nil {
			return "", err
		}
		if b.WriteString(value); b.Len() > maxExpanded {
			return "", tool.Errorf("too_large", "Use fewer facts in one value", "the value would exceed 1 MiB")
		}
		text = after
	}
}

// soleFact returns the key if the values are one {{fact:KEY}} and nothing else.
func soleFact(values []string) string {
	if len(values) != 1 {
		return ""
	}
	rest, opens := strings.CutPrefix(strings.TrimSpace(values[0]), factOpens)
	key, after, closed := strings.Cut(rest, factCloses)
	if !opens || !closed || after != "" {
		return ""
	}
	return strings.TrimSpace(key)
}

func (e *Env) valueOf(ctx context.Context, key string) (string, error) {
	if err := e.need(); err != nil {
		return "", err
	}
	fact, err := e.Memory.Fact(ctx, key)
	if err != nil {
		return "", err
	}
	if fact != nil {
		return fact.Value, nil
	}
	// A name that was put together from two facts is suggested under both keys.
	if parts := strings.Split(key, " + "); len(parts) == 2 {
		return e.Expand(ctx, factOpens+parts[0]+factCloses+" "+factOpens+parts[1]+factCloses)
	}
	const next = "Nothing was entered. memory_list shows the keys"
	near, _ := e.Memory.Recall(ctx, key, 1) // it only adds a hint
	if len(near.Facts) > 0 {
		return "", tool.Errorf("no_fact", next, "there is no fact %s; the nearest is %s", tool.Clip(key, 100), near.Facts[0].Key)
	}
	return "", tool.Errorf("no_fact", next, "there is no fact %s", tool.Clip(key, 100))
}
