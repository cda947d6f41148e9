package wire

import (
	"regexp"
	"strings"
)

// innerStatus finds the status line that a multipart batch has for each part, and gRPC-Web's trailer.
var innerStatus = regexp.MustCompile(`\r\n\r\nHTTP/1\.1 ([45])\d\d |grpc-status: ?[1-9]`)

// enclosed reads a failure that a protocol puts inside the body of a good response.
func (r *reader) enclosed(body string) bool {
	if !strings.HasPrefix(body, "--") && !Binary(body) {
		return false
	}
	switch found := innerStatus.FindStringSubmatch(body); {
	case found == nil:
		return false
	case found[1] == "5":
		r.take(Breaks)
	default:
		r.take(Refuses)
	}
	return true
}
