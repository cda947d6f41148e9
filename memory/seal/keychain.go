package seal

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/zalando/go-keyring"
)

const (
	service = "readback"
	// A new key falls back to a file, so storing gives up early. Reading
	// leaves a person the time to unlock the keychain.
	storeLimit = 3 * time.Second
	readLimit  = 20 * time.Second
)

type keychain interface {
	get(ctx context.Context, account string) (string, error)
	set(ctx context.Context, account, secret string) error
	remove(ctx context.Context, account string)
}

type systemKeychain struct{}

func (systemKeychain) get(ctx context.Context, account string) (string, error) {
	return ask(ctx, readLimit, func() (string, error) { return keyring.Get(service, account) })
}

func (systemKeychain) set(ctx context.Context, account, secret string) error {
	// What is stored from a remote shell may be out of reach in the next one.
	if os.Getenv("SSH_CONNECTION") != "" {
		return errors.New("this is a remote session")
	}
	kept, err := ask(ctx, storeLimit, func() (string, error) {
		if err := keyring.Set(service, account, secret); err != nil {
			return "", err
		}
		return keyring.Get(service, account)
	})
	if err == nil && kept != secret {
		return errors.New("the keychain did not keep the key")
	}
	return err
}

func (systemKeychain) remove(ctx context.Context, account string) {
	_, _ = ask(ctx, storeLimit, func() (string, error) { return "", keyring.Delete(service, account) })
}

// ask bounds a call that cannot be cancelled. One that overruns is abandoned.
func ask(ctx context.Context, limit time.Duration, call func() (string, error)) (string, error) {
	if !hasSessionBus() {
		return "", errors.New("there is no desktop session")
	}
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := call()
		answered <- answer{text, err}
	}()
	select {
	case a := <-answered:
		return a.text, a.err
	case <-time.After(limit):
		return "", errors.New("no answer in " + limit.String())
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// hasSessionBus keeps the D-Bus library from launching a bus of its own.
func hasSessionBus() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return true
	}
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" && address != "autolaunch:" {
		return true
	}
	// MCP clients pass on few variables; the library also looks here.
	_, err := os.Stat("/run/user/" + strconv.Itoa(os.Getuid()) + "/bus")
	return err == nil
}
