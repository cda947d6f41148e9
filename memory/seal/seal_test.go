package seal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func ExampleKey() {
	key := NewKey().Derive("notes")
	sealed := key.Seal([]byte("12 Harbour Road"), []byte("address"))
	plain, _ := key.Open(sealed, []byte("address"))
	_, err := key.Open(sealed, []byte("phone"))
	fmt.Println(string(plain), errors.Is(err, ErrOpen))
	// Output: 12 Harbour Road true
}

func FuzzOpen(f *testing.F) {
	key, other := NewKey(), NewKey()
	f.Add([]byte("text"), []byte("place"), uint(0))
	f.Add([]byte{}, []byte{}, uint(7))
	f.Fuzz(func(t *testing.T, plain, place []byte, flip uint) {
		_, _ = parseKey(string(plain))
		sealed := key.Seal(plain, place)
		if got, err := key.Open(sealed, place); err != nil || !bytes.Equal(got, plain) {
			t.Fatalf("got %q, %v", got, err)
		}
		for _, wrong := range []*Key{other, key.Derive("x")} {
			if _, err := wrong.Open(sealed, place); !errors.Is(err, ErrOpen) {
				t.Fatal("another key opened it")
			}
		}
		sealed[flip%uint(len(sealed))] ^= 1
		if _, err := key.Open(sealed, place); !errors.Is(err, ErrOpen) {
			t.Fatal("altered data opened")
		}
	})
}

func TestHashKeepsPartsApart(t *testing.T) {
	key := NewKey()
	if key.Hash("ab", "c") == key.Hash("a", "bc") || key.Hash("a") == NewKey().Hash("a") {
		t.Error("different input, same hash")
	}
}

type mapKeychain struct {
	entries sync.Map
	err     error
}

func (m *mapKeychain) get(_ context.Context, account string) (string, error) {
	secret, _ := m.entries.Load(account)
	text, _ := secret.(string)
	return text, m.err
}

func (m *mapKeychain) set(_ context.Context, account, secret string) error {
	if m.err == nil {
		m.entries.Store(account, secret)
	}
	return m.err
}

func (m *mapKeychain) remove(_ context.Context, account string) { m.entries.Delete(account) }

func TestRacingKeepersAgree(t *testing.T) {
	for name, chain := range map[string]*mapKeychain{"keychain": {}, "file": {err: errors.New("locked")}} {
		dir := filepath.Join(t.TempDir(), "home")
		if _, err := (&Keeper{Dir: dir}).Load(t.Context()); !errors.Is(err, ErrNoKey) {
			t.Fatal(err)
		}
		if _, err := os.Stat(dir); err == nil {
			t.Fatal("Load made the folder")
		}
		keys := make([]string, 8)
		var group sync.WaitGroup
		for i := range keys {
			group.Go(func() {
				keeper := &Keeper{Dir: dir, Keychain: true, chain: chain}
				if key, err := keeper.Create(t.Context()); err != nil || !strings.Contains(keeper.Where(), "the "+map[string]string{"keychain": "system's", "file": "file"}[name]) {
					t.Error(name, keeper.Where(), err)
				} else {
					keys[i] = key.Export()
				}
			})
		}
		group.Wait()
		for _, key := range keys {
			if key != keys[0] {
				t.Fatalf("%s: two keys", name)
			}
		}
		file, _ := os.ReadFile(filepath.Join(dir, "key"))
		if strings.Contains(string(file), keys[0]) != (name == "file") {
			t.Errorf("%s: the file holds %q", name, file)
		}
		chain.entries.Range(func(account, _ any) bool {
			if !strings.Contains(string(file), account.(string)) {
				t.Errorf("a loser's entry is left in the keychain")
			}
			return true
		})
	}
}

func TestUnusableKeyIsNeverReplaced(t *testing.T) {
	for _, c := range []struct {
		content, value string
		mode           os.FileMode
		want           string
	}{
		{"junk", "", 0o600, "not a key file"},
		{tagKey + " 12", "", 0o600, "holds no key"},
		{tagKeychain + " name", "", 0o600, "unlock the keychain"},
		{tagKey + " " + NewKey().Export(), "", 0o644, "chmod 600"},
		{"", "hunter2", 0o600, "READBACK_SEAL_KEY holds no key"},
	} {
		keeper := &Keeper{Dir: t.TempDir(), Value: c.value, chain: &mapKeychain{err: errors.New("locked")}}
		if err := errors.Join(os.WriteFile(keeper.path(), []byte(c.content), 0o600), os.Chmod(keeper.path(), c.mode)); err != nil {
			t.Fatal(err)
		}
		_, err := keeper.Create(t.Context())
		if after, _ := os.ReadFile(keeper.path()); err == nil || !strings.Contains(err.Error(), c.want) || string(after) != c.content {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
