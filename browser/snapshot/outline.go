package snapshot

import (
	"slices"
	"strings"
)

// A zone is the part that a line plays in its page.
type zone int

const (
	zoneContent zone = iota
	zoneUrgent       // a dialog or an alert
	zoneTools        // a toolbar, a menu, tabs or a search box
	zoneAside        // navigation, a banner, a footer, or anything outside the main landmark
)

var zoneOfRole = map[string]zone{
	"dialog": zoneUrgent, "alertdialog": zoneUrgent, "alert": zoneUrgent, "main": zoneContent,
	"toolbar": zoneTools, "menu": zoneTools, "menubar": zoneTools, "tablist": zoneTools, "search": zoneTools,
	"banner": zoneAside, "navigation": zoneAside, "contentinfo": zoneAside, "complementary": zoneAside,
}

// An outline is what a snapshot's lines are to each other. It finds the point of the page.
type outline struct {
	lines   []treeLine
	parents []int
	ends    []int // the first line after each line's subtree
	zones   []zone
}

func newOutline(lines []treeLine) outline {
	o := outline{lines: lines, parents: lineParents(lines), ends: make([]int, len(lines)), zones: make([]zone, len(lines))}
	hasMain := slices.ContainsFunc(lines, func(l treeLine) bool { return l.inMain || l.role() == "main" })
	for i, line := range lines {
		if parent := o.parents[i]; parent >= 0 {
			o.zones[i] = o.zones[parent]
		} else if hasMain && !line.inMain {
			o.zones[i] = zoneAside
		}
		if own, known := zoneOfRole[line.role()]; known && (own != zoneTools || o.zones[i] != zoneAside) {
			o.zones[i] = own
		}
	}
	for i := len(lines) - 1; i >= 0; i-- {
		o.ends[i] = max(o.ends[i], i+1)
		if parent := o.parents[i]; parent >= 0 {
			o.ends[parent] = max(o.ends[parent], o.ends[i])
		}
	}
	return o
}

// within returns the nearest ancestor of a line that has the role, or -1.
func (o outline) within(i int, role string) int {
	for i = o.parents[i]; i >= 0 && o.lines[i].role() != role; {
		i = o.parents[i]
	}
	return i
}

// parts returns those of a line and of all lines under it.
func (o outline) parts(i int) []linePart {
	parts := slices.Clone(o.lines[i].Parts)
	for _, line := range o.lines[i+1 : o.ends[i]] {
		parts = append(append(parts, linePart{Text: " "}), line.Parts...)
	}
	return parts
}

// underHeaders reports whether a line is a row of a table that has column headers.
func (o outline) underHeaders(i int) bool {
	table := o.parents[i]
	return o.lines[i].Kind == kindRow && table >= 0 && o.lines[table].hasHeaders()
}

// isRecord reports whether a line is a row of data or an entry of a list, and no part of a form's layout.
func (o outline) isRecord(i int) bool {
	line := o.lines[i]
	if o.underHeaders(i) {
		return true
	}
	if line.Kind != kindRow && line.Kind != Item || o.ends[i]-i > 20 {
		return false
	}
	parts := o.parts(i)
	says := func(p linePart) bool { return p.Role == "link" || p.Role == "" && strings.Trim(p.Text, " |") != "" }
	if slices.ContainsFunc(parts, linePart.takesText) || !slices.ContainsFunc(parts, says) {
		return false
	}
	// In a form, a row or a box to tick is part of the form, unless it links to a record.
	ofForm := o.within(i, "form") >= 0 && (line.Kind == kindRow || slices.ContainsFunc(parts, linePart.isField))
	return !ofForm || slices.ContainsFunc(parts, func(p linePart) bool { return p.Role == "link" })
}

