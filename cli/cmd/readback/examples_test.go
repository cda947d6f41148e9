package main

import (
	"os"
	"os/exec"
	"testing"
)

// The examples are as the first release showed them. Change one only together with an upgrade step in the changelog.
func TestTheFirstReleasesExamplesCompile(t *testing.T) {
	// These are the flags of `make build`, so its compiled packages serve again.
	build := exec.Command("go", "build", "-trimpath", "./...")
	build.Dir, build.Env = "testdata/examples-v1", append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil || len(output) > 0 { // that no package matched is only a warning
		t.Errorf("%v\n%s", err, output)
	}
}
