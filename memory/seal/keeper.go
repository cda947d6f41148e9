package seal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// The key file holds one line: a tag, then the key or the name of its keychain entry.
const (
	tagKey      = "readback-key-v1"
	tagKeychain = "readback-keychain-v1"
)

// ErrNoKey means that no key was given and none has been created.
var ErrNoKey = errors.New("there is no key")

// A KeyError says why the key cannot be had. Neither field holds the key.
type KeyError struct {
	Cause string
	Next  string // what the user can do about it
}

func (e *KeyError) Error() string { return e.Cause + ": " + e.Next }

// A Keeper finds the key, and creates it when something is first saved. Set
// its fields before the first call. It is safe for concurrent use, also by
// several processes.
type Keeper struct {
	Dir      string // the folder of the file "key"
	Value    string // the key itself, from a variable; if set, nothing else is consulted
	Keychain bool   // put a new key in the system's keychain, if there is one that answers

	chain keychain // nil means the system's
	mu    sync.Mutex
	key   *Key
	where string
}

// Load returns the key, or ErrNoKey. It writes nothing.
func (k *Keeper) Load(ctx context.Context) (*Key, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.load(ctx)
}

// Create returns the key, making one if there is none. A caller that already
// has sealed data should use Load: a new key would not open it.
func (k *Keeper) Create(ctx context.Context) (*Key, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if key, err := k.load(ctx); !errors.Is(err, ErrNoKey) {
		return key, err
	}
	key := NewKey()
	line, account := tagKey+" "+key.Export(), ""
	if k.Keychain {
		// Each process has an entry of its own, and the file picks the winner.
		if name := rand.Text(); k.keychain().set(ctx, name, key.Export()) == nil {
			line, account = tagKeychain+" "+name, name
		}
	}
	err := publish(k.path(), line+"\n")
	if err != nil && account != "" {
		k.keychain().remove(ctx, account)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, &KeyError{fmt.Sprintf("the key cannot be saved (%v)", err), "free some space, or set READBACK_HOME to a folder that can be written"}
	}
	return k.load(ctx)
}

// Where says where the key that was loaded is kept; it is empty before that.
func (k *Keeper) Where() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.where
}

func (k *Keeper) path() string { return filepath.Join(k.Dir, "key") }

func (k *Keeper) keychain() keychain {
	if k.chain == nil {
		return systemKeychain{}
	}
	return k.chain
}

func (k *Keeper) load(ctx context.Context) (*Key, error) {
	if k.key != nil {
		return k.key, nil
	}
	text, where := k.Value, "the variable READBACK_SEAL_KEY"
	if text == "" {
		var err error
		if text, where, err = k.stored(ctx); err != nil {
			return nil, err
		}
	}
	key, err := parseKey(text)
	if err != nil {
		return nil, &KeyError{where + " holds no key", err.Error()}
	}
	k.key, k.where = key, where
	return key, nil
}

func (k *Keeper) stored(ctx context.Context) (text, where string, err error) {
	if k.Dir == "" {
		return "", "", &KeyError{"there is no folder for the key", "set READBACK_HOME or READBACK_SEAL_KEY"}
	}
	path := k.path()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", ErrNoKey
	}
	if err != nil {
		return "", "", &KeyError{fmt.Sprintf("the key cannot be read (%v)", err), "check who owns the file"}
	}
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", "", &KeyError{"other users can read " + path, "run chmod 600 on it"}
	}
	tag, rest, _ := strings.Cut(strings.TrimSpace(string(data)), " ")
	switch tag {
	case tagKey:
		return rest, "the file " + path, nil
	case tagKeychain:
		if text, err = k.keychain().get(ctx, rest); err != nil {
			return "", "", &KeyError{fmt.Sprintf("the key is in the system's keychain, which did not give it (%v)", err),
				"unlock the keychain, or set READBACK_SEAL_KEY to what `readback memory key --show` prints in a desktop session"}
		}
		return text, "the system's keychain", nil
	}
	return "", "", &KeyError{path + " is not a key file of this version", "restore it from a backup, or upgrade Readback"}
}

// publish creates an owner-only file that nobody can see half written, or
// fails with fs.ErrExist.
func publish(path, content string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".key-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder
		folder.Close()
	}
	return nil
}
