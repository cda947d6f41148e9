package wire

import (
	"strings"
)

// delta reads the length|type|id|content| records of an ASP.NET partial postback.
func (r *reader) delta(body string) bool {
	parts := strings.SplitN(body, "|", 5)
	if len(parts) < 5 || parts[0] == "" || strings.Trim(parts[0], "0123456789") != "" {
		return false
	}
	r.Markup = true
	if parts[1] == "error" {
		r.take(Breaks)
		r.say("", parts[3])
	}
	return true
}
