package cdp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// holder is the stored record of the process that has locked a profile.
type holder struct {
	Version int    `json:"version"`
	PID     int    `json:"pid"`
	Host    string `json:"host"`
	Program string `json:"program"`
}

func writeHolder(dir string) error {
	host, _ := os.Hostname()
	data, err := json.Marshal(holder{1, os.Getpid(), host, filepath.Base(os.Args[0])})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, holderName), data, 0o600)
}

func readHolder(dir string) (h holder, ok bool) {
	data, err := os.ReadFile(filepath.Join(dir, holderName))
	return h, err == nil && json.Unmarshal(data, &h) == nil && h.Version == 1
}

// claim locks a named profile, or says who has it.
func (p *profile) claim(ctx context.Context, m machine, dir string) error {
	dir, err := filepath.Abs(m.expand(dir))
	if err == nil && m.isEverydayProfile(dir) {
		return &Error{codeLaunchFailed, dir + " is the browser's everyday profile, in which Chrome 136 and later refuse automation", dedicatedProfile}
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	p.dir, p.lock = dir, flock.New(filepath.Join(dir, lockName))
	free := false
	if err == nil {
		free, err = p.lock.TryLock()
	}
	if err != nil {
		return unusableProfile(dir, err)
	}
	previous, recorded := readHolder(dir)
	if !free {
		who := "another Readback"
		if recorded {
			who = fmt.Sprintf("%s (process %d on %s)", previous.Program, previous.PID, previous.Host)
		}
		return inUse(dir, who)
	}
	if err = awaitBrowser(ctx, dir, previous, recorded); err == nil {
		if err = writeHolder(dir); err != nil {
			err = unusableProfile(dir, err)
		}
	}
	if err != nil {
		_ = p.lock.Close()
	}
	return err
}

const dedicatedProfile = "Give --profile-dir a folder of its own and sign in there once with --headed"

func unusableProfile(dir string, err error) *Error {
	return &Error{codeLaunchFailed, fmt.Sprintf("the profile %s cannot be used: %v", dir, err),
		"Give --profile-dir a folder that this user may write to"}
}

func inUse(dir, who string) *Error {
	return &Error{codeProfileInUse, fmt.Sprintf("the profile %s is in use by %s", dir, who),
		"Close that, give --profile-dir another folder, or leave it out for a throwaway profile"}
}

// awaitBrowser checks Chrome's own lock on the profile and clears a stale one.
// If the previous holder died, its browser gets a few seconds to follow.
func awaitBrowser(ctx context.Context, dir string, previous holder, died bool) error {
	deadline := time.Now().Add(5 * time.Second)
	for {
		err := browserLock(dir, previous.Host)
		if err == nil {
			removeSingleton(dir)
			return nil
		}
		if !died || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// browserLock returns an error if a browser has, or may have, the profile open.
// deadHost is the host of a holder that is known to have died: a container
// comes back under a new name, and Chrome never clears another host's lock.
func browserLock(dir, deadHost string) error {
	if profileOpenElsewhere(dir) {
		return inUse(dir, "a running browser")
	}
	link, _ := os.Readlink(filepath.Join(dir, "SingletonLock")) // "<host>-<pid>"
	cut := strings.LastIndexByte(link, '-')
	pid, err := strconv.Atoi(link[cut+1:])
	if cut < 0 || err != nil {
		return nil
	}
	host := link[:cut]
	who := fmt.Sprintf("a browser (process %d on %s)", pid, host)
	if here, _ := os.Hostname(); host != here && host != deadHost {
		e := inUse(dir, who)
		e.Remedy = "Close it there, or delete SingletonLock in the profile if that machine is gone"
		return e
	}
	// Ids are reused, so a live process with that id proves nothing by itself.
	socket, _ := os.Readlink(filepath.Join(dir, "SingletonSocket"))
	if conn, err := net.DialTimeout("unix", socket, time.Second); err == nil {
		_ = conn.Close()
		return inUse(dir, who)
	}
	if looksLikeBrowser(pid) {
		return inUse(dir, who)
	}
	return nil
}

// looksLikeBrowser covers a browser whose socket is out of our sight, such as a snap.
func looksLikeBrowser(pid int) bool {
	command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	program, _, _ := strings.Cut(string(command), "\x00")
	return productOf(program) != nil
}

// removeSingleton removes the lock of a browser that has gone, and the folder
// that it made for its socket.
func removeSingleton(dir string) {
	if socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket")); err == nil && filepath.Base(socket) == "SingletonSocket" {
		_ = os.Remove(socket)
		_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonCookie"))
		_ = os.Remove(filepath.Dir(socket))
	}
	for _, name := range []string{"SingletonLock", "SingletonSocket", "SingletonCookie"} {
		_ = os.Remove(filepath.Join(dir, name))
	}
}
