package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// fileVersion is the format of the settings file. A file may leave it out.
const fileVersion = 1

func (c *Config) readFile() error {
	data, err := os.ReadFile(c.File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = c.parseFile(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return nil
}

func (c *Config) parseFile(data []byte) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	var keys map[string]any
	if err := toml.Unmarshal(data, &keys); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return fmt.Errorf("line %d: %w", line, err)
		}
		return err
	}
	if version, ok := keys["version"]; ok && fmt.Sprint(version) != fmt.Sprint(fileVersion) {
		return fmt.Errorf("it has format version %v and this Readback reads version %d: upgrade Readback", version, fileVersion)
	}
	delete(keys, "version")

	for _, key := range slices.Sorted(maps.Keys(keys)) {
		err = cmp.Or(err, c.takeKey(key, keys[key]))
	}
	return err
}

func (c *Config) takeKey(key string, value any) (err error) {
	s := c.find(key)
	if s == nil {
		return c.unknownKey(key)
	}
	if s.source == fromFile {
		return fmt.Errorf("%s is set twice: remove one", s.name)
	}
	if s.values, err = s.fileValues(value); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	s.source = fromFile
	return nil
}

func (s *setting) fileValues(value any) ([]string, error) {
	switch value := value.(type) {
	case map[string]any:
		return nil, errors.New("it takes a value, not a table")
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			var ok bool
			if items[i], ok = item.(string); !ok {
				return nil, errors.New("its items must be strings in quotes")
			}
		}
		return items, nil
	}
	return s.split(fmt.Sprint(value)), nil
}

func canonical(key string) string {
	return strings.ToLower(strings.ReplaceAll(key, "_", "-"))
}

func (c *Config) find(key string) *setting {
	for _, s := range c.settings {
		if s.name == canonical(key) {
			return s
		}
	}
	return nil
}

// nearest returns the setting that key is most likely a slip for, if any.
func (c *Config) nearest(key string) *setting {
	distance := func(s *setting) int { return levenshtein.ComputeDistance(canonical(key), s.name) }
	if s := slices.MinFunc(c.settings, func(a, b *setting) int { return distance(a) - distance(b) }); distance(s) <= 2 {
		return s
	}
	return nil
}

func (c *Config) unknownKey(key string) error {
	if s := c.nearest(key); s != nil {
		return fmt.Errorf("there is no setting %q: did you mean %q?", key, s.name)
	}
	return fmt.Errorf("there is no setting %q: the keys are the flags of `readback --help`, with no [tables]", key)
}
