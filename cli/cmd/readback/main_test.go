package main

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"readback": main})
}

// TestScripts runs the real command line by the scripts in testdata. $SITE is
// the fixture server, and `status N COMMAND...` asks for that exit status.
func TestScripts(t *testing.T) {
	site := testkit.Sites(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SITE", site.URL)
			env.Setenv("HOME", env.WorkDir+"/home")
			env.Setenv("READBACK_HOME", env.WorkDir+"/rb")
			env.Setenv("TMPDIR", os.TempDir())        // Chrome needs a short one for its sockets
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command would take a second
			env.Defer(func() {
				closer := exec.Command("readback", "close", "--all")
				closer.Env = []string{"READBACK_HOME=" + env.WorkDir + "/rb", "GORACE=atexit_sleep_ms=0"}
				_ = closer.Run() // a session that is left ends when it is idle
			})
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, failed := ts.Exec(args[1], args[2:]...).(*exec.ExitError); failed { //nolint:errorlint // Exec returns it unwrapped
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
		},
	})
}
