package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/suite"
	"github.com/readback-mcp/readback/mcpserver"
)

const maxRepeat = 1000

func newTest(app *app) *cobra.Command {
	options := mcpserver.TestOptions{Env: os.LookupEnv}
	var junit, report string
	var workers, repeat int
	cmd := &cobra.Command{
		Use:   "test [PATH…]",
		Short: "Run recorded scripts as tests",
		Long: "Run scripts that the record tool wrote: the given files, and each .star file in the given folders or else in\n" +
			"this one. Each gets a fresh browser context. The exit status is 0 if all pass, 1 if one fails, and 2 if one\n" +
			"could not be run.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if workers < 1 || repeat < 1 || repeat > maxRepeat {
				return fmt.Errorf("--workers must be 1 or more, and --repeat from 1 to %d", maxRepeat)
			}
			if len(paths) == 0 {
				paths = []string{"."}
			}
			tests, err := suite.Find(paths)
			if err != nil {
				return err
			}
			tests = suite.Repeat(tests, repeat)
			// A test must not see the user's own logins, nor teach the memory.
			server := &app.config.Server
			server.ProfileDir, server.CDPURL, server.Memory.Learn, server.Memory.KeepSources = "", "", false, false
			out := cmd.OutOrStdout()
			if err := app.withHost(func(host *mcpserver.Host) error {
				suite.Run(cmd.Context(), host, tests, options, workers, out)
				return nil
			}); err != nil {
				return err
			}
			if junit != "" {
				err = writeReport(junit, suite.JUnit, tests)
			}
			if report != "" || slices.ContainsFunc(tests, (*suite.Test).Notable) {
				report = cmp.Or(report, filepath.Join(server.OutputDir, "readback-report.html"))
				if err = errors.Join(err, writeReport(report, suite.HTML, tests)); err == nil {
					fmt.Fprintln(out, "Report:", report)
				}
			}
			return cmp.Or(err, testStatus(suite.Count(tests)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.BaseURL, "base-url", "", "the app's address, in place of each script's own")
	flags.BoolVar(&options.Faults, "faults", false, "first make each write fail in four ways, and report a page that LIES or is SILENT")
	flags.StringVar(&junit, "junit", "", "write the outcomes to this file as JUnit XML")
	flags.StringVar(&report, "report", "", "write the HTML report to this file; by default a failure leaves readback-report.html")
	flags.IntVar(&workers, "workers", min(runtime.NumCPU(), 4), "how many tests run at once")
	flags.IntVar(&repeat, "repeat", 1, "run each test so many times, to find one that is flaky")
	return cmd
}

func writeReport(path string, render func([]*suite.Test) ([]byte, error), tests []*suite.Test) error {
	content, err := render(tests)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644) //nolint:gosec // CI reads it as another user, and it holds no secret
}

func testStatus(tally suite.Tally) error {
	switch {
	case tally.Failed > 0:
		return exitNo
	case tally.Broken > 0:
		return exitError
	}
	return nil
}
