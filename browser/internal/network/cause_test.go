package network

import "testing"

func TestWithoutStamps(t *testing.T) {
	if got := withoutStamps("/é/12?_=1766670000123&r=0.123456789"); got != "/é/12?_=&r=0." {
		t.Errorf("got %q", got)
	}
}
