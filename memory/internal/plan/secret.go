package plan

import (
	"strings"

	"github.com/readback-mcp/readback/extract/value"
)

// IsSecret reports whether a key names a password or the like, or the text
// holds a payment card's number.
func IsSecret(key, text string) bool {
	indianPostalCode := strings.Join(nameWords(key), "") == "pincode" && len(text) == 6
	return value.IsSecretName(key) && !indianPostalCode || value.HasCardNumber(text)
}
