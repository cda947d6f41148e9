package vault_test

import (
	"bytes"
	"encoding/base32"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/memory/vault"
)

func open(dir string) *vault.Vault { return vault.New(dir, &seal.Keeper{Dir: dir}) }

func shop(c *vault.Credential) { c.URL, c.Password = "https://shop.example/login", "tangerine-47" }

func TestNoFileUntilSomethingIsSaved(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "home")
	v := open(dir)
	if _, err := v.Get(t.Context(), "shop"); !errors.Is(err, vault.ErrNotFound) {
		t.Errorf("Get: %v", err)
	}
	if err := v.Remove(t.Context(), "shop"); !errors.Is(err, vault.ErrNotFound) {
		t.Errorf("Remove: %v", err)
	}
	for name, change := range map[string]func(*vault.Credential){
		"a b": shop, "shop.totp": shop, "": shop,
		"no-url":    func(c *vault.Credential) { c.Password = "x" },
		"no-secret": func(c *vault.Credential) { c.URL = "https://shop.example" },
		"two-lines": func(c *vault.Credential) { shop(c); c.Password += "\nmore" },
	} {
		if v.Update(t.Context(), name, change) == nil {
			t.Errorf("%q was saved", name)
		}
	}
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder exists: %v", err)
	}
}

func TestFileIsSealedAndNeverOverwrittenUnread(t *testing.T) {
	dir := t.TempDir()
	if err := open(dir).Update(t.Context(), "shop", shop); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "vault")
	saved, _ := os.ReadFile(path)
	if bytes.Contains(saved, []byte("tangerine")) || bytes.Contains(saved, []byte("shop")) {
		t.Fatal("the file is readable")
	}
	for what, c := range map[string]struct {
		data []byte
		keys *seal.Keeper
	}{
		"another key": {saved, &seal.Keeper{Value: seal.NewKey().Export()}},
		"is gone":     {saved, &seal.Keeper{Dir: t.TempDir()}},
		"damaged":     {saved[:len(saved)-1], &seal.Keeper{Dir: dir}},
		"version":     {bytes.Replace(saved, []byte("v1"), []byte("v2"), 1), &seal.Keeper{Dir: dir}},
	} {
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		err := vault.New(dir, c.keys).Update(t.Context(), "other", shop)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), what) || !bytes.Equal(after, c.data) {
			t.Errorf("%s: %v", what, err)
		}
	}
}

func TestACredentialKeepsItsOrigin(t *testing.T) {
	v := open(t.TempDir())
	if err := v.Update(t.Context(), "shop", shop); err != nil {
		t.Fatal(err)
	}
	if v.Update(t.Context(), "shop", func(c *vault.Credential) { c.URL = "https://other.example" }) == nil {
		t.Error("it was moved")
	}
	if c, _ := v.Get(t.Context(), "shop"); c.Origin() != "https://shop.example" || strings.Contains(fmt.Sprintf("%#v %+v", c, &c), "tangerine") {
		t.Errorf("got %v for %s", c, c.Origin())
	}
}

func TestSeveralProcesses(t *testing.T) {
	const writers, each = 4, 5
	if dir := os.Getenv("VAULT_TEST_DIR"); dir != "" {
		for i := range each {
			if err := open(dir).Update(t.Context(), fmt.Sprintf("c%d-%d", os.Getpid(), i), shop); err != nil {
				t.Fatal(err)
			}
		}
		return
	}
	dir := t.TempDir()
	var running sync.WaitGroup
	for range writers {
		running.Go(func() {
			writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSeveralProcesses$")
			writer.Env = append(os.Environ(), "VAULT_TEST_DIR="+dir)
			if out, err := writer.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	running.Wait()
	if all, err := open(dir).List(t.Context()); len(all) != writers*each {
		t.Errorf("%d credentials were kept: %v", len(all), err)
	}
}

func TestOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://Shop.Example:443/a?b": "https://shop.example", "http://localhost:8080": "http://localhost:8080", "http://a.example:443": "http://a.example:443",
		"https://bücher.example": "https://xn--bcher-kva.example", "http://[0:0::1]:80/": "http://[::1]", "http://my_app:080": "http://my_app",
		"shop.example": "", "ftp://shop.example": "", "https://a:b@shop.example": "", "https://*.example": "", "https://a.example:70000": "",
	} {
		if got, _ := vault.Origin(address); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

// The vectors are those of RFC 6238, appendix B.
func TestTOTP(t *testing.T) {
	for _, c := range []struct {
		algorithm string
		size      int
		at        int64
		want      string
	}{
		{"SHA1", 20, 59, "94287082"}, {"SHA256", 32, 59, "46119246"}, {"SHA512", 64, 59, "90693936"},
		{"SHA1", 20, 1111111109, "07081804"}, {"sha256", 32, 20000000000, "77737706"},
	} {
		secret := base32.StdEncoding.EncodeToString([]byte(strings.Repeat("1234567890", 7)[:c.size]))
		totp, err := vault.ParseTOTP("otpauth://totp/Shop:ada?digits=8&algorithm=" + c.algorithm + "&secret=" + secret)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := totp.Code(time.Unix(c.at, 0)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	totp, err := vault.ParseTOTP("gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n")
	if err != nil {
		t.Fatal(err)
	}
	if got, lasts := totp.Code(time.Unix(59, 0)); got != "287082" || lasts != time.Second {
		t.Errorf("got %s for %v", got, lasts)
	}
	for _, bad := range []string{"", "234567", "otpauth://hotp/a?secret=GEZDGNBVGY3TQOJQ", "otpauth://totp/a?secret=GEZDGNBVGY3TQOJQ&period=0"} {
		if _, err := vault.ParseTOTP(bad); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("otpauth://totp/a?secret=GEZDGNBVGY3TQOJQ&digits=7&period=60")
	f.Add("https://Bücher.example:8443/login")
	f.Fuzz(func(t *testing.T, text string) {
		if totp, err := vault.ParseTOTP(text); err == nil {
			if code, _ := totp.Code(time.Now()); len(code) != totp.Digits {
				t.Errorf("got the code %q", code)
			}
		}
		if origin, err := vault.Origin(text); err == nil {
			if again, err := vault.Origin(origin); err == nil && again != origin {
				t.Errorf("%q became %q", origin, again)
			}
		}
	})
}
