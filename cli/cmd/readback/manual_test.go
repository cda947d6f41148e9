package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	commandLine = regexp.MustCompile(`^(?:\$ )?((?:\w+=\S+ )*)(?:bin/)?(readback .*?)(?: &)?(?: +# (.*))?$`)
	verdictNote = regexp.MustCompile(`^[A-Z]{4,}[A-Z \[\]\d]*$`)
	toolCall    = regexp.MustCompile(`(?m)^> (\w+) (\{.*\})$`)

	// wentOn matches the replies that exit with 1 although the command did its work: a wizard's step, a crawl with a gap.
	wentOn = regexp.MustCompile(`(?m)^(NEXT STEP|READ \d+ pages)`)

	// needsMore matches a command that needs another host, a terminal, a download or the reader's own files, or that
	// does not end. Such a command is only parsed.
	needsMore = regexp.MustCompile(`://|--(http|upload-dir|chrome-path) |readback (a2a|fixtures|approve|credential add|memory model|convert|verify|test|start)\b`)
)

// A shownCommand is a call of readback in the manual.
type shownCommand struct {
	line string
	// output is what the manual shows it to print, and verdict what its comment says that this starts with.
	output, verdict string
}

func commandsOf(page string) (commands []*shownCommand) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		var prompted *shownCommand
		for line := range strings.Lines(strings.ReplaceAll(block[2], "\\\n", "")) {
			parts := commandLine.FindStringSubmatch(strings.TrimSpace(line))
			if parts == nil {
				if prompted != nil {
					prompted.output += line
				}
				continue
			}
			command := &shownCommand{line: parts[1] + parts[2], verdict: verdictNote.FindString(parts[3])}
			if commands = append(commands, command); strings.HasPrefix(line, "$ ") {
				prompted = command
			}
		}
	}
	return commands
}

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob(filepath.Join(testkit.Root(t), "docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(pages, filepath.Join(testkit.Root(t), "README.md"))
}

// Each page's commands run in order, in a home of their own and against the practice sites.
func TestTheManualsCommandsRun(t *testing.T) {
	total := 0
	for _, page := range manualPages(t) {
		commands := commandsOf(contentOf(t, page))
		total += len(commands)
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			r := reader{home: t.TempDir(), site: testkit.Sites(t).URL}
			t.Cleanup(func() { r.shell("readback close --all") })
			for _, command := range commands {
				if needsMore.MatchString(command.line) {
					r.parse(t, command)
				} else {
					r.follow(t, command)
				}
			}
		})
	}
	if total < 40 {
		t.Errorf("found only %d commands", total)
	}
}

// A reader types the manual's commands into a shell.
type reader struct{ home, site string }

func (r reader) shell(line string) (output string, status int) {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = r.home, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.home, "READBACK_HOME=" + filepath.Join(r.home, "state"), "SITE=" + r.site,
		"READBACK_ALLOW_DOMAIN=127.0.0.1", "GORACE=atexit_sleep_ms=0",
	}
	printed, _ := command.CombinedOutput() // the status tells
	return strings.ReplaceAll(string(printed), r.site, "http://"+fixtures.DefaultAddr), command.ProcessState.ExitCode()
}

func (r reader) parse(t *testing.T, c *shownCommand) {
	if output, status := r.shell(c.line + " --help"); status != 0 || !strings.Contains(output, "Usage:") {
		t.Errorf("%s\nis not understood:\n%s", c.line, output)
	}
}

func (r reader) follow(t *testing.T, c *shownCommand) {
	switch output, status := r.shell(c.line); {
	case c.output != "":
		if output != c.output {
			t.Errorf("%s\nprints:\n%s\nbut the manual shows:\n%s", c.line, output, c.output)
		}
	case c.verdict != "":
		if !strings.HasPrefix(output, c.verdict) {
			t.Errorf("%s\nprints:\n%s\nbut the manual says %s", c.line, output, c.verdict)
		}
	case status != 0 && (status != 1 || !wentOn.MatchString(output)):
		t.Errorf("%s\nexits with %d:\n%s", c.line, status, output)
	}
}

func TestTheManualsCallsNameRealArguments(t *testing.T) {
	tools, total := mcpserver.Tools(), 0
	for _, page := range manualPages(t) {
		for _, call := range toolCall.FindAllStringSubmatch(contentOf(t, page), -1) {
			total++
			at := slices.IndexFunc(tools, func(info mcpserver.ToolInfo) bool { return info.Name == call[1] })
			var args map[string]any
			if err := json.Unmarshal([]byte(call[2]), &args); err != nil || at < 0 {
				t.Errorf("%s: %s is no call of a tool: %v", page, call[0], err)
				continue
			}
			for name := range args {
				if !slices.ContainsFunc(tools[at].Args, func(arg mcpserver.ArgInfo) bool { return arg.Name == name }) {
					t.Errorf("%s: %s has no argument %q", page, call[1], name)
				}
			}
		}
	}
	if total == 0 {
		t.Error("found no call")
	}
}