// records returns the rows of the page's largest table or list, and marks the lines of every such collection.
func (o outline) records() (main []int, listed []bool) {
	listed = make([]bool, len(o.lines))
	runs := map[int][]int{} // by the line at which the next record of each would start
	most := 0
	for i := 0; i < len(o.lines); i++ {
		if o.zones[i] != zoneContent || !o.isRecord(i) {
			continue
		}
		run := runs[i]
		if delete(runs, i); len(run) > 0 && o.parents[run[0]] != o.parents[i] {
			run = nil
		}
		runs[o.ends[i]] = append(run, i)
		i = o.ends[i] - 1
	}
	for _, run := range runs {
		first, end := run[0], o.ends[run[len(run)-1]]
		if lone := o.lines[first]; len(run) < 2 && (lone.Kind != kindRow || !lone.hasRef() && !o.underHeaders(first)) {
			continue
		}
		size := 0
		for i := first; i < end; i++ {
			listed[i] = true
			for _, part := range o.lines[i].Parts {
				size += len(part.Text) + len(part.Name)
			}
		}
		if size > most || size == most && len(main) > 0 && first < main[0] {
			main, most = run, size
		}
	}
	return main, listed
}

// mainForm returns the lines of the fields and of the submit buttons of the form that asks for most. Fields that
// stand in no form count as one. A form that only searches or filters is none.
func (o outline) mainForm(listed []bool) (fields, submits []int) {
	byForm := map[int][]int{}
	var forms []int
	for i, line := range o.lines {
		asks := func(p linePart) bool { return p.isField() && p.Role != "searchbox" }
		if o.zones[i] != zoneContent || listed[i] || line.Kind == Table || !slices.ContainsFunc(line.Parts, asks) {
			continue
		}
		form := o.within(i, "form")
		if byForm[form] == nil {
			forms = append(forms, form)
		}
		byForm[form] = append(byForm[form], i)
	}
	most := 0
	for _, form := range forms {
		own := byForm[form]
		// Lists to pick from, with nothing to write in and no form around them, are the filters of a list.
		writes := slices.ContainsFunc(own, func(i int) bool { return o.lines[i].has("textbox") || o.lines[i].has("spinbutton") })
		filters := form < 0 && !writes || form >= 0 && o.searches(form, writes)
		if buttons := o.submits(form, own, listed); !filters && len(buttons) > 0 && len(own) > most {
			fields, submits, most = own, buttons, len(own)
		}
	}
	return fields, submits
}

func (o outline) searches(form int, writes bool) bool {
	return !writes && slices.ContainsFunc(o.lines[form:o.ends[form]], func(l treeLine) bool { return l.has("searchbox") })
}

// submitDistance is how many lines after the last field a button outside any form may stand.
const submitDistance = 8

// submits returns up to two buttons that send a form: those that say so, or else the next after its last field.
func (o outline) submits(form int, fields []int, listed []bool) []int {
	var declared, following []int
	reach := fields[len(fields)-1] + submitDistance
	if form >= 0 {
		reach = max(reach, o.ends[form])
	}
	for i := fields[0]; i < len(o.lines); i++ {
		if o.zones[i] == zoneTools || listed[i] || !o.lines[i].has("button") {
			continue
		}
		if form >= 0 && i < o.ends[form] && slices.ContainsFunc(o.lines[i].Parts, func(p linePart) bool { return p.Submits }) {
			declared = append(declared, i)
		} else if i >= fields[len(fields)-1] && i < reach && o.zones[i] == zoneContent && !o.lines[i].isWordless() {
			following = append(following, i)
		}
	}
	// A button among the fields adds a row or looks something up.
	if last := slices.IndexFunc(declared, func(i int) bool { return i >= fields[len(fields)-1] }); last > 0 {
		declared = declared[last:]
	}
	if len(declared) == 0 {
		declared = following
	}
	return declared[:min(len(declared), 2)]
}

// role is that of the element with which the line starts, or "".
func (l treeLine) role() string {
	if len(l.Parts) == 0 {
		return ""
	}
	return l.Parts[0].Role
}

func (l treeLine) firstText() string {
	if len(l.Parts) == 0 {
		return ""
	}
	return l.Parts[0].Text
}

func (l treeLine) has(role string) bool {
	return slices.ContainsFunc(l.Parts, func(p linePart) bool { return p.Role == role })
}

func (p linePart) takesText() bool {
	return slices.Contains([]string{"textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"}, p.Role)
}

func (p linePart) isField() bool {
	return p.takesText() || slices.Contains([]string{"checkbox", "radio", "switch"}, p.Role) || slices.Contains(p.States, "file")
}
