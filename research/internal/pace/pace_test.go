package pace

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestParallelCallersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hosts Hosts
		var group sync.WaitGroup
		start, turns := time.Now(), make([]time.Duration, 3)
		hosts.Pause("a", 2*time.Second)
		for i := range turns {
			group.Go(func() {
				if err := hosts.Wait(t.Context(), "a", time.Second); err != nil {
					t.Error(err)
				}
				turns[i] = time.Since(start) / time.Second
			})
		}
		group.Wait()
		if slices.Sort(turns); !slices.Equal(turns, []time.Duration{2, 3, 4}) {
			t.Errorf("turns at %d s", turns)
		}
	})
}

func TestRetryAfter(t *testing.T) {
	const never = time.Duration(-1)
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "1e300": maxPause, "-1": never, "NaN": never, "soon": never, "": never,
		"Wed, 04 Mar 2026 10:01:30 GMT": 90 * time.Second, "Wed, 04 Mar 2026 09:00:00 GMT": 0,
	} {
		got, ok := RetryAfter(http.Header{"Retry-After": {value}, "Date": {"Wed, 04 Mar 2026 10:00:00 GMT"}})
		if ok != (want != never) || ok && got != want {
			t.Errorf("%q: %s, %t", value, got, ok)
		}
	}
}
