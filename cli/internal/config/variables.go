package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	// savedVariable names the file of variables that setup kept for a client's server.
	savedVariable = "READBACK_VARIABLES"
	savedVersion  = 1
)

// ambient are the system's variables that change what the server can do, and that
// clients drop. Those of a group belong together: a saved XAUTHORITY is of no use
// with another session's DISPLAY.
var ambient = [][]string{
	{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"},
	{"DBUS_SESSION_BUS_ADDRESS"}, // the keychain
	{"XDG_RUNTIME_DIR"},
	{"XDG_DATA_HOME"},
	{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"},
	{"SSL_CERT_FILE", "SSL_CERT_DIR"},
}

type savedFile struct {
	Version   int               `json:"version"`
	Variables map[string]string `json:"variables"`
}

func readSaved(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var saved savedFile
	if json.Unmarshal(data, &saved) != nil || saved.Version != savedVersion {
		return nil, fmt.Errorf("%s is damaged, or from a newer Readback: delete it and run `readback start` again", path)
	}
	return saved.Variables, nil
}

// restoreVariables sets the saved variables that the client did not pass on.
func (c *Config) restoreVariables() error {
	path := os.Getenv(savedVariable)
	if path == "" {
		return nil
	}
	saved, err := readSaved(path)
	if errors.Is(err, fs.ErrNotExist) {
		c.warnings = append(c.warnings, path+" is gone, and with it the variables that setup kept: run `readback start` again")
		return nil
	}
	isSet := func(name string) bool { return os.Getenv(name) != "" }
	for _, group := range ambient {
		if slices.ContainsFunc(group, isSet) {
			maps.DeleteFunc(saved, func(name, _ string) bool { return slices.Contains(group, name) })
		}
	}
	for name, value := range saved {
		if !isSet(name) {
			err = errors.Join(err, os.Setenv(name, value))
		}
	}
	return err
}

// saveVariables writes the file that only its owner can read, and returns whether
// there is one. It keeps the secrets that the file had, as an entry keeps its flags.
func saveVariables(path string, secrets map[string]string) (bool, error) {
	variables, err := readSaved(path)
	existed := err == nil
	if !existed && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if variables == nil {
		variables = map[string]string{}
	}
	maps.Copy(variables, secrets)
	for _, name := range slices.Concat(ambient...) {
		if variables[name] = os.Getenv(name); variables[name] == "" {
			delete(variables, name)
		}
	}
	if len(variables) == 0 && !existed {
		return false, nil
	}
	data, _ := json.MarshalIndent(savedFile{savedVersion, variables}, "", "  ") // strings always encode
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	return true, os.WriteFile(path, append(data, '\n'), 0o600)
}
