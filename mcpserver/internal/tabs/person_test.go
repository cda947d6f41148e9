package tabs

import (
	"testing"
	"time"
)

func TestWhoseWriteItIs(t *testing.T) {
	const now, lately, long = 100 * time.Millisecond, 4 * time.Second, time.Hour
	for name, c := range map[string]struct {
		write   windowWrite
		persons bool
	}{
		"a click sends the form":                  {windowWrite{sinceInput: now, sincePress: now, sinceWrite: long}, true},
		"a click sends what the caller filled in": {windowWrite{sinceInput: now, sincePress: now, sinceWrite: long, suspect: true}, true},
		"a code's last digit sends it":            {windowWrite{sinceInput: now, sincePress: long, sinceWrite: long}, true},
		"a sign-in goes on to its second request": {windowWrite{sinceInput: lately, sincePress: lately, sinceWrite: time.Second}, true},
		"a timer fires seconds after a click":     {windowWrite{sinceInput: lately, sincePress: lately, sinceWrite: long}, false},
		"an autosave fires while they type":       {windowWrite{sinceInput: now, sincePress: long, sinceWrite: long, suspect: true}, false},
		"an autosave fires after their sign-in":   {windowWrite{sinceInput: lately, sincePress: lately, sinceWrite: time.Second, suspect: true}, false},
		"writes go on long after they left":       {windowWrite{sinceInput: time.Minute, sincePress: time.Minute, sinceWrite: now}, false},
		"a script tries a stopped write again":    {windowWrite{sinceInput: now, sincePress: now, sinceWrite: long, retried: true}, false},
	} {
		if c.write.isPersons() != c.persons {
			t.Errorf("%s: want %t", name, c.persons)
		}
	}
}
