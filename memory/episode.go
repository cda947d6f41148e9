package memory

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	maxEpisodeRunes    = 200
	maxEpisodesOfASite = 50
)

// An Episode is something that went wrong on a form.
type Episode struct {
	Site string `json:"site"`
	// Form is the form's Key, and Field a label, or empty for the form as a whole.
	Form  string `json:"form"`
	Field string `json:"field,omitempty"`
	// Verdict is the verdict that it got, and Message what was said about it.
	Verdict string `json:"verdict"`
	Message string `json:"message,omitempty"`
	// Fact is the key of the fact whose value was refused, if one was.
	Fact string `json:"fact,omitempty"`
	// Count is how often it has happened, and Last when.
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
}

var personalData = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^\s@"'<(]+@[^\s@"'>)]*\w|\+?\d(?:[\s./()-]{0,2}\d){5,}`)
})

// redact removes the values, e-mail addresses and long numbers.
func redact(text string, values []string) string {
	text = strings.ToValidUTF8(text[:min(len(text), 8000)], "")
	values = slices.Clone(values)
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		value = strings.ToValidUTF8(strings.TrimSpace(value[:min(len(value), 500)]), "")
		if value == "" {
			continue
		}
		pattern := regexp.QuoteMeta(value)
		if len(value) < 4 { // a short value is also part of other words
			pattern = `\b` + pattern + `\b`
		}
		text = regexp.MustCompile(`(?i)`+pattern).ReplaceAllLiteralString(text, "…")
	}
	text = strings.Join(strings.Fields(personalData().ReplaceAllLiteralString(text, "…")), " ")
	if utf8.RuneCountInString(text) > maxEpisodeRunes {
		text = string([]rune(text)[:maxEpisodeRunes]) + "…"
	}
	return text
}

// Record saves episodes, without the given values, which are those that the
// form held. One that has happened before is counted. A site keeps its last 50.
func (m *Memory) Record(ctx context.Context, episodes []Episode, values []string) error {
	episodes = slices.DeleteFunc(slices.Clone(episodes), func(e Episode) bool { return e.Site == "" })
	if len(episodes) == 0 {
		return nil
	}
	s, err := m.write(ctx)
	if err != nil {
		return err
	}
	for _, e := range episodes {
		e.Field, e.Message, e.Count, e.Last = redact(e.Field, nil), redact(e.Message, values), 1, m.now()
		earlier, err := s.episodes(ctx, e.Site)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(earlier, func(old Episode) bool { return s.episodeID(old) == s.episodeID(e) }); i >= 0 {
			e.Count += earlier[i].Count
		} else if len(earlier) >= maxEpisodesOfASite {
			if err := s.store.Delete(ctx, s.tenant, store.Filter{ID: s.episodeID(earlier[len(earlier)-1])}); err != nil {
				return err
			}
		}
		if err := s.put(ctx, s.episodeRecord(e)); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) episodeID(e Episode) store.ID {
	return s.id("episode", e.Site, e.Form, e.Field, e.Verdict, e.Message, plan.Key(e.Fact))
}

func (s *session) episodeRecord(e Episode) store.Record {
	r := s.record(store.Episode, s.episodeID(e), e.Last, e)
	r.Site, r.Terms = s.siteID(e.Site), s.hasher().weigh(rank.Terms(e.Site+" "+e.Field+" "+e.Message, "en"))
	if e.Fact != "" {
		r.Parent = s.factID(e.Fact)
	}
	return r
}

func (s *session) recent(e Episode) bool { return !s.expired(e.Last) }

func (s *session) episodes(ctx context.Context, site string) ([]Episode, error) {
	filter := store.Filter{Kind: store.Episode}
	if site != "" {
		filter.Site = s.siteID(site)
	}
	episodes, err := collect(ctx, s, filter, s.recent)
	slices.SortFunc(episodes, func(a, b Episode) int { return b.Last.Compare(a.Last) })
	return episodes, err
}

// Episodes returns those of a site, or of all sites for "", the latest first.
func (m *Memory) Episodes(ctx context.Context, site string) ([]Episode, error) {
	s, err := m.read(ctx)
	if s == nil {
		return nil, err
	}
	return s.episodes(ctx, site)
}
