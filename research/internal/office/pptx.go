package office

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/research/internal/compose"
)

// A slide is one being written, or its notes.
type slide struct {
	*archive
	*markup
	links links
}

func (a *archive) presentation(w *compose.Writer, main string, root *node) error {
	var m markup
	parts := a.links(main)
	for i, entry := range root.child("sldIdLst").children() {
		part := parts[entry.link()].target
		tree := a.tree(part)
		s := slide{a, &m, a.links(part)}
		shapes := tree.child("cSld", "spTree")
		if tree.attr("show") == "0" || tree.attr("show") == "false" {
			m.block("div", "<p hidden>"+html.EscapeString(shapes.joined("t"))+"</p>")
			continue
		}
		heading := fmt.Sprint("Slide ", i+1)
		for _, shape := range shapes.find("sp") {
			if isTitle(shape) && shape.joined("t") != "" {
				heading += ": " + s.lines(shape.child("txBody"), " ")
			}
		}
		m.block("h2", strings.ReplaceAll(heading, "<br>", " "))
		s.shapes(shapes)
		for _, shape := range a.optional(s.links.first("notesSlide")).find("sp") {
			if placeholder(shape).attr("type") == "body" && shape.joined("t") != "" {
				m.block("p", "Notes: "+s.lines(shape.child("txBody"), "<br>"))
			}
		}
	}
	return m.writeTo(w)
}

func placeholder(shape *node) *node { return shape.child("nvSpPr", "nvPr", "ph") }

func isTitle(shape *node) bool {
	return slices.Contains([]string{"title", "ctrTitle"}, placeholder(shape).attr("type"))
}

func (s slide) shapes(group *node) {
	for _, shape := range group.children() {
		switch {
		case shape.name() == "Fallback", isTitle(shape), placeholder(shape).attr("type") == "sldNum":
		case len(shape.children()) > 0 && shape.children()[0].child("cNvPr").flag("hidden"):
			s.block("div", "<p hidden>"+html.EscapeString(shape.joined("t"))+"</p>")
		case shape.name() == "sp":
			s.textBox(shape)
		case shape.name() == "graphicFrame":
			s.frame(shape.child("graphic", "graphicData"))
		default:
			s.shapes(shape)
		}
	}
}

func (s slide) textBox(shape *node) {
	// A slide's body takes its bullets from the master.
	ph := placeholder(shape)
	isBody := ph != nil && slices.Contains([]string{"", "body", "obj"}, ph.attr("type"))
	number := 0
	for p := range shape.child("txBody").all("p") {
		r, own := s.runs(p), p.child("pPr")
		inner, level := r.html(), max(0, own.number("lvl"))
		switch {
		case inner == "":
		case own.child("buAutoNum") != nil:
			number = cmp.Or(number, max(own.child("buAutoNum").number("startAt"), 1)-1) + 1
			s.item(level, number, inner)
		case r.code && !r.prose:
			s.codeLine(inner)
		case own.child("buChar") != nil, isBody && own.child("buNone") == nil:
			s.item(level, 0, inner)
		default:
			s.block("p", inner)
		}
	}
	s.closeTo(0)
}

func (s slide) runs(p *node) *runs {
	r := new(runs)
	defer func() { s.spend(len(r.html())) }()
	for _, n := range p.children() {
		if !s.spend(0) {
			break
		}
		own := n.child("rPr")
		switch n.name() {
		case "r", "fld":
			r.add(n.child("t").text(), look{
				struck: strings.HasSuffix(own.attr("strike"), "lStrike"), // single or double
				raised: own.number("baseline") > 0, lowered: own.number("baseline") < 0,
				code: isTypewriter(own.child("latin").attr("typeface")), href: s.links[own.child("hlinkClick").link()].target,
			})
		case "br":
			r.addHTML("<br>", look{})
		case "m":
			r.add(formula(n), look{})
		}
	}
	return r
}

func (s slide) lines(body *node, between string) string {
	var lines []string
	for p := range body.all("p") {
		if inner := s.runs(p).html(); inner != "" {
			lines = append(lines, inner)
		}
	}
	return strings.Join(lines, between)
}

// frame writes a table, the figures behind a chart, or the words of a diagram.
func (s slide) frame(data *node) {
	var rows [][]cell
	for tr := range data.child("tbl").all("tr") {
		var row []cell
		for tc := range tr.all("tc") {
			if !tc.flag("hMerge") {
				row = append(row, cell{s.lines(tc.child("txBody"), "<br>"), tc.number("gridSpan"), tc.flag("vMerge")})
			}
		}
		rows = append(rows, row)
	}
	if rows != nil {
		s.table(rows, data.child("tbl", "tblPr").flag("firstRow"))
	}
	if chart := s.optional(s.links[data.child("chart").link()].target).child("chart"); chart != nil {
		s.block("p", html.EscapeString(chart.child("title").joined("t")))
		s.table(s.chartRows(chart), true)
	}
	for _, point := range s.optional(s.links[data.child("relIds").attr("dm")].target).find("pt") {
		if inner := s.lines(point.child("t"), " "); inner != "" {
			s.item(0, 0, inner)
		}
	}
	s.closeTo(0)
}

// chartRows has a column for each series, and a row for each category.
func (s slide) chartRows(chart *node) [][]cell {
	const mostSeries = 50
	series := chart.find("ser")
	series = series[:min(len(series), mostSeries)]
	rows, rowOf := [][]cell{make([]cell, len(series)+1)}, map[string]int{}
	for x, one := range series {
		rows[0][x+1].inner = html.EscapeString(one.child("tx").joined("v"))
		names := map[string]string{}
		for _, point := range cmp.Or(one.child("cat"), one.child("xVal")).find("pt") {
			names[point.attr("idx")] = strings.TrimSpace(point.child("v").text() + " " + names[point.attr("idx")])
		}
		for _, point := range cmp.Or(one.child("val"), one.child("yVal")).find("pt") {
			name := names[point.attr("idx")]
			key := point.attr("idx") + " " + name
			if !s.spend(32 * len(series)) {
				return nil
			}
			if rowOf[key] == 0 {
				rowOf[key], rows = len(rows), append(rows, make([]cell, len(series)+1))
			}
			rows[rowOf[key]][0].inner = html.EscapeString(name)
			rows[rowOf[key]][x+1].inner = html.EscapeString(numberFormat{}.show(point.child("v").text()))
		}
	}
	return rows
}
