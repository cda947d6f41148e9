package viewtools

import (
	"regexp"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
)

// credentialName matches the name of a header, parameter or field that holds a credential.
const credentialName = `(?:[\w.\[\]%-]*(?:passw(?:or)?[dt]|passcode|passphrase|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|` +
	`authorization|credential|signature|session[_-]?id|sessid|csrf|xsrf|card[_-]?num(?:ber)?|cvv|cvc)(?:[_-]?(?:confirm(?:ation)?|hash|key|\d))?(?:\]|%5D)?|` +
	`(?:[\w-]+[_-])?(?:pass|pwd|pw|pin|otp|auth|jwt|sid|sig|session))`

// credentialPatterns each match a prefix to keep, as group 1, and then a credential.
var credentialPatterns = sync.OnceValue(func() []*regexp.Regexp {
	var all []*regexp.Regexp
	for _, pattern := range []string{
		`((?:^|[?&#;\s])` + credentialName + `=)[^&#\s"']+`,                  // a query or a form
		`([?&#](?:key|code)=)[^&#\s"']{16,}`,                                 // names that are harmless with a short value
		`("` + credentialName + `"\s*:\s*")(?:[^"\\]|\\.)+`,                  // a JSON string
		`("` + credentialName + `"\s*:\s*)\d+`,                               // a JSON number
		`(\\"` + credentialName + `\\"\s*:\s*\\")[^"\\]+`,                    // JSON inside JSON
		`([{,]\s*` + credentialName + `: ['"]?)[^,}'"]+`,                     // an object in the console
		`(\bname="` + credentialName + `"\r?\n\r?\n)[^\r\n]+`,                // a part of a multipart form
		`(\bname="` + credentialName + `"[^<>]*?\b(?:value|content)=")[^"]+`, // a hidden field or meta tag
		`(://[^/\s:@]*:)[^/\s@]+(@)`,                                         // a password in an address
		`(\bBearer )[\w.~+/=-]{16,}`,
		`()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, // a JSON Web Token
	} {
		all = append(all, regexp.MustCompile(`(?i)`+pattern))
	}
	return all
})

var credentialHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:` + credentialName + `|.*-key)$`)
})

// maskCredentials masks what looks like a credential in an address, a body or a message. The session's known secrets
// are the dispatcher's to mask; these are the ones that the page brought along itself.
func maskCredentials(text string) string {
	for _, pattern := range credentialPatterns() {
		text = pattern.ReplaceAllString(text, "${1}"+secrets.Mask+"${2}")
	}
	return text
}

// maskHeader keeps what helps in debugging: a cookie's name and attributes, and the scheme of an authorization.
func maskHeader(name string, values []string) string {
	var masked []string
	for value := range strings.SplitSeq(strings.Join(values, "\n"), "\n") {
		switch {
		case name == "cookie" || name == "set-cookie":
			pairs := strings.Split(value, ";")
			for i, pair := range pairs {
				if i == 0 || name == "cookie" {
					pairs[i] = pair[:strings.IndexByte(pair, '=')+1] + secrets.Mask
				}
			}
			value = strings.Join(pairs, ";")
		case strings.HasSuffix(name, "authorization"):
			value = value[:strings.IndexByte(value, ' ')+1] + secrets.Mask
		case credentialHeader().MatchString(name):
			value = secrets.Mask
		default:
			value = maskCredentials(value)
		}
		masked = append(masked, value)
	}
	return strings.Join(masked, ", ")
}
