// Package remote is the store on a Qdrant server.
package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/qdrant/go-client/qdrant"
	"golang.org/x/mod/semver"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	restPort, grpcPort = 6333, 6334
	connectLimit       = 3 * time.Second
	maxMessage         = 256 << 20
)

// The versions of Qdrant that brought what is used here. A server before
// sinceVectorFields drops a point's dense and sparse fields as unknown.
const (
	sinceVectorFields = "v1.12.2"
	sinceWeightedRRF  = "v1.17.0"
)

// Options name a server and a collection.
type Options struct {
	URL, APIKey, CAFile, Collection string
	Shards, Replicas                int
}

// Store implements [store.Store].
type Store struct {
	options Options
	config  qdrant.Config

	mu        sync.Mutex
	client    *qdrant.Client
	version   string // the server's, as v1.2.3; empty until it has answered
	size      int    // of the collection's vectors; 0 until it is known to be ready
	restUntil time.Time
}

// namesServer reports whether an address is a scheme, a host and no more than a port.
func namesServer(u *url.URL) bool {
	web := u.Scheme == "http" || u.Scheme == "https"
	return web && u.Hostname() != "" && u.User == nil && strings.Trim(u.Path, "/") == ""
}

// New checks the options. It connects to nothing.
func New(options Options) (*Store, error) {
	u, err := url.Parse(options.URL)
	if err != nil || !namesServer(u) {
		return nil, errors.New("Qdrant's address must look like http://localhost:6334 or https://HOST:6334") //nolint:staticcheck // a name
	}
	port, _ := strconv.Atoi(u.Port()) // the parser has checked the digits
	if port == 0 || port == restPort {
		port = grpcPort
	}
	options.Collection = cmp.Or(options.Collection, "readback")
	return &Store{options: options, config: qdrant.Config{
		Host: strings.TrimSuffix(u.Host, ":"+u.Port()), Port: port, APIKey: options.APIKey, UseTLS: u.Scheme == "https",
		SkipCompatibilityCheck: true, PoolSize: 1, KeepAliveTime: -1,
	}}, nil
}

// Address names the server and the collection.
func (s *Store) Address() string {
	return fmt.Sprintf("Qdrant at %s:%d, collection %s", s.config.Host, s.config.Port, s.options.Collection)
}

// Close ends the connection.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client == nil {
		return nil
	}
	return s.client.GetGrpcClient().Close()
}

func (s *Store) dial() (*qdrant.Client, error) {
	config := s.config
	config.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	if s.options.CAFile != "" {
		roots, err := x509.SystemCertPool()
		if err != nil {
			roots = x509.NewCertPool()
		}
		if pem, err := os.ReadFile(s.options.CAFile); err != nil || !roots.AppendCertsFromPEM(pem) {
			return nil, &store.Error{Code: "memory_unavailable", Cause: s.options.CAFile + " holds no certificate", Next: "Check --ca-file"}
		}
		config.TLSConfig.RootCAs = roots
	}
	retry := backoff.DefaultConfig
	retry.BaseDelay, retry.MaxDelay = 100*time.Millisecond, 2*time.Second
	config.GrpcOptions = []grpc.DialOption{
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: retry, MinConnectTimeout: connectLimit}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)),
		grpc.WithChainUnaryInterceptor(retryRateLimits),
		grpc.WithDisableServiceConfig(), // or each connection starts with a DNS query for one
	}
	return qdrant.NewClient(&config)
}

// A server is a connection to a Qdrant of a known version.
type server struct {
	*qdrant.Client
	version string
}

func (s *Store) connect(ctx context.Context) (server, error) {
	s.mu.Lock()
	var err error
	if s.client == nil {
		s.client, err = s.dial()
	}
	if time.Now().Before(s.restUntil) {
		err = status.Error(codes.Unavailable, "it did not answer a moment ago")
	}
	known := server{s.client, s.version}
	s.mu.Unlock()
	if err != nil || known.version != "" {
		return known, err
	}
	health, err := known.HealthCheck(ctx)
	if err != nil {
		return known, err
	}
	release, _, _ := strings.Cut(health.GetVersion(), "-")
	if known.version = "v" + release; semver.Compare(known.version, sinceVectorFields) < 0 { // as is one that cannot be read
		return known, &store.Error{
			Code: "memory_unavailable", Cause: "Qdrant " + health.GetVersion() + " is too old", Next: "Upgrade it to " + sinceVectorFields[1:] + " or later",
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version = known.version
	return known, nil
}
