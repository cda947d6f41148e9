package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The order in which lines earn a place in a brief view.
const (
	briefUrgent  = iota // dialogs, alerts and the page's title
	briefLead           // the first text
	briefControl        // fields, buttons and tables
	briefHeading
	briefOther
	briefNever
)

const (
	briefLeadLines  = 2
	briefOtherLines = 8
	briefTextChars  = 120
)

// Brief is a first look at the page in about maxChars bytes: all of it if it fits, and otherwise its dialogs,
// title, first text, fields and headings, in the page's order, with a count of the lines left out.
func (s *Snapshot) Brief(maxChars int) string {
	if len(s.lines) <= maxChars {
		if whole := s.Compact(); len(whole) <= maxChars {
			return whole
		}
	}
	parents := lineParents(s.lines)
	ranks := briefRanks(s.lines, parents)
	var order []int
	for i, rank := range ranks {
		if rank != briefNever {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })

	chosen := make([]string, len(s.lines))
	room := maxChars
	for _, i := range order {
		added, cost := map[int]string{}, 0
		for j := i; j >= 0 && chosen[j] == ""; j = parents[j] {
			added[j] = s.lines[j].brief()
			cost += len(added[j]) + 1
		}
		if cost > room {
			continue
		}
		room -= cost
		for j, text := range added {
			chosen[j] = text
		}
	}
	shown := slices.DeleteFunc(chosen, func(text string) bool { return text == "" })
	if more := len(s.lines) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("… %d more lines", more))
	}
	return strings.Join(shown, "\n")
}

func (l snapshotLine) brief() string {
	l.Parts = slices.Clone(l.Parts)
	for i := range l.Parts {
		l.Parts[i].Text = shorten(l.Parts[i].Text, briefTextChars)
	}
	return l.format(false)
}

func briefRanks(lines []snapshotLine, parents []int) []int {
	ranks := make([]int, len(lines))
	regions := make([]string, len(lines)) // the innermost role that decides the rank of what is in it
	hasMain := slices.ContainsFunc(lines, func(l snapshotLine) bool { return l.inMain || l.role() == "main" })
	leads, others := 0, 0
	for i, line := range lines {
		if parents[i] >= 0 {
			regions[i] = regions[parents[i]]
		} else if line.inMain {
			regions[i] = "main"
		}
		switch role := line.role(); role {
		case "dialog", "alertdialog", "alert", "main", "banner", "navigation", "contentinfo", "complementary":
			regions[i] = role
		}
		region := regions[i]
		aside := region != "main" && (region != "" || hasMain)
		switch {
		case line.Kind == "group" || line.Kind == "frame" || line.Kind == "row" && !line.hasField():
			ranks[i] = briefNever
		case strings.HasSuffix(region, "dialog") || region == "alert" || strings.HasPrefix(line.firstText(), "h1 "):
			ranks[i] = briefUrgent
		case aside && line.hasField():
			ranks[i] = briefHeading
		case !aside && (line.hasField() || line.Kind == "table" || line.role() == "button"):
			ranks[i] = briefControl
		case !aside && line.Kind == "heading":
			ranks[i] = briefHeading
		case !aside && line.firstText() != "" && leads < briefLeadLines:
			ranks[i] = briefLead
			leads++
		case (!aside || region == "navigation" && len(lines) < 50) && others < briefOtherLines:
			ranks[i] = briefOther
			others++
		default:
			ranks[i] = briefNever
		}
	}
	return ranks
}

// role is that of the element with which the line starts, or "".
func (l snapshotLine) role() string {
	if len(l.Parts) == 0 {
		return ""
	}
	return l.Parts[0].Role
}

func (l snapshotLine) firstText() string {
	if len(l.Parts) == 0 {
		return ""
	}
	return l.Parts[0].Text
}

// hasField reports whether the line holds something to fill in. The check box that selects a table row does not count.
func (l snapshotLine) hasField() bool {
	return slices.ContainsFunc(l.Parts, func(p snapshotPart) bool {
		switch p.Role {
		case "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider":
			return true
		case "checkbox", "radio", "switch":
			return l.Kind != "row"
		}
		return false
	})
}
