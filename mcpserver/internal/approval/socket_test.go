package approval

import "testing"

func TestAHeartbeatSaysNothingElse(t *testing.T) {
	for message, want := range map[string]bool{
		"3": true, "PING": true, `{"type":"ping","ts":1700000000}`: true, `[null,"7","phoenix","heartbeat",{}]`: true,
		"1": false, `{"type":"chat","text":"ping"}`: false, `{"action":"delete","id":7}`: false, `{"type":1,"id":7}`: false, "ping Ada": false,
	} {
		if isHeartbeat(message) != want {
			t.Errorf("%s: want %t", message, want)
		}
	}
}
