package config

import "os"

func keySettings(c *Config) []setting {
	key := &c.Server.Key
	// READBACK_HOME moves all state, the key included.
	key.Keychain = os.Getenv("READBACK_HOME") == ""
	return []setting{
		text("seal-key", &key.Value, "the key that seals memory and the vault: 32 bytes in hexadecimal or base64; prefer the variable").secret().neverSaved(),
		toggle("keychain", &key.Keychain, "keep a new key in the system's keychain, if it has one; the default is true unless READBACK_HOME is set").shared(mayOmit),
	}
}
