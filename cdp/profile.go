package cdp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	throwawayPrefix = "readback-profile-"
	lockName        = "readback.lock"
	throwawayLock   = "readback-throwaway.lock" // no other folder is swept, whatever its name
	holderName      = "readback-holder.json"
)

// preferences keep a new profile from offering to save, fill or translate what
// is on a page, and from sending it anywhere to be checked.
const preferences = `{"credentials_enable_service":false,"profile":{"password_manager_leak_detection":false},` +
	`"autofill":{"profile_enabled":false,"credit_card_enabled":false},"translate":{"enabled":false},` +
	`"safebrowsing":{"enabled":false},"search":{"suggest_enabled":false},"alternate_error_pages":{"enabled":false},` +
	`"signin":{"allowed":false,"allowed_on_next_startup":false},"browser":{"enable_spellchecking":false}}`

// profile is a user-data folder that this process has locked. The system drops
// the lock when the process dies, which is how a stale profile is recognised.
type profile struct {
	dir       string
	throwaway bool
	lock      *flock.Flock
	swept     chan struct{} // closed when the sweep that began with it is over
}

// openProfile locks dir, or makes a throwaway profile if dir is empty.
func openProfile(ctx context.Context, m machine, inst Installation, dir string) (*profile, error) {
	root := m.throwawayRoot(inst)
	p := &profile{throwaway: dir == "", swept: make(chan struct{})}
	var err error
	if p.throwaway {
		err = p.create(root)
	} else {
		err = p.claim(ctx, m, dir)
	}
	if err != nil {
		return nil, err
	}
	if folder := filepath.Join(p.dir, "Default"); os.Mkdir(folder, 0o700) == nil {
		_ = os.WriteFile(filepath.Join(folder, "Preferences"), []byte(preferences), 0o600) // Chrome starts without them
	}
	go func() {
		defer close(p.swept)
		sweep(root)
	}()
	return p, nil
}

// throwawayRoot returns where inst can keep a profile that we can see too: a
// snap or a Flatpak has a temporary folder of its own.
func (m machine) throwawayRoot(inst Installation) string {
	switch {
	case inst.snap != "":
		return filepath.Join(m.home, "snap", inst.snap, "common")
	case inst.flatpak != "":
		return filepath.Join(m.home, ".var", "app", inst.flatpak, "cache")
	}
	return os.TempDir()
}

func (p *profile) create(root string) error {
	err := os.MkdirAll(root, 0o700)
	if err == nil {
		p.dir, err = os.MkdirTemp(root, throwawayPrefix)
	}
	if err == nil {
		p.lock = flock.New(filepath.Join(p.dir, throwawayLock))
		if err = errors.Join(p.lock.Lock(), writeHolder(p.dir)); err != nil {
			_ = p.lock.Close()
			_ = os.RemoveAll(p.dir)
		}
	}
	if err != nil {
		return &Error{codeLaunchFailed, fmt.Sprintf("no profile could be made in %s: %v", root, err),
			"Set TMPDIR to a folder that this user may write to, or pass --profile-dir"}
	}
	return nil
}

// release gives the profile up once its browser has gone.
func (p *profile) release() error {
	<-p.swept
	removeSingleton(p.dir)
	_ = os.Remove(filepath.Join(p.dir, holderName))
	err := p.lock.Close()
	if p.throwaway {
		return removeProfile(p.dir)
	}
	return err
}

// sweep removes the throwaway profiles under root whose owner has died.
func sweep(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), throwawayPrefix) {
			continue
		}
		dir := filepath.Join(root, entry.Name())
		info, err := entry.Info()
		if err != nil || !ownedByUs(info) || !isFile(filepath.Join(dir, throwawayLock)) {
			continue
		}
		// The holder is written under the lock. Without one, the profile may be
		// about to be locked, unless it is old.
		if _, ok := readHolder(dir); !ok && time.Since(info.ModTime()) < time.Hour {
			continue
		}
		lock := flock.New(filepath.Join(dir, throwawayLock))
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			removeSingleton(dir)
			_ = os.RemoveAll(dir) // what is left goes with the next sweep
		}
	}
}

// removeProfile retries, since a killed child can still finish a write.
func removeProfile(dir string) (err error) {
	for range 40 {
		if err = os.RemoveAll(dir); err == nil {
			return nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}
