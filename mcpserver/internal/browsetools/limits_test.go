package browsetools_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhatAReplyLeavesOutIsCounted(t *testing.T) {
	var rows strings.Builder
	for i := range 450 {
		fmt.Fprintf(&rows, `<p>Row %d <input aria-label=Amount>`, i)
	}
	s, _ := visit(t, routes{"/": `<button onclick="rows.hidden = false">Show</button>
		<button onclick="document.querySelectorAll('input').forEach(input => input.value = 1)">Set</button>
		<form id=rows hidden>` + rows.String() + `</form>`})
	wantText(t, s.Call("click", args{"target": "Show"}), "+ … 438 more lines", ", and 444 more")
	wantText(t, s.Call("click", args{"target": "Set"}), "and 447 more fields changed")
}

func TestTextInTheLastOfFiftyFramesIsNotGone(t *testing.T) {
	s, _ := visit(t, routes{"/": strings.Repeat(`<iframe srcdoc=Idle></iframe>`, 49) + `<iframe srcdoc=Working></iframe>`})
	wantText(t, s.Call("wait_for", args{"text": "Working", "seconds": 40}), "!ERROR")
	s.Want("it did not happen", "wait_for", args{"text": "Working", "gone": true, "seconds": 1})
}
