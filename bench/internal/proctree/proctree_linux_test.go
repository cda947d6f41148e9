package proctree

import (
	"os/exec"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestADaemonIsFoundMeasuredAndEnded(t *testing.T) {
	if err := Adopt(); err != nil {
		t.Fatal(err)
	}
	if err := exec.Command("sh", "-c", "sleep 300 &").Run(); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "the orphan and its memory", func() bool {
		found := Descendants()
		return len(found) == 1 && found[0].Command == "sleep 300" && PSS(found...) > 0 && RSS(found...) >= PSS(found...)
	})
	if left := Sweep(0); len(left) != 1 {
		t.Errorf("swept %v", left)
	}
	testkit.Eventually(t, "its end", func() bool { return len(Descendants()) == 0 })
}
