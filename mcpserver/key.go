package mcpserver

import "github.com/readback-mcp/readback/memory/seal"

// KeyConfig says where the key of memory and the vault comes from. By default
// it is a file in the home folder.
type KeyConfig struct {
	// Value is the key itself.
	Value string
	// Keychain puts a new key in the system's keychain, if there is one.
	Keychain bool
}

// Keeper returns the keeper of the key that these settings name.
func (c Config) Keeper() *seal.Keeper {
	return &seal.Keeper{Dir: c.Home, Value: c.Key.Value, Keychain: c.Key.Keychain}
}
