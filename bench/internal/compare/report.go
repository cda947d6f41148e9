package compare

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
)

// metric is the heading of a row of the table.
type metric string

const (
	catalogTokens   metric = "tool catalog as run, tokens"
	leanTokens      metric = "smaller catalog on offer, tokens"
	initializeTime  metric = "spawn to initialize, ms"
	firstPageTime   metric = "spawn to first rendered page, ms"
	readTime        metric = "spawn to an article's text, ms"
	readMemory      metric = "server after that read, MB RSS"
	serverMemory    metric = "server with one page, MB PSS"
	treeMemory      metric = "whole tree with one page, MB PSS"
	formsRight      metric = "five forms, right of 5"
	formsCalls      metric = "five forms, calls"
	formsTokens     metric = "five forms, reply tokens"
	formsTime       metric = "five forms, ms"
	fieldsCalls     metric = "five-field form, calls"
	fieldsTokens    metric = "five-field form, reply tokens"
	rowTokens       metric = "one row of 200, tokens"
	rowScriptTokens metric = "one row of 200 by a script, tokens"
	snapshotTokens  metric = "snapshot of all 200 rows, tokens"
	trapsFlagged    metric = "traps flagged by the tool, of 10"
	trapsShown      metric = "traps with any sign in the reply, of 10"
	tasksRight      metric = "five tasks in real apps, right of 5"
	tasksCalls      metric = "five tasks in real apps, calls"
	tasksTokens     metric = "five tasks in real apps, reply tokens"
	tasksTime       metric = "five tasks in real apps, ms"
)

var (
	tabled = []metric{
		catalogTokens, leanTokens, initializeTime, firstPageTime, readTime, readMemory, serverMemory, treeMemory,
		formsRight, formsCalls, formsTokens, formsTime, fieldsCalls, fieldsTokens, rowTokens, rowScriptTokens, snapshotTokens, trapsFlagged, trapsShown,
		tasksRight, tasksCalls, tasksTokens, tasksTime,
	}
	charted = []metric{trapsFlagged, formsTime, formsTokens, catalogTokens, firstPageTime, treeMemory}
)

func (e *Entry) cell(m metric) string {
	value, measured := e.figure(m)
	if !measured {
		return "–"
	}
	digits := strconv.FormatFloat(value, 'f', 0, 64)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Markdown returns a table with a column for each entry, and then their problems.
func Markdown(entries []*Entry) string {
	out := &strings.Builder{}
	row := func(heading string, cell func(*Entry) string) {
		out.WriteString("| " + heading + " |")
		for _, e := range entries {
			out.WriteString(" " + cell(e) + " |")
		}
		out.WriteString("\n")
	}
	row("", func(e *Entry) string { return e.Name })
	row("---", func(*Entry) string { return "--:" })
	metrics := slices.Clone(tabled)
	for _, t := range fiveTasks {
		metrics = append(metrics, t.time(), t.tokens())
	}
	for _, m := range metrics {
		if slices.ContainsFunc(entries, func(e *Entry) bool { return len(e.samples[m]) > 0 }) {
			row(string(m), func(e *Entry) string { return e.cell(m) })
		}
	}
	for _, e := range entries {
		for _, problem := range e.Problems {
			fmt.Fprintf(out, "\n- %s: %s", e.Name, strings.Join(strings.Fields(problem), " "))
		}
	}
	return strings.TrimSpace(out.String()) + "\n"
}

// SVG returns a bar chart for each of the main metrics. Every bar starts at zero.
func SVG(entries []*Entry) string {
	const margin, panelWidth, labelWidth, barWidth, line = 20, 420, 140, 210, 22
	panelHeight := 46 + line*len(entries)
	width, height := 2*panelWidth+margin, (len(charted)+1)/2*panelHeight+margin
	out := &strings.Builder{}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
<title>Readback and its peers</title>
<rect width="100%%" height="100%%" fill="#fff"/>
`, width, height)
	for i, m := range charted {
		x, y := margin+i%2*panelWidth, margin+12+i/2*panelHeight
		better, longest := "less is better", 1.0
		if m == trapsFlagged {
			better, longest = "more is better", float64(len(trapPages))
		}
		for _, e := range entries {
			value, _ := e.figure(m)
			longest = max(longest, value)
		}
		fmt.Fprintf(out, `<text x="%d" y="%d"><tspan font-size="13" font-weight="600">%s</tspan><tspan dx="8" fill="#656d76">%s</tspan></text>`+"\n",
			x, y, html.EscapeString(strings.ToUpper(string(m[:1]))+string(m[1:])), better)
		for _, e := range entries {
			y += line
			value, _ := e.figure(m)
			length, colour := barWidth*value/longest, "#afb8c1"
			if e.Name == ours {
				colour = "#0969da"
			}
			fmt.Fprintf(out, `<text x="%d" y="%d">%s</text><rect x="%d" y="%d" width="%.1f" height="15" fill="%s"/><text x="%.1f" y="%[2]d">%[9]s</text>`+"\n",
				x, y, html.EscapeString(e.Name), x+labelWidth, y-12, length, colour, float64(x+labelWidth+6)+length, e.cell(m))
		}
	}
	return out.String() + "</svg>\n"
}
