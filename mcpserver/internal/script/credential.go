package script

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/memory/vault"
)

// VaultSecret matches a placeholder such as {{secret:shop.totp}}. Its group is the reference.
var VaultSecret = regexp.MustCompile(`\{\{ *secret: *([^{}]*?) *\}\}`)

// Credentials returns the names of those that a call takes from the vault.
func Credentials(toolName string, args json.RawMessage) (names []string) {
	var named struct{ Name, Basic string }
	_ = json.Unmarshal(args, &named) // the tool reports another type
	if name := map[string]string{"login": named.Name, "headers": named.Basic}[toolName]; name != "" {
		names = append(names, name)
	}
	for _, match := range VaultSecret.FindAllSubmatch(args, -1) {
		name, _ := vault.SplitName(string(match[1]))
		names = append(names, name)
	}
	return names
}

// CredentialVariable names the variable that gives a test the "username", "password" or "totp" of a credential.
func CredentialVariable(name, part string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return '_'
	}, "TEST_"+name+"_"+part)
}
