// Package robots reads robots.txt as RFC 9309 defines it.
package robots

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// MaxBytes is how much of a file counts. The RFC asks for at least 500 KiB.
const MaxBytes = 512 << 10

const maxDelay = time.Hour

// Rules is what one robots.txt asks of one crawler. The zero value allows everything.
type Rules struct {
	Delay    time.Duration // Crawl-delay, a common extension
	Sitemaps []string
	rules    []rule
}

type rule struct {
	allow    bool
	parts    []string // the pattern, split at its wildcards
	anchored bool
	length   int
}

// Parse returns the rules of all groups that name agent, or else of the groups for "*".
func Parse(file []byte, agent string) *Rules {
	text := string(file)
	if len(text) > MaxBytes {
		text = text[:strings.LastIndexAny(text[:MaxBytes], "\r\n")+1]
	}
	for _, b := range []string{"\xef", "\xbb", "\xbf"} {
		text = strings.TrimPrefix(text, b)
	}
	var own, anyone Rules
	var sitemaps []string
	var named, forOwn, forAnyone, inRules bool
	apply := func(change func(*Rules)) {
		if forOwn {
			change(&own)
		}
		if forAnyone {
			change(&anyone)
		}
	}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		switch key, value := record(line); key {
		case "user-agent":
			if inRules {
				forOwn, forAnyone, inRules = false, false, false
			}
			if value == "*" || strings.HasPrefix(value, "* ") {
				forAnyone = true
			} else if agent != "" && strings.EqualFold(productToken(value), agent) {
				forOwn, named = true, true
			}
		case "allow", "disallow":
			inRules = true
			if value != "" {
				r := newRule(key == "allow", value)
				apply(func(to *Rules) { to.rules = append(to.rules, r) })
			}
		case "crawl-delay":
			if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
				apply(func(to *Rules) { to.Delay = time.Duration(min(seconds, maxDelay.Seconds()) * float64(time.Second)) })
			}
		case "sitemap":
			sitemaps = append(sitemaps, value)
		}
	}
	if !named {
		own = anyone
	}
	own.Sitemaps = sitemaps
	return &own
}

// record splits a line, forgiving a missing colon.
func record(line string) (key, value string) {
	line, _, _ = strings.Cut(line, "#")
	key, value, found := strings.Cut(line, ":")
	if fields := strings.Fields(line); !found && len(fields) == 2 {
		key, value = fields[0], fields[1]
	} else if !found {
		return "", ""
	}
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

func productToken(value string) string {
	end := strings.IndexFunc(value, func(r rune) bool { return !isLetter(r) && r != '-' && r != '_' })
	if end < 0 {
		return value
	}
	return value[:end]
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

func newRule(allow bool, pattern string) rule {
	r := rule{allow: allow}
	if pattern, r.anchored = strings.CutSuffix(pattern, "$"); r.anchored {
		r.length++
	}
	r.parts = strings.Split(pattern, "*")
	r.length += len(r.parts) - 1
	for i, part := range r.parts {
		r.parts[i] = normalize(part)
		r.length += len(r.parts[i])
	}
	return r
}

// Allows reports whether u may be fetched: the longest matching rule decides,
// and Allow wins a tie.
func (r *Rules) Allows(u *url.URL) bool {
	if u.Path == "/robots.txt" {
		return true
	}
	path := normalize(u.RequestURI())
	allowed, longest := true, -1
	for _, rule := range r.rules {
		if (rule.length > longest || rule.length == longest && rule.allow) && rule.matches(path) {
			allowed, longest = rule.allow, rule.length
		}
	}
	return allowed
}

// matches takes the earliest place for each part, which never needs backtracking.
func (r rule) matches(path string) bool {
	rest, ok := strings.CutPrefix(path, r.parts[0])
	for i, part := range r.parts[1:] {
		if !ok {
			return false
		}
		if r.anchored && i == len(r.parts)-2 {
			return strings.HasSuffix(rest, part)
		}
		_, rest, ok = strings.Cut(rest, part)
	}
	return ok && (!r.anchored || rest == "")
}

// normalize gives each octet one spelling (section 2.2.2): unreserved ones
// bare, and in percent form those outside ASCII and the pattern's own * and $.
func normalize(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped = byte(n), true
				i += 2
			}
		}
		unreserved := isLetter(rune(c)) || c >= '0' && c <= '9' || strings.IndexByte("-._~", c) >= 0
		if unreserved || !escaped && strings.IndexByte(":/?@!&'()+,;=[]", c) >= 0 {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}
