package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The order in which lines earn a place in a brief view.
const (
	briefUrgent   = iota // dialogs, alerts and the page's title
	briefPoint           // the start of the main form with its submit button, and of the main table
	briefRequired        // the fields that the form cannot do without
	briefLead            // the first text, and the form's other fields
	briefMoreRows        // up to briefMaxRows
	briefControl         // other fields and buttons
	briefHeading
	briefOther
	briefNever
)

const (
	briefLeadLines  = 2
	briefOtherLines = 16
	briefControls   = 8 // beside the point of a page
	briefFirstLines = 2 // of the main form and of the main table
	briefMaxRows    = 4
	briefTextChars  = 120
	briefNameChars  = 60
)

// Brief is a first look at the page in about maxChars bytes: all of it if it fits. Otherwise it shows dialogs, the
// title and the point of the page, which is its main form with the submit button or the first rows of its main
// table, and then what else has room. Lines keep the page's order, and those left out are counted.
func (s *Snapshot) Brief(maxChars int) string {
	if len(s.lines) <= maxChars && !s.Cut {
		if whole := s.Compact(); len(whole) <= maxChars {
			return whole
		}
	}
	o := newOutline(s.lines)
	rows, listed := o.records()
	ranks := o.ranks(rows, listed)
	var order []int
	for i, rank := range ranks {
		if rank != briefNever {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })

	chosen := make([]string, len(s.lines))
	room, told := maxChars, 0
	full := briefNever // the rank at which a line first found no room
	for _, i := range order {
		// What is left over goes to lines that matter as much, and not to any that happen to be short.
		if ranks[i] > max(full, briefLead) {
			break
		}
		added, cost := map[int]string{}, 0
		for _, j := range o.withContext(i) {
			if chosen[j] == "" {
				added[j] = o.brief(j, listed[j])
				cost += len(added[j]) + 1 + min(s.lines[j].Depth, 2)
			}
		}
		if cost > room {
			full = min(full, ranks[i])
			continue
		}
		room, told = room-cost, told+len(added)
		for j, text := range added {
			if chosen[j] = text; listed[j] {
				told += o.ends[j] - j - 1
			}
		}
	}
	shown := o.indent(chosen)
	if more := len(s.lines) - told; s.Cut {
		shown = append(shown, fmt.Sprintf("… over %d more lines", more))
	} else if more > 0 {
		shown = append(shown, fmt.Sprintf("… %d more lines", more))
	}
	return strings.Join(shown, "\n")
}

// indent returns the chosen lines, each one step further in than the nearest of its ancestors among them.
func (o outline) indent(chosen []string) (shown []string) {
	for i, text := range chosen {
		if text == "" {
			continue
		}
		for j := o.parents[i]; j >= 0; j = o.parents[j] {
			if chosen[j] != "" {
				text = " " + text
			}
		}
		shown = append(shown, text)
	}
	return shown
}

// withContext returns a line with those that it needs to be understood: its dialog, form, table or named group, and
// the words before a field that has no name.
func (o outline) withContext(i int) []int {
	lines := []int{i}
	unnamed := o.lines[i].isWordless() && o.lines[i].Parts[0].isField()
	if unnamed && i > 0 && o.zones[i-1] == o.zones[i] && !slices.ContainsFunc(o.lines[i-1].Parts, linePart.isField) {
		lines = append(lines, i-1)
	}
	for j := o.parents[i]; j >= 0; j = o.parents[j] {
		line := o.lines[j]
		switch role := line.role(); {
		case role == "main", role == "tabpanel", role == "region", line.Kind == Item:
		case role == "clickable" && line.Parts[0].Name == "":
		case role == "form" && line.Parts[0].Name == "" && !o.holdsField(j): // it is only its button
		case line.Kind == Table && !o.isRecord(i):
		case zoneOfRole[role] == zoneAside && o.zones[i] == zoneAside && o.within(j, "form") >= 0:
		default:
			lines = append(lines, j)
		}
	}
	return lines
}

// brief writes a line shortly and without its indentation. A record is written with all that stands under it.
func (o outline) brief(i int, record bool) string {
	line := treeLine{Kind: o.lines[i].Kind, Parts: slices.Clone(o.lines[i].Parts)}
	if record {
		line.Parts = o.parts(i)
	} else if line.Kind == Item || line.Kind == kindRow {
		line.Kind = kindText
	}
	if long := len(line.format(false)) > briefTextChars; long && (record || line.Kind == Table) {
		line.Parts = plainly(line.Parts, line.Kind == Table)
	}
	room := briefTextChars
	for j := range line.Parts {
		p := &line.Parts[j]
		if room <= 0 && !p.isField() && !p.Submits {
			*p = linePart{}
		}
		p.Text, p.Name, p.Value = shorten(p.Text, max(room, 1)), shorten(p.Name, briefNameChars), shorten(p.Value, briefNameChars)
		room -= len([]rune(p.Text + p.Name))
	}
	return line.format(false)
}

