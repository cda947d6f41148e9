package netguard

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"errors"
	"net"
	"sync"
	"time"
)

// terminates reports whether the proxy, and not the browser, is to speak TLS to
// the route's server. On loopback it must see who is asking. For an insecure
// host or an extra authority it must judge the certificate, since Chrome's
// switches can only turn the check off for everyone, or for anyone who shows a
// copy of a given certificate. All other traffic passes unread.
func (p *Proxy) terminates(r route) bool {
	return r.has(loopback) && !p.guard.openToPublic(r) || p.guard.isInsecure(r.target) || p.signedByExtraCA(r)
}

// signers remembers which targets have a certificate from the extra authority.
type signers struct {
	mu    sync.Mutex
	extra map[target]bool
}

// signedByExtraCA costs one more handshake the first time a target is seen.
func (p *Proxy) signedByExtraCA(r route) bool {
	if p.guard.extraCAs == nil {
		return false
	}
	p.signers.mu.Lock()
	extra, known := p.signers.extra[r.target]
	p.signers.mu.Unlock()
	if known {
		return extra
	}
	conn, err := p.guard.connect(p.ctx, r)
	if err != nil {
		return false
	}
	conn, err = secure(p.ctx, conn, &tls.Config{ServerName: r.host, RootCAs: p.guard.extraCAs})
	if err == nil {
		_ = conn.Close()
	} else if _, judged := errors.AsType[*tls.CertificateVerificationError](err); !judged {
		return false
	}
	p.signers.mu.Lock()
	defer p.signers.mu.Unlock()
	if p.signers.extra == nil || len(p.signers.extra) >= maxRemembered {
		p.signers.extra = map[target]bool{}
	}
	p.signers.extra[r.target] = err == nil
	return err == nil
}

// identity is the certificate that the proxy shows the browser. It is made for
// this process, never stored, and never sent to a server.
type identity struct {
	config *tls.Config
	pin    string // the hash of its key, as Chrome wants it
}

var processIdentity = sync.OnceValues(func() (*identity, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Readback network guard"},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().AddDate(1, 0, 0),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, err
	}
	spki, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(spki)
	return &identity{
		config: &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}, NextProtos: []string{"http/1.1"}},
		pin:    base64.StdEncoding.EncodeToString(hash[:]),
	}, nil
})

func (id *identity) accept(conn net.Conn) *peer {
	secured := tls.Server(conn, id.config)
	return &peer{secured, bufio.NewReader(secured)}
}
