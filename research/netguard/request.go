package netguard

import (
	"bufio"
	"errors"
	"io"
	"net/http/httputil"
	"strconv"
	"strings"
)

// maxHead leaves room for Chrome's longest URL, which has 2 MB.
const maxHead = 4 << 20

var errBadRequest = errors.New("malformed request")

// request is the head of an HTTP/1 request, kept as it was written. net/http
// would refuse some paths that browsers send, and respell the headers.
type request struct {
	method, uri, version string
	lines                []string
	length               int64 // of the body, unless chunked
	chunked              bool
}

func readRequest(r *bufio.Reader) (*request, error) {
	var lines []string
	var line []byte
	for size := 0; ; {
		part, more, err := r.ReadLine()
		if err != nil {
			return nil, err
		}
		if size += len(part) + 2; size > maxHead {
			return nil, errBadRequest
		}
		if line = append(line, part...); more {
			continue
		}
		if len(line) == 0 {
			break
		}
		lines, line = append(lines, string(line)), line[:0]
	}
	if len(lines) == 0 || strings.ContainsAny(strings.Join(lines, ""), "\r\x00") {
		return nil, errBadRequest
	}
	first := strings.Split(lines[0], " ")
	if len(first) != 3 || !strings.HasPrefix(first[2], "HTTP/1.") {
		return nil, errBadRequest
	}
	req := &request{method: first[0], uri: first[1], version: first[2], lines: lines[1:]}
	req.chunked = req.header("Transfer-Encoding") != ""
	if length := req.header("Content-Length"); length != "" {
		n, err := strconv.ParseUint(length, 10, 63)
		if err != nil || req.chunked {
			return nil, errBadRequest
		}
		req.length = int64(n)
	}
	return req, nil
}

func (r *request) header(name string) string {
	for _, line := range r.lines {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// isRead reports whether sending the request twice should do no harm.
func (r *request) isRead() bool {
	return r.method == "GET" || r.method == "HEAD" || r.method == "OPTIONS"
}

// head returns the head for the next hop, with uri and the extra header lines.
func (r *request) head(uri, extra string) []byte {
	head := []byte(r.method + " " + uri + " " + r.version + "\r\n")
	for _, line := range r.lines {
		switch key, value, _ := strings.Cut(line, ":"); strings.ToLower(key) {
		case "proxy-authorization":
		case "proxy-connection":
			head = append(head, "Connection:"+value+"\r\n"...)
		default:
			head = append(append(head, line...), "\r\n"...)
		}
	}
	return append(head, extra+"\r\n"...)
}

// copyBody passes the body on as it arrives.
func (r *request) copyBody(to io.Writer, from *bufio.Reader) error {
	if !r.chunked {
		if r.length == 0 {
			return nil
		}
		_, err := io.CopyN(to, from, r.length)
		return err
	}
	chunks := httputil.NewChunkedWriter(to)
	if _, err := io.Copy(chunks, httputil.NewChunkedReader(from)); err != nil {
		return err
	}
	if end, _, err := from.ReadLine(); err != nil || len(end) > 0 {
		return errBadRequest // browsers send no trailers
	}
	_, err := io.WriteString(to, "0\r\n\r\n")
	return err
}
