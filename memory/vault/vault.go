// Package vault keeps passwords, TOTP secrets and captured sessions in one
// encrypted file. Each credential is bound to one origin for its whole life.
package vault

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/readback-mcp/readback/memory/seal"
)

const (
	// The file is this line, then a sealed JSON list of credentials.
	header   = "readback-vault-v1\n"
	maxBytes = 32 << 20
	lockWait = 10 * time.Second
)

// ErrNotFound means that no credential has the name.
var ErrNotFound = errors.New("there is no credential of that name")

// A Vault is the file "vault" in a folder. It keeps none of that in memory, and is
// safe for concurrent use, also by several processes.
type Vault struct {
	dir  string
	keys *seal.Keeper
	// standIns are read in place of the stored credentials of their names.
	standIns []Credential
}

// New returns the vault in dir. No file is made until something is saved.
func New(dir string, keys *seal.Keeper) *Vault { return &Vault{dir: dir, keys: keys} }

func (v *Vault) path() string { return filepath.Join(v.dir, "vault") }

// With returns a view of the vault in which c stands in for any credential of its name. It is never saved.
func (v *Vault) With(c Credential) *Vault {
	return &Vault{dir: v.dir, keys: v.keys, standIns: put(slices.Clone(v.standIns), c)}
}

func put(all []Credential, c Credential) []Credential {
	i, found := locate(all, c.Name)
	if !found {
		return slices.Insert(all, i, c)
	}
	all[i] = c
	return all
}

// List returns the credentials, ordered by name.
func (v *Vault) List(ctx context.Context) ([]Credential, error) {
	all, err := v.stored(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range v.standIns {
		all = put(all, c)
	}
	return all, nil
}

func (v *Vault) stored(ctx context.Context) ([]Credential, error) {
	if v.dir == "" {
		return nil, nil
	}
	data, err := os.ReadFile(v.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	sealed, ok := bytes.CutPrefix(data, []byte(header))
	if !ok {
		return nil, &seal.KeyError{Cause: v.path() + " is not a vault of this version", Next: "restore it from a backup, or upgrade Readback"}
	}
	const lost = "bring back the key that it was saved with, or delete the file and add the credentials again"
	key, err := v.keys.Load(ctx)
	if errors.Is(err, seal.ErrNoKey) {
		return nil, &seal.KeyError{Cause: "the key of " + v.path() + " is gone", Next: lost}
	} else if err != nil {
		return nil, err
	}
	plain, err := key.Derive("vault").Open(sealed, []byte(header))
	var all []Credential
	if err != nil || json.Unmarshal(plain, &all) != nil {
		return nil, &seal.KeyError{Cause: v.path() + " is damaged, or was saved with another key", Next: lost}
	}
	return all, nil
}

// Changed returns when the vault was last written, without opening it; zero if it never was.
func (v *Vault) Changed() time.Time {
	info, err := os.Stat(v.path())
	if err != nil || v.dir == "" {
		return time.Time{}
	}
	return info.ModTime()
}

// Get returns the named credential, or ErrNotFound.
func (v *Vault) Get(ctx context.Context, name string) (Credential, error) {
	all, err := v.List(ctx)
	if err != nil {
		return Credential{}, err
	}
	if i, found := locate(all, name); found {
		return all[i], nil
	}
	return Credential{}, ErrNotFound
}

// Update saves what change makes of the named credential, or of an empty one
// if the name is new. It refuses to move a credential to another origin.
func (v *Vault) Update(ctx context.Context, name string, change func(*Credential)) error {
	if err := CheckName(name); err != nil {
		return err
	}
	return v.rewrite(ctx, func(all []Credential) ([]Credential, error) {
		i, found := locate(all, name)
		if !found {
			all = slices.Insert(all, i, Credential{})
		}
		origin := all[i].Origin()
		change(&all[i])
		all[i].Name = name
		if err := all[i].check(); err != nil {
			return nil, err
		}
		if found && all[i].Origin() != origin {
			return nil, fmt.Errorf("%s belongs to %s: choose another name, or remove it first", name, origin)
		}
		return all, nil
	})
}

// Remove deletes the named credential with its session, or returns ErrNotFound.
func (v *Vault) Remove(ctx context.Context, name string) error {
	return v.rewrite(ctx, func(all []Credential) ([]Credential, error) {
		i, found := locate(all, name)
		if !found {
			return nil, ErrNotFound
		}
		return slices.Delete(all, i, i+1), nil
	})
}

func locate(all []Credential, name string) (int, bool) {
	return slices.BinarySearchFunc(all, name, func(c Credential, name string) int { return strings.Compare(c.Name, name) })
}

// rewrite applies edit under the lock. It tries it once before, so that an edit
// which is refused leaves no folder, lock or key behind.
func (v *Vault) rewrite(ctx context.Context, edit func([]Credential) ([]Credential, error)) error {
	edited := func() ([]Credential, error) {
		all, err := v.stored(ctx)
		if err != nil {
			return nil, err
		}
		return edit(all)
	}
	if _, err := edited(); err != nil {
		return err
	}
	if v.dir == "" {
		return errors.New("there is no folder for the vault: set READBACK_HOME")
	}
	if err := os.MkdirAll(v.dir, 0o700); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(v.path()+".lock", flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(waiting, 10*time.Millisecond); err != nil {
		return fmt.Errorf("the vault cannot be locked for writing: %w", err)
	}
	defer lock.Close()

	all, err := edited()
	if err != nil {
		return err
	}
	plain, err := json.Marshal(all) //nolint:gosec // it is sealed below
	if err != nil {
		return err
	}
	if len(plain) > maxBytes {
		return errors.New("the vault would exceed 32 MB: remove a credential")
	}
	key, err := v.keys.Create(ctx)
	if err != nil {
		return err
	}
	return v.replace(append([]byte(header), key.Derive("vault").Seal(plain, []byte(header))...))
}

// replace puts a whole new file in place, so that a reader or a crash never meets half of one.
func (v *Vault) replace(data []byte) error {
	file, err := os.CreateTemp(v.dir, ".vault-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	// Windows refuses while another process is reading the old file.
	for range 20 {
		if err = os.Rename(file.Name(), v.path()); !errors.Is(err, fs.ErrPermission) {
			break
		}
		time.Sleep(25 * time.Millisecond)
	}
	return err
}
