package remote

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	callLimit = 20 * time.Second
	// A rate limit is waited out for retryLimit, in maxTries at most.
	retryLimit = 15 * time.Second
	maxTries   = 6
	// rest is how long a server that let a call time out is left alone, so that
	// browsing does not wait for it again and again.
	rest = 15 * time.Second
)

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
	if limit, ok := errors.AsType[*qdrant.QdrantResourceExhaustedError](err); ok {
		failure = status.New(codes.ResourceExhausted, limit.Reason)
	}
	explained := &store.Error{Code: "memory_unavailable", Cause: s.Address() + ": " + failure.Message(), Next: "Check the server's log"}
	switch failure.Code() {
	case codes.Unavailable, codes.DeadlineExceeded:
		explained.Cause = s.Address() + " does not answer: " + failure.Message()
		explained.Next = "Start it, or check --qdrant-url: it must name the gRPC port, with https if the server uses TLS. In a cluster, check its nodes"
		if time.Since(start) > connectLimit/2 {
			s.mu.Lock()
			s.restUntil = time.Now().Add(rest)
			s.mu.Unlock()
		}
	case codes.ResourceExhausted:
		explained.Next = "Try again later, or raise the collection's rate limits"
	case codes.NotFound, codes.Internal:
		explained.Next = "Check the server's log, and in a cluster that enough replicas of each shard are up"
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

// retryRateLimits repeats a call that was refused for its rate, as late as the
// server asks. Every call made here can be repeated safely.
func retryRateLimits(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	var last error
	_, _ = backoff.Retry(ctx, func() (any, error) {
		var trailer metadata.MD
		if last = invoke(ctx, method, request, reply, conn, append(options, grpc.Trailer(&trailer))...); status.Code(last) != codes.ResourceExhausted {
			return nil, nil
		}
		if seconds, _ := strconv.Atoi(strings.Join(trailer.Get("retry-after"), "")); seconds > 0 {
			return nil, backoff.RetryAfter(seconds)
		}
		return nil, last
	}, backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(retryLimit))
	return last
}

// orEmpty takes a collection that does not exist yet for an empty one. Qdrant has
// the same status for a missing shard, whose records are only out of reach; so the
// message must be about the collection.
func (s *Store) orEmpty(err error) error {
	failure := status.Convert(cause(err))
	if failure.Code() == codes.NotFound && strings.Contains(failure.Message(), "Collection `"+s.options.Collection+"` doesn't exist") {
		return nil
	}
	return err
}
