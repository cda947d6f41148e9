package viewtools

import (
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
)

// maskHeader keeps what helps in debugging: a cookie's name and attributes, and the scheme of an authorization.
func maskHeader(name string, values []string) string {
	var masked []string
	for line := range strings.SplitSeq(strings.Join(values, "\n"), "\n") {
		switch {
		case name == "cookie" || name == "set-cookie":
			pairs := strings.Split(line, ";")
			for i, pair := range pairs {
				if i == 0 || name == "cookie" {
					pairs[i] = pair[:strings.IndexByte(pair, '=')+1] + secrets.Mask
				}
			}
			line = strings.Join(pairs, ";")
		case strings.HasSuffix(name, "authorization"):
			line = line[:strings.IndexByte(line, ' ')+1] + secrets.Mask
		case value.IsCredentialName(name), strings.HasSuffix(name, "-key"):
			line = secrets.Mask
		default:
			line = value.WithoutCredentials(line)
		}
		masked = append(masked, line)
	}
	return strings.Join(masked, ", ")
}