// plainly turns the controls of a long row into their words, but for the first link or button and the fields.
func plainly(parts []linePart, header bool) (plain []linePart) {
	opener := slices.IndexFunc(parts, func(p linePart) bool { return p.Ref != "" && p.Name != "" && !p.isField() })
	for i, part := range parts {
		switch {
		case part.Role == "", part.takesText(), header && i == 0, !header && i == opener:
			plain = append(plain, part)
		case part.Role == "img", part.isField() && !slices.Contains(part.States, "checked"), slices.Contains(part.States, "collapsed"):
		case part.isField():
			plain = append(plain, part)
		default:
			plain = append(plain, linePart{Text: " " + cmp.Or(part.Value, part.Name) + " "})
		}
	}
	return plain
}

func (o outline) ranks(rows []int, listed []bool) []int {
	ranks := o.plainRanks(listed)
	fields, submits := o.mainForm(listed)
	if len(rows) > 0 || len(fields) > 0 {
		o.trimAround(ranks)
	}
	// A list after a form, or within one, is the form's help or history unless it has the form of a table.
	beside := len(fields) > 1 && len(rows) > 0 && rows[0] > fields[0] && o.lines[rows[0]].Kind == Item
	for n, i := range rows[:min(len(rows), briefMaxRows)] {
		if ranks[i] = briefMoreRows; beside {
			ranks[i] = briefOther
		} else if n < briefFirstLines {
			ranks[i] = briefPoint
		}
	}
	for n, i := range fields {
		ranks[i] = briefLead
		if n < briefFirstLines {
			ranks[i] = briefPoint
		} else if slices.ContainsFunc(o.lines[i].Parts, func(p linePart) bool { return slices.Contains(p.States, "required") }) {
			ranks[i] = briefRequired
		}
	}
	for _, i := range submits {
		ranks[i] = briefUrgent
	}
	return ranks
}

// trimAround leaves little beside the point of a page: a few controls, and none that only unfolds something.
func (o outline) trimAround(ranks []int) {
	controls := 0
	for i, rank := range ranks {
		switch {
		case rank == briefOther, rank == briefControl && o.lines[i].unfolds(), rank == briefHeading && o.zones[i] == zoneAside:
			ranks[i] = briefNever
		case rank == briefControl:
			if controls++; controls > briefControls {
				ranks[i] = briefNever
			}
		}
	}
}

func (l treeLine) unfolds() bool {
	return l.role() == "button" && (slices.Contains(l.Parts[0].States, "collapsed") || slices.Contains(l.Parts[0].States, "expanded"))
}

// plainRanks ranks each line by itself.
func (o outline) plainRanks(listed []bool) []int {
	ranks := make([]int, len(o.lines))
	leads, others := 0, 0
	for i, line := range o.lines {
		content, field := o.zones[i] == zoneContent, slices.ContainsFunc(line.Parts, linePart.isField)
		switch {
		case listed[i], line.Kind == kindFrame, line.Kind == kindGroup && !field, line.isWordless() && !field && o.zones[i] != zoneUrgent:
			ranks[i] = briefNever
		case o.zones[i] == zoneUrgent, line.isTitle():
			ranks[i] = briefUrgent
		case content && (field || line.hasHeaders() || line.role() == "button"):
			ranks[i] = briefControl
		case field, content && line.Kind == Heading:
			ranks[i] = briefHeading
		case content && line.isSentence() && leads < briefLeadLines:
			ranks[i] = briefLead
			leads++
		case o.isFiller(i) && line.Kind != Table && others < briefOtherLines:
			ranks[i] = briefOther
			others++
		default:
			ranks[i] = briefNever
		}
	}
	return ranks
}

// isSentence reports whether the line starts with text that is more than a caption or a figure.
func (l treeLine) isSentence() bool {
	return l.firstText() != "" && len(l.format(false))-l.Depth >= 15
}

// isWordless reports whether the line is one element with neither name nor value, such as an icon.
func (l treeLine) isWordless() bool {
	return len(l.Parts) == 1 && l.Parts[0].Ref != "" && l.Parts[0].Name+l.Parts[0].Value == ""
}

// isFiller reports whether a line may take room that is left over: content, or on a small page what stands beside it.
func (o outline) isFiller(i int) bool {
	return o.zones[i] == zoneContent || o.zones[i] == zoneAside && len(o.lines) < 50
}

func (l treeLine) hasHeaders() bool { return l.Kind == Table && len(l.Parts) > 1 }

func (o outline) holdsField(i int) bool {
	return slices.ContainsFunc(o.lines[i:o.ends[i]], func(l treeLine) bool { return slices.ContainsFunc(l.Parts, linePart.isField) })
}
