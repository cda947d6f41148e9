package soak

import (
	"net/url"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures"
)

func TestGrades(t *testing.T) {
	post := func(status int) fixtures.Request {
		return fixtures.Request{Status: status, Form: url.Values{"email": {"mark1x1@example.org"}}}
	}
	type posts = []fixtures.Request
	for _, c := range []struct {
		reply  string
		shaken bool
		writes posts
		want   grade
	}{
		{"ACCEPTED", false, posts{post(200)}, right},
		{"ACCEPTED", true, nil, wrong},
		{"ACCEPTED", true, posts{post(500)}, wrong},
		{"ACCEPTED", true, posts{post(200), post(200)}, wrong},
		{"FAILED", true, posts{post(200)}, wrong},
		{"NOT SUBMITTED", true, posts{post(422)}, wrong},
		{"ERROR browser_gone: try again.", true, posts{post(200)}, wrong},
		{"ERROR browser_gone: it may have been sent.", true, posts{post(200)}, interrupted},
		{"ERROR browser_gone: try again.", true, nil, interrupted},
		{"UNCERTAIN", true, posts{post(200)}, interrupted},
		{"UNCERTAIN", false, posts{post(200)}, unexplained},
		{"ERROR internal: a bug in Readback.", true, nil, unexplained},
	} {
		a := answered{call{want: "\nACCEPTED", mark: "mark1x1"}, client.Reply{Text: c.reply, IsError: strings.HasPrefix(c.reply, "ERROR")}, c.shaken}
		if got := a.grade(postsByMark(c.writes)[a.mark]); got != c.want {
			t.Errorf("%+v: grade %d", c, got)
		}
	}
}
