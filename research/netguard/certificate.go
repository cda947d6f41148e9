package netguard

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

func (g *Guard) loadCAs(file string) error {
	g.roots = func() *x509.CertPool { return nil } // the system's
	if file == "" {
		return nil
	}
	pem, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("--ca-file takes a readable PEM file: %w", err)
	}
	g.extraCAs = x509.NewCertPool()
	if !g.extraCAs.AppendCertsFromPEM(pem) {
		return fmt.Errorf("--ca-file takes a PEM file, and %s holds no \"BEGIN CERTIFICATE\" block", file)
	}
	g.roots = sync.OnceValue(func() *x509.CertPool {
		pool, err := x509.SystemCertPool()
		if err != nil {
			return g.extraCAs
		}
		pool.AppendCertsFromPEM(pem)
		return pool
	})
	return nil
}

func (g *Guard) isInsecure(t target) bool {
	return slices.ContainsFunc(g.insecure, func(p pattern) bool { return p.is(t) })
}

func (g *Guard) tlsConfig(t target, protocols ...string) *tls.Config {
	return &tls.Config{ServerName: t.host, RootCAs: g.roots(), NextProtos: protocols, InsecureSkipVerify: g.isInsecure(t)}
}

// secure runs the TLS handshake on conn, which it closes on failure.
func secure(ctx context.Context, conn net.Conn, config *tls.Config) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	secured := tls.Client(conn, config)
	if err := secured.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return secured, nil
}

const (
	faultAuthority = "is signed by an authority that is not trusted"
	faultName      = "is for another name"
)

// certificateFault names what is wrong with a certificate, or returns nil if
// err is about something else. It repeats nothing that the server wrote.
func certificateFault(t target, err error) *ConnError {
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return &ConnError{"network", t.String() + " does not speak TLS", "Try http:// in place of https://", err}
	}
	failed, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || len(failed.UnverifiedCertificates) == 0 {
		return nil
	}
	leaf := failed.UnverifiedCertificates[0]
	_, unknown := errors.AsType[x509.UnknownAuthorityError](err)
	fault := "is not valid"
	switch now := time.Now(); {
	case now.After(leaf.NotAfter):
		fault = "expired on " + leaf.NotAfter.Format(time.DateOnly)
	case now.Before(leaf.NotBefore):
		fault = "is not valid until " + leaf.NotBefore.Format(time.DateOnly)
	case leaf.VerifyHostname(t.host) != nil:
		fault = faultName
	case leaf.CheckSignature(leaf.SignatureAlgorithm, leaf.RawTBSCertificate, leaf.Signature) == nil:
		fault, unknown = "is self-signed", true
	case unknown:
		fault = faultAuthority
	}
	return badCertificate(t, fault, unknown, err)
}

func badCertificate(t target, fault string, untrusted bool, err error) *ConnError {
	flag := `"--insecure-host=` + t.String() + `"` // quoted, since a page may have chosen the host
	remedy := "If it is your own development server, pass " + flag
	if untrusted {
		remedy = "Pass its authority with --ca-file, or " + flag + " if it is your own development server"
	}
	return &ConnError{"certificate", "the certificate of " + t.String() + " " + fault, remedy, err}
}

// CertificateError explains a browser's own refusal of the certificate at
// rawURL, given its reason, such as "net::ERR_CERT_DATE_INVALID". It returns a
// [*ConnError], or nil if the reason is of another kind.
func CertificateError(rawURL, reason string) error {
	t, _, err := parseURL(cleanURL(rawURL))
	_, kind, ok := strings.Cut(reason, "ERR_CERT")
	if err != nil || !ok {
		return nil
	}
	fault := "is not valid"
	switch kind {
	case "_AUTHORITY_INVALID":
		return badCertificate(t, "is self-signed, or "+faultAuthority, true, nil)
	case "_COMMON_NAME_INVALID":
		fault = faultName
	case "_DATE_INVALID":
		fault = "has expired or is not yet valid"
	case "_REVOKED":
		fault = "has been revoked"
	}
	return badCertificate(t, fault, false, nil)
}
