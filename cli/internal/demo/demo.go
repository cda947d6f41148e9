// Package demo is a real MCP client that takes the server through its main job
// on the fixture sites, and checks each reply.
package demo

import (
	"bytes"
	"context"
	_ "embed" // the steps
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures"
)

// The steps are data, so that clients in other languages can play them too.
//
//go:embed steps.json
var stepsJSON string

type step struct {
	About, Tool string
	Args        json.RawMessage
	// Verdict must start a line of the reply, and Mentions stand anywhere in it.
	Verdict, Mentions string
	// Received is the one write that the site must have recorded.
	Received *write
}

type write struct {
	Path   string
	Form   url.Values
	Status int
}

// WithoutSettings returns environ less Readback's own variables.
func WithoutSettings(environ []string) []string {
	return slices.DeleteFunc(environ, func(entry string) bool { return strings.HasPrefix(entry, "READBACK_") })
}

// Run starts server, plays the steps against it and prints each call and reply.
// It stops at the first reply that is not the expected one.
func Run(ctx context.Context, server *exec.Cmd, out io.Writer) error {
	site, err := fixtures.Start("127.0.0.1:0")
	if err != nil {
		return err
	}
	defer site.Close()
	var steps []step
	if err := json.Unmarshal([]byte(strings.ReplaceAll(stepsJSON, "{site}", site.URL)), &steps); err != nil {
		return err
	}

	client := mcp.NewClient(&mcp.Implementation{Name: "readback-demo", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return fmt.Errorf("start the server: %w", err)
	}
	defer session.Close()

	for i, step := range steps {
		fmt.Fprintf(out, "%d. %s\n", i+1, step.About)
		if err := step.play(ctx, session, site, out); err != nil {
			return fmt.Errorf("step %d: %w. Run `readback doctor`", i+1, err)
		}
		fmt.Fprintln(out)
	}
	if err := showFaults(ctx, session, server, site, out); err != nil {
		return fmt.Errorf("the recorded test: %w. Run `readback doctor`", err)
	}
	fmt.Fprintf(out, "All %d steps gave the expected verdict.\n", len(steps))
	return nil
}

func (s step) play(ctx context.Context, session *mcp.ClientSession, site *fixtures.Server, out io.Writer) error {
	var args bytes.Buffer
	if err := json.Compact(&args, s.Args); err != nil {
		return err
	}
	fmt.Fprintf(out, "> %s %s\n", s.Tool, &args)
	site.Reset()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: s.Tool, Arguments: s.Args})
	if err != nil {
		return err
	}
	reply := "\n"
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			fmt.Fprintln(out, text.Text)
			reply += text.Text + "\n"
		}
	}
	if !strings.Contains(reply, "\n"+s.Verdict) || !strings.Contains(reply, s.Mentions) {
		return fmt.Errorf("expected %s", strings.TrimSpace(s.Verdict+" "+s.Mentions))
	}
	if s.Received == nil {
		return nil
	}
	var writes []write
	for _, request := range site.Writes() {
		fmt.Fprintf(out, "(The site recorded %s %s with %s, and answered %d.)\n", request.Method, request.Path, request.Form.Encode(), request.Status)
		writes = append(writes, write{request.Path, request.Form, request.Status})
	}
	if !reflect.DeepEqual(writes, []write{*s.Received}) {
		return errors.New("the site did not receive what was filled in, exactly once")
	}
	return nil
}
