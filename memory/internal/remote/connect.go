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
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	restPort, grpcPort = 6333, 6334
	connectLimit       = 3 * time.Second
	callLimit          = 20 * time.Second
	// rest is how long a server that let a call time out is left alone, so that
	// browsing does not wait for it again and again.
	rest       = 15 * time.Second
	maxMessage = 256 << 20
)

// The minor versions of Qdrant 1 that brought what is used here.
const (
	sinceQuery       = 10
	sinceTenantIndex = 11
	sinceWeightedRRF = 17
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
	minor     int // of the server's version; 0 until it has answered
	size      int // of the collection's vectors; 0 until it is known to be ready
	restUntil time.Time
}

// New checks the options. It connects to nothing.
func New(options Options) (*Store, error) {
	u, err := url.Parse(options.URL)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || strings.Trim(u.Path, "/") != "" {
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
		grpc.WithDisableServiceConfig(), // or each connection starts with a DNS query for one
	}
	return qdrant.NewClient(&config)
}

// A server is a connection to a Qdrant of a known version.
type server struct {
	*qdrant.Client
	minor int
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
	known := server{s.client, s.minor}
	s.mu.Unlock()
	if err != nil || known.minor != 0 {
		return known, err
	}
	health, err := known.HealthCheck(ctx)
	if err != nil {
		return known, err
	}
	var major int
	_, _ = fmt.Sscanf(health.GetVersion(), "%d.%d", &major, &known.minor) // what is unreadable counts as too old
	if known.minor += 1000 * (major - 1); known.minor < sinceQuery {
		return known, &store.Error{Code: "memory_unavailable", Cause: "Qdrant " + health.GetVersion() + " is too old", Next: "Upgrade it to 1.10 or later"}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.minor = known.minor
	return known, nil
}

// call runs work within callLimit, and words its failure.
func (s *Store) call(ctx context.Context, work func(context.Context, server) error) error {
	start := time.Now()
	limited, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	client, err := s.connect(limited)
	if err == nil {
		err = work(limited, client)
	}
	if _, ready := errors.AsType[*store.Error](err); ready || err == nil {
		return err
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	failure := status.Convert(cause(err))
	explained := &store.Error{Code: "memory_unavailable", Cause: s.Address() + ": " + failure.Message(), Next: "Check the server's log"}
	switch failure.Code() {
	case codes.Unavailable, codes.DeadlineExceeded:
		explained.Cause = s.Address() + " does not answer: " + failure.Message()
		explained.Next = "Start it, or check --qdrant-url: it must name the gRPC port, with https if the server uses TLS"
		if time.Since(start) > connectLimit/2 {
			s.mu.Lock()
			s.restUntil = time.Now().Add(rest)
			s.mu.Unlock()
		}
	case codes.Unauthenticated, codes.PermissionDenied:
		explained.Next = "Set READBACK_QDRANT_KEY to an API key that may write"
	}
	if strings.Contains(strings.ToLower(failure.Message()), "no space left") {
		explained.Code, explained.Next = "disk_full", "Free some space on the server"
	}
	return explained
}

// cause strips the client's wrappers, which repeat the call's name.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// orEmpty takes a collection that does not exist yet for an empty one.
func orEmpty(err error) error {
	if status.Code(cause(err)) == codes.NotFound {
		return nil
	}
	return err
}
