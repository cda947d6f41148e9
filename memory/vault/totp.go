package vault

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // RFC 6238's default, and sound inside an HMAC
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// minKey is the 80 bits that many sites still issue. It also tells a secret from a code.
const minKey = 10

// A TOTP makes the one-time codes of RFC 6238. Get one from [ParseTOTP].
type TOTP struct {
	Key       []byte `json:"key"`
	Algorithm string `json:"algorithm"`
	Digits    int    `json:"digits"`
	Period    int    `json:"period"` // in seconds
}

// ParseTOTP reads a base32 secret, in any case and spacing, or an otpauth://totp/ URI.
// Its errors never repeat the text.
func ParseTOTP(text string) (*TOTP, error) {
	text = strings.TrimSpace(text)
	query := url.Values{"secret": {text}}
	if strings.Contains(text, "://") {
		u, err := url.Parse(text)
		if err != nil || u.Scheme != "otpauth" || !strings.EqualFold(u.Host, "totp") {
			return nil, errors.New("only otpauth://totp/ addresses are supported")
		}
		query = u.Query()
	}
	secret := strings.NewReplacer(" ", "", "-", "", "=", "").Replace(strings.ToUpper(query.Get("secret")))
	key, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(secret)
	if err != nil || len(key) < minKey || len(text) > MaxSecret {
		return nil, errors.New("a TOTP secret is 16 or more of the characters A-Z and 2-7, or an otpauth:// address, and not a code")
	}
	t := &TOTP{Key: key, Algorithm: strings.ToUpper(cmp.Or(query.Get("algorithm"), "SHA1"))}
	t.Digits, _ = strconv.Atoi(cmp.Or(query.Get("digits"), "6")) // what is no number is out of range below
	t.Period, _ = strconv.Atoi(cmp.Or(query.Get("period"), "30"))
	usualDigits, usualPeriod := t.Digits >= 6 && t.Digits <= 8, t.Period >= 1 && t.Period <= 3600
	if t.hash() == nil || !usualDigits || !usualPeriod {
		return nil, errors.New("a TOTP has 6 to 8 digits, a period of 1 to 3,600 s, and the algorithm SHA1, SHA256 or SHA512")
	}
	return t, nil
}

func (t *TOTP) hash() func() hash.Hash {
	return map[string]func() hash.Hash{"SHA1": sha1.New, "SHA256": sha256.New, "SHA512": sha512.New}[t.Algorithm]
}

// Code returns the code for a moment, and how long it lasts from then.
func (t *TOTP) Code(at time.Time) (code string, lasts time.Duration) {
	step := at.Unix() / int64(t.Period)
	mac := hmac.New(t.hash(), t.Key)
	mac.Write(binary.BigEndian.AppendUint64(nil, uint64(step)))
	sum := mac.Sum(nil)
	number := binary.BigEndian.Uint32(sum[sum[len(sum)-1]&0xf:]) & math.MaxInt32
	return fmt.Sprintf("%0*d", t.Digits, number%uint32(math.Pow10(t.Digits))), time.Unix((step+1)*int64(t.Period), 0).Sub(at)
}
