package wire

import (
	"regexp"
	"slices"
	"strings"
)

var faultTag = regexp.MustCompile(`<([\w-]+:)?[Ff]ault>`)

// xml reads an XML answer, SOAP and XML-RPC among them.
func (r *reader) xml(body string) bool {
	head := strings.ToLower(body[:min(len(body), 300)])
	opens := func(tag string) bool { return strings.HasPrefix(head, tag) }
	isXML := slices.ContainsFunc([]string{"<?xml", "<res", "<error"}, opens) || opens("<") && strings.Contains(head, "envelope")
	if !isXML || strings.Contains(head, "<html") {
		return false
	}
	if r.flat(body); faultTag.MatchString(body) {
		r.take(Refuses)
	}
	return true
}

// flat reads XML or a query as one object.
func (r *reader) flat(body string) {
	object := map[string]any{}
	for _, p := range Params("", body) {
		object[p.Name[strings.LastIndexByte(p.Name, '.')+1:]] = p.Value
	}
	r.object(object, 0)
}
