package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures"
)

const script = "contact.star"

// showFaults records a form that works, and lets the recorded test find out that its page never looks at the answer.
// server runs in its output folder.
func showFaults(ctx context.Context, session *mcp.ClientSession, server *exec.Cmd, site *fixtures.Server, out io.Writer) error {
	fmt.Fprintln(out, "And a test to leave behind: a form that works is recorded, then run with each write made to fail")
	for _, s := range []step{
		{Tool: "form_fill", Verdict: "ACCEPTED", Args: fmt.Appendf(nil, `{"url":"%s/traps/json-toast/","values":{"Name":"Ada Example"},"submit":true}`, site.URL)},
		{Tool: "record", Verdict: "Recorded steps 3 to 3", Args: json.RawMessage(`{"file":"` + script + `","since":3}`)},
	} {
		if err := s.play(ctx, session, site, out); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "$ readback test --faults", script)
	test := exec.CommandContext(ctx, server.Path, append([]string{"test", "--faults", script}, server.Args[2:]...)...)
	test.Dir, test.Env, test.Stderr = server.Dir, server.Env, server.Stderr
	printed, _ := test.Output() // it must fail, and what it prints tells why
	// The report goes with the demo's folder.
	told, _, _ := strings.Cut(string(printed), "Report:")
	fmt.Fprintf(out, "%s(The site recorded %d write: no faulted request reached it.)\n\n", told, len(site.Writes()))
	if !strings.Contains(told, "LIES") || len(site.Writes()) != 1 {
		return errors.New("expected LIES, and one write")
	}
	return nil
}
