package research

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
	"github.com/readback-mcp/readback/research/internal/robots"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	robotsLifetime = 24 * time.Hour
	// outageLifetime is how long a robots.txt that failed keeps its site closed.
	outageLifetime = 30 * time.Second
	// defaultPause follows a 429 that names no time.
	defaultPause = 2 * time.Second

	budgetSpent = "the session's page budget is spent"
	disallowed  = "robots.txt disallows it"
)

// errOutside ends a visit that a redirect leads out of its scope.
var errOutside = errors.New("outside the site")

// admit applies scope, robots.txt, the budget and the host's spacing to one
// hop. first is false for a redirect within a host, which is not spaced.
func (r *Reader) admit(ctx context.Context, u *url.URL, v visit, first bool) error {
	if v.within != nil && !v.within(u) {
		return errOutside
	}
	var gap time.Duration
	if v.unasked && !r.options.IgnoreRobots {
		rules, err := r.rules(ctx, u)
		if err != nil {
			return err
		}
		if !rules.Allows(u) {
			return &NotReadError{URL: address(u), Reason: disallowed, Next: otherSource}
		}
		gap = rules.Delay
	}
	local := netguard.IsLoopback(u.Hostname())
	if !first || local && !v.unasked {
		return nil
	}
	repeat, err := r.spend(u, local)
	switch {
	case err != nil:
		return err
	case repeat:
		gap = 0
	default:
		gap = max(gap, r.spacingFor(u))
	}
	if err := r.hosts.Wait(ctx, u.Host, gap); err != nil {
		if !repeat {
			r.refund(u, local)
		}
		return err
	}
	return nil
}

func (r *Reader) spacingFor(u *url.URL) time.Duration {
	if netguard.IsLoopback(u.Hostname()) {
		return 0
	}
	return r.options.Spacing
}

// spend takes u out of the budget, unless it has been read before.
func (r *Reader) spend(u *url.URL, local bool) (repeat bool, err error) {
	if local {
		_, repeat = r.pages.get(address(u))
		return repeat, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.visited[address(u)] {
		return true, nil
	}
	if len(r.visited) >= r.options.MaxPages {
		return false, &NotReadError{
			URL: address(u), Reason: budgetSpent,
			Next: fmt.Sprintf(`Query the %d pages read so far with url "*", or raise --page-budget`, r.options.MaxPages),
		}
	}
	r.visited[address(u)] = true
	return false, nil
}

func (r *Reader) refund(u *url.URL, local bool) {
	if !local {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.visited, address(u))
	}
}

// backOff notes a pause that resp asks for, and reports whether it is short
// enough to wait out.
func (r *Reader) backOff(ctx context.Context, resp *fetch.Response) (wait time.Duration, again bool) {
	if resp.Status != http.StatusTooManyRequests && resp.Status != http.StatusServiceUnavailable {
		return 0, false
	}
	wait, asked := pace.RetryAfter(resp.Header)
	if !asked {
		if resp.Status == http.StatusTooManyRequests {
			r.hosts.Pause(resp.URL.Host, defaultPause)
		}
		return 0, false
	}
	r.hosts.Pause(resp.URL.Host, wait)
	deadline, bounded := ctx.Deadline()
	return wait, wait <= pace.Patience && (!bounded || time.Until(deadline) > 2*wait)
}

// robotsFile is one origin's robots.txt. Its lock makes parallel reads share one fetch.
type robotsFile struct {
	sync.Mutex
	rules   *robots.Rules
	outage  string
	expires time.Time
}

func (r *Reader) rules(ctx context.Context, u *url.URL) (*robots.Rules, error) {
	origin := u.Scheme + "://" + u.Host
	r.mu.Lock()
	file, ok := r.robots.get(origin)
	if !ok {
		file = new(robotsFile)
		r.robots.put(origin, file, robots.MaxBytes)
	}
	r.mu.Unlock()

	file.Lock()
	defer file.Unlock()
	if time.Now().After(file.expires) {
		resp, err := r.file(ctx, origin+"/robots.txt", robots.MaxBytes+1)
		_, unavailable := errors.AsType[fetch.Refusal](err)
		switch {
		case err != nil && !unavailable:
			return nil, err
		case err == nil && (resp.Status >= http.StatusInternalServerError || resp.Status == http.StatusTooManyRequests):
			// RFC 9309, section 2.3.1.4: an unreachable file disallows everything.
			file.outage, file.expires = fmt.Sprintf("robots.txt answers HTTP %d", resp.Status), time.Now().Add(outageLifetime)
		case err == nil && resp.Status < http.StatusMultipleChoices:
			file.rules, file.outage, file.expires = robots.Parse(resp.Body, product), "", time.Now().Add(robotsLifetime)
		default:
			file.rules, file.outage, file.expires = new(robots.Rules), "", time.Now().Add(robotsLifetime)
		}
	}
	if file.outage != "" {
		return nil, &NotReadError{URL: address(u), Reason: file.outage, Next: "Try again later"}
	}
	return file.rules, nil
}

// file fetches the start of a file that describes a site. It is no source, and is sent no credentials.
func (r *Reader) file(ctx context.Context, address string, limit int) (*fetch.Response, error) {
	return fetch.Get(ctx, r.options.Transport, fetch.Request{
		URL: address, Header: http.Header{"User-Agent": {r.UserAgent()}}, MaxBytes: limit, Truncate: true,
	})
}
