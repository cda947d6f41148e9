package scorer

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/packs"
)

const board = `{"task":"jobs/board","status":"done","answer":"Developer"}` + "\n"

func TestATaskWithoutAClaimFailsTheScore(t *testing.T) {
	claims, err := ReadClaims(strings.NewReader(board))
	if err != nil {
		t.Fatal(err)
	}
	tasks, _ := Select([]string{"jobs/board", "jobs/pilot"})
	if err := Judge(tasks[:1], claims, nil).Err(); err != nil {
		t.Error(err)
	}
	score := Judge(tasks, claims, nil)
	if report := score.Markdown(); score.Err() == nil || !strings.Contains(report, "| jobs | 2 | 1 | 1 | 0 | 0 | 0 | 0 | 1 |") || !strings.Contains(report, "- jobs/pilot, skipped") {
		t.Errorf("%v\n%s", score.Err(), report)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for input, want := range map[string]string{
		board + board:                              "claim 2: jobs/board has a claim already",
		`{"task":"jobs/none","status":"done"}`:     "no task",
		`{"task":"jobs/board","status":"ok"}`:      "not done, failed or unsure",
		`{"task":"jobs/board","result":"done"}`:    "unknown field",
		`{"task":`:                                 "claim 1",
		board + strings.Repeat(" ", maxClaims+100): "4 MB",
	} {
		if _, err := ReadClaims(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: %v", input, err)
		}
	}
	if _, err := Select([]string{"job"}); err == nil {
		t.Error("an unknown pack was taken")
	}
}

func FuzzReadClaims(f *testing.F) {
	f.Add(board)
	f.Fuzz(func(t *testing.T, input string) {
		claims, err := ReadClaims(strings.NewReader(input))
		if skipped := Judge(packs.Tasks(), claims, nil).Count(packs.Skipped); err == nil && skipped+len(claims) != len(packs.Tasks()) {
			t.Errorf("%d claims leave %d tasks skipped", len(claims), skipped)
		}
	})
}
