// Package seal holds the key that protects what Readback saves, and encrypts
// and hashes with it.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"strings"
)

const (
	keySize = 32
	// format is the first byte of everything sealed: AES-256-GCM with a random nonce.
	format = 1
)

// ErrOpen means that data was sealed with another key or for another place, or was altered.
var ErrOpen = errors.New("the data was sealed with another key, or is damaged")

// A Key encrypts and hashes. It is safe for concurrent use, and prints as its ID.
type Key struct {
	secret  []byte
	hashing []byte
	aead    cipher.AEAD
}

// NewKey returns a random key.
func NewKey() *Key {
	secret := make([]byte, keySize)
	rand.Read(secret)
	return fromSecret(secret)
}

// parseKey reads 32 bytes written in hexadecimal or base64.
func parseKey(text string) (*Key, error) {
	text = strings.TrimSpace(text)
	for _, decode := range []func(string) ([]byte, error){hex.DecodeString, base64.StdEncoding.DecodeString, base64.RawURLEncoding.DecodeString} {
		if secret, err := decode(text); err == nil && len(secret) == keySize {
			return fromSecret(secret), nil
		}
	}
	return nil, errors.New("a key is 32 random bytes in hexadecimal or base64, as `openssl rand -hex 32` prints them")
}

func fromSecret(secret []byte) *Key {
	block := must(aes.NewCipher(expand(secret, "encrypt")))
	return &Key{secret: secret, hashing: expand(secret, "hash"), aead: must(cipher.NewGCMWithRandomNonce(block))}
}

func expand(secret []byte, use string) []byte {
	return must(hkdf.Expand(sha256.New, secret, "readback v1 "+use, keySize))
}

// must is for calls that fail only on a size, and every size here is a constant.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Derive returns an independent key for one purpose, such as "vault".
func (k *Key) Derive(purpose string) *Key { return fromSecret(expand(k.secret, "derive "+purpose)) }

// Export returns the key itself, in the form that [Keeper.Value] takes.
func (k *Key) Export() string { return hex.EncodeToString(k.secret) }

// ID tells keys apart and reveals nothing about them.
func (k *Key) ID() string { return hex.EncodeToString(expand(k.secret, "id")[:8]) }

// String returns the ID, so that a key in a log line is harmless.
func (k *Key) String() string { return "key " + k.ID() }

// Seal encrypts plain. The place, such as a record's id, is authenticated but
// not stored: sealed data that is moved elsewhere does not open.
func (k *Key) Seal(plain, place []byte) []byte {
	return k.aead.Seal([]byte{format}, nil, plain, place)
}

// Open undoes Seal, or returns ErrOpen.
func (k *Key) Open(sealed, place []byte) ([]byte, error) {
	if len(sealed) == 0 || sealed[0] != format {
		return nil, ErrOpen
	}
	plain, err := k.aead.Open(nil, nil, sealed[1:], place)
	if err != nil {
		return nil, ErrOpen
	}
	return plain, nil
}

// Hash returns the HMAC-SHA256 of the parts. Where one part ends and the next
// begins matters.
func (k *Key) Hash(parts ...string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, k.hashing)
	var size [4]byte
	for _, part := range parts {
		binary.BigEndian.PutUint32(size[:], uint32(len(part)))
		mac.Write(size[:])
		_, _ = io.WriteString(mac, part)
	}
	return [sha256.Size]byte(mac.Sum(nil))
}
