package approval

import (
	"bytes"
	"encoding/json"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
)

// graphQLQuery reports whether a request is nothing but GraphQL queries. What it
// cannot read, such as a persisted query's hash, is not one.
func graphQLQuery(o *browser.Outgoing) bool {
	if o.Method != http.MethodPost || o.Document || o.Partial || isRerouted(o) {
		return false
	}
	switch media, _, _ := mime.ParseMediaType(o.Header.Get("Content-Type")); {
	case media == "application/graphql":
		return onlyQueries(string(o.Body))
	case media != "text/plain" && !strings.HasSuffix(media, "json"):
		return false
	}
	var batch []json.RawMessage
	if json.Unmarshal(o.Body, &batch) != nil {
		batch = []json.RawMessage{o.Body}
	}
	return len(batch) > 0 && !slices.ContainsFunc(batch, func(operation json.RawMessage) bool { return !queryOperation(operation) })
}

// isRerouted reports whether the address or a header may make a server do something else than the body says.
func isRerouted(o *browser.Outgoing) bool {
	address, err := url.Parse(o.URL)
	return err != nil || address.Query().Has("query") || address.Query().Has("_method") ||
		slices.ContainsFunc(routingHeaders, func(name string) bool { return o.Header.Get(name) != "" })
}

// queryOperation reads key by key, since servers differ over a repeated one.
func queryOperation(operation []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(operation))
	if open, _ := decoder.Token(); open != json.Delim('{') || !json.Valid(operation) {
		return false
	}
	found := false
	for decoder.More() {
		key, _ := decoder.Token() // it is valid JSON
		var value any
		if decoder.Decode(&value) != nil {
			return false
		}
		switch key {
		case "variables", "operationName", "extensions":
		case "query":
			document, _ := value.(string)
			if found = onlyQueries(document); !found {
				return false
			}
		default:
			return false
		}
	}
	return found
}

// onlyQueries reports whether each definition of a document is a query or a fragment.
func onlyQueries(document string) bool {
	var braces, parentheses int
	inDefinition, found := false, false
	for rest := document; rest != ""; {
		var token string
		switch token, rest = nextToken(rest); {
		case token == "":
			continue
		case token == `"`:
			return false // a string that does not end
		case !inDefinition && token != "{" && token != "query" && token != "fragment":
			return false
		}
		inDefinition = true
		switch token {
		case "(":
			parentheses++
		case ")":
			parentheses--
		case "{":
			braces++
		case "}":
			if braces--; braces == 0 && parentheses == 0 {
				inDefinition, found = false, true
			}
		}
		if braces < 0 || parentheses < 0 {
			return false
		}
	}
	return found && !inDefinition
}

// nextToken cuts off a name, a string or one character. What GraphQL ignores is an empty token.
func nextToken(text string) (token, rest string) {
	switch text[0] {
	case ' ', '\t', '\n', '\r', ',':
		return "", text[1:]
	case '#':
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return "", text[end:]
		}
		return "", ""
	case '"':
		quote, escape := `"`, `\`
		if strings.HasPrefix(text, `"""`) {
			quote, escape = `"""`, `\"""`
		}
		for i := len(quote); i < len(text); i++ {
			if strings.HasPrefix(text[i:], escape) {
				i += len(quote)
			} else if strings.HasPrefix(text[i:], quote) {
				return text[:i+len(quote)], text[i+len(quote):]
			}
		}
		return `"`, ""
	}
	rest = strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	end := max(1, len(text)-len(rest))
	return text[:end], text[end:]
}
