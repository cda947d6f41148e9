package vault

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

const (
	maxNameLength = 64
	// MaxSecret is the most bytes of a password, a username or a TOTP secret.
	MaxSecret = 8 << 10
)

// A Credential is what signs in to one origin. It prints as its name.
type Credential struct {
	Name string `json:"name"`
	// URL is the sign-in page. Its origin is the only one that gets the secrets.
	URL      string   `json:"url"`
	Username string   `json:"username,omitempty"`
	Password string   `json:"password,omitempty"`
	TOTP     *TOTP    `json:"totp,omitempty"`
	Session  *Session `json:"session,omitempty"`
}

// A Session is a captured sign-in.
type Session struct {
	// URL is the page that was showing.
	URL            string      `json:"url"`
	Saved          time.Time   `json:"saved"`
	Cookies        []Cookie    `json:"cookies,omitempty"`
	LocalStorage   [][2]string `json:"localStorage,omitempty"`
	SessionStorage [][2]string `json:"sessionStorage,omitempty"`
	// Bearer is the token that the page sent to its own origin.
	Bearer string `json:"bearer,omitempty"`
}

// A Cookie belongs to the host of its credential, and to no other.
type Cookie struct {
	Name     string    `json:"name"`
	Value    string    `json:"value"`
	Path     string    `json:"path"`
	Expires  time.Time `json:"expires,omitzero"`
	Secure   bool      `json:"secure,omitempty"`
	HTTPOnly bool      `json:"httpOnly,omitempty"`
	SameSite string    `json:"sameSite,omitempty"`
}

// Origin returns the origin of the credential's URL.
func (c Credential) Origin() string {
	origin, _ := Origin(c.URL) // checked when it was saved
	return origin
}

// Format keeps the secrets out of anything that is printed, under any verb.
func (c Credential) Format(state fmt.State, _ rune) { _, _ = fmt.Fprint(state, "credential ", c.Name) }

func (c Credential) check() error {
	if _, err := Origin(c.URL); err != nil {
		return err
	}
	for _, text := range []string{c.Username, c.Password} {
		if len(text) > MaxSecret || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return errors.New("a username or password is one line of UTF-8 text, of at most 8 KB")
		}
	}
	if c.Password == "" && c.TOTP == nil && c.Session == nil {
		return errors.New("a credential needs a password, a TOTP secret or a session")
	}
	return nil
}

// CheckName says why a credential cannot have this name, or returns nil.
func CheckName(name string) error {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-@", r)
	}
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, odd) {
		return errors.New("a name is 1 to 64 letters, digits and . _ - @")
	}
	if _, part := SplitName(name); part != "" {
		return fmt.Errorf("a name cannot end in .%s", part)
	}
	return nil
}

// SplitName takes "shop.totp" apart. The part is "password", "username", "totp" or empty.
func SplitName(reference string) (name, part string) {
	for _, part := range []string{"password", "username", "totp"} {
		if name, ok := strings.CutSuffix(reference, "."+part); ok {
			return name, part
		}
	}
	return reference, ""
}

// Origin returns the origin of an http or https URL, spelled as a browser does.
func Origin(address string) (string, error) {
	bad := errors.New("the address must be like https://example.com/login, with no password in it")
	u, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https"}, u.Scheme) || u.Hostname() == "" || u.User != nil {
		return "", bad
	}
	host := u.Hostname()
	if ip, err := netip.ParseAddr(host); err == nil && ip.Zone() == "" {
		host = ip.String()
	} else if host, err = idna.New(idna.MapForLookup(), idna.StrictDomainName(false)).ToASCII(host); err != nil || host == "" || strings.ContainsAny(host, "*:%/?#@[]<>\"\\ ") {
		return "", bad
	}
	usual := map[string]uint64{"http": 80, "https": 443}[u.Scheme]
	port := usual
	if u.Port() != "" {
		if port, err = strconv.ParseUint(u.Port(), 10, 16); err != nil {
			return "", bad
		}
	}
	return u.Scheme + "://" + strings.TrimSuffix(net.JoinHostPort(host, strconv.FormatUint(port, 10)), ":"+strconv.FormatUint(usual, 10)), nil
}
