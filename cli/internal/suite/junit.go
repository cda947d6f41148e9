package suite

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/readback-mcp/readback/workflow"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the outcomes in the XML that CI systems read.
func JUnit(tests []*Test) ([]byte, error) {
	tally, total := Count(tests), 0.0
	suite := junitSuite{Name: "readback", Tests: len(tests), Failures: tally.Failed, Errors: tally.Broken}
	for _, t := range tests {
		path := filepath.ToSlash(t.Path)
		c := junitCase{Name: filepath.Base(path), Class: strings.TrimSuffix(path, extension), File: path, Time: fmt.Sprintf("%.3f", t.Duration.Seconds())}
		switch problem := (&junitProblem{Message: t.headline(), Text: t.Details()}); {
		case t.Passed():
			c.Output = problem.Text
		case t.broken():
			c.Error = problem
		default:
			c.Failure = problem
		}
		suite.Cases, total = append(suite.Cases, c), total+t.Duration.Seconds()
	}
	suite.Time = fmt.Sprintf("%.3f", total)
	encoded, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, encoded), err
}

// headline says in one line why a test did not pass.
func (t *Test) headline() string {
	if f := t.Failure; f != nil && f.Expected != "" {
		return fmt.Sprintf("line %d: expected %s", f.Line, f.Expected)
	} else if f != nil {
		first, _, _ := strings.Cut(f.Happened, "\n")
		return first
	}
	for _, g := range t.Groups() {
		if g.Conduct == workflow.Lies {
			return fmt.Sprintf("line %d: %s: %s", g.Line, g.Conduct, g.Saw)
		}
	}
	return ""
}
