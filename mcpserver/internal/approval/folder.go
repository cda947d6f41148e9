package approval

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	formatVersion = 1

	// A write can be answered for pendingFor, and an approval used for approvedFor.
	pendingFor  = 10 * time.Minute
	approvedFor = 5 * time.Minute

	// A write's file has its id for a name, and its state for an extension. An
	// answer is a rename, so that of two answers, or two uses, only one succeeds.
	pendingFile  = ".pending"
	approvedFile = ".approved"
	declinedFile = ".declined"
)

// ErrGone is the error of an answer that comes too late.
var ErrGone = errors.New("that write no longer waits: it has expired, was answered or changed, or its session has ended")

// Folder is where all of a user's servers leave their held writes for
// `readback approve`. The empty Folder stores nothing.
type Folder string

// In returns the Folder under a home folder, which may be empty.
func In(home string) Folder {
	if home == "" {
		return ""
	}
	return Folder(filepath.Join(home, "approvals"))
}

func (f Folder) path(id, state string) string {
	return filepath.Join(string(f), filepath.Base(id)+state)
}

func (f Folder) post(w Write) error {
	if f == "" {
		return errors.New("there is no home folder")
	}
	if err := errors.Join(os.MkdirAll(string(f), 0o700), os.Chmod(string(f), 0o700)); err != nil {
		return err
	}
	encoded, err := json.Marshal(w)
	if err != nil {
		return err
	}
	return os.WriteFile(f.path(w.ID, pendingFile), encoded, 0o600)
}

func (f Folder) read(id, state string) (w Write, ok bool) {
	encoded, err := os.ReadFile(f.path(id, state))
	if f == "" || err != nil || json.Unmarshal(encoded, &w) != nil {
		return w, false
	}
	return w, w.Version == formatVersion && w.ID == id
}

// Pending returns the writes that wait for an answer, oldest first. It removes
// what servers that were killed have left behind.
func (f Folder) Pending() ([]Write, error) {
	files, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var writes []Write
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > pendingFor+approvedFor {
			_ = os.Remove(filepath.Join(string(f), file.Name())) // it counts for nothing either way
		} else if id, is := strings.CutSuffix(file.Name(), pendingFile); is {
			if w, ok := f.read(id, pendingFile); ok && time.Since(w.Held) < pendingFor {
				writes = append(writes, w)
			}
		}
	}
	slices.SortFunc(writes, func(a, b Write) int { return a.Held.Compare(b.Held) })
	return writes, nil
}

// Answer passes a person's decision to the server that holds the write.
func (f Folder) Answer(id string, approve bool) error {
	if w, ok := f.read(id, pendingFile); !ok || time.Since(w.Held) >= pendingFor {
		return ErrGone
	}
	state := declinedFile
	if approve {
		state = approvedFile
	}
	now := time.Now()
	err := os.Chtimes(f.path(id, pendingFile), now, now)
	if err == nil {
		err = os.Rename(f.path(id, pendingFile), f.path(id, state))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return ErrGone
	}
	return err
}

// collect takes the answer to a write, if there is one, with the time at which it was given.
func (f Folder) collect(id string) (answer Answer, at time.Time) {
	for state, answer := range map[string]Answer{approvedFile: Yes, declinedFile: No} {
		if _, ok := f.read(id, state); !ok {
			continue
		}
		if info, err := os.Stat(f.path(id, state)); err == nil && os.Remove(f.path(id, state)) == nil {
			return answer, info.ModTime()
		}
	}
	return Unanswered, at
}

func (f Folder) remove(id string) {
	if f == "" {
		return
	}
	for _, state := range []string{pendingFile, approvedFile, declinedFile} {
		_ = os.Remove(f.path(id, state)) // at most one exists, and Pending sweeps what stays
	}
}
