package office

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/research/internal/compose"
)

// A wordFile is a docx as it reads with its tracked changes accepted.
type wordFile struct {
	*archive
	styles    styles
	numbering *numbering
	targets   links
	// notes holds the footnotes and endnotes that the text refers to, in order.
	notes []noteID
	// onPaper is set where the ground is known to be white.
	onPaper bool
}

type noteID struct{ kind, id string }

func (a *archive) wordDocument(w *compose.Writer, main string, root *node) error {
	links := a.links(main)
	d := &wordFile{
		styles: stylesOf(a.optional(links.first("styles"))), numbering: numberingOf(a.optional(links.first("numbering"))),
		archive: a, targets: links, onPaper: root.child("background") == nil,
	}
	var m markup
	d.blocks(&m, root.child("body"))

	d.onPaper = false
	for _, kind := range []string{"footnote", "endnote"} {
		part := links.first(kind + "s")
		d.targets = a.links(part)
		byID := map[noteID]*node{}
		for n := range a.optional(part).all(kind) {
			byID[noteID{kind, n.attr("id")}] = n
		}
		for i, note := range d.notes {
			if n := byID[note]; n != nil {
				delete(byID, note)
				m.block("p", "["+strconv.Itoa(i+1)+"] "+d.inCell(n))
			}
		}
	}
	var margins []string
	for _, part := range slices.Concat(links.targets("header"), links.targets("footer")) {
		d.targets = a.links(part)
		if inner := d.inCell(a.optional(part)); !slices.Contains(margins, inner) {
			margins = append(margins, inner)
			m.block("p", inner)
		}
	}
	return m.writeTo(w)
}

// isGone holds for what a tracked change removes, and for the copy that is kept for older programs.
func isGone(n *node) bool {
	return slices.Contains([]string{"del", "moveFrom", "Fallback"}, n.name()) || n.child("trPr", "del") != nil
}

func (d *wordFile) blocks(m *markup, parent *node) {
	for _, n := range parent.children() {
		switch {
		case isGone(n), !d.spend(0):
		case n.name() == "p":
			d.paragraph(m, n)
		case n.name() == "tbl":
			d.table(m, n)
		default:
			d.blocks(m, n)
		}
	}
}

func (d *wordFile) paragraph(m *markup, p *node) {
	own := p.child("pPr")
	style := d.styles.chain(own.child("pStyle").attr("val"))
	properties := append([]*node{own}, each(style, "pPr")...)
	var r runs
	var boxes []*node
	onPaper := d.onPaper
	d.onPaper = onPaper && setting(properties, "shd") == nil
	d.inline(&r, p, each(style, "rPr"), "", &boxes)
	inner := r.html()
	d.spend(len(inner))
	label, level, listed := d.numbering.next(setting(properties, "numPr"))
	number, _ := strconv.Atoi(strings.TrimSuffix(label, "."))
	switch heading := headingLevel(style, properties); {
	case r.code && !r.prose && !listed && heading == 0, m.code && inner == "":
		m.codeLine(strings.NewReplacer("<code>", "", "</code>", "").Replace(inner))
	case inner == "":
	case heading > 0:
		m.block("h"+strconv.Itoa(heading), html.EscapeString(label)+" "+inner)
	case listed && (label == "" || number > 0):
		m.item(level, number, inner)
	default:
		m.block("p", html.EscapeString(label)+" "+inner)
	}
	d.onPaper = false
	for _, box := range boxes {
		d.blocks(m, box)
	}
	d.onPaper = onPaper
}

// inline adds the runs below parent, and sets aside the text boxes that are anchored among them.
func (d *wordFile) inline(r *runs, parent *node, inherited []*node, href string, boxes *[]*node) {
	for _, n := range parent.children() {
		switch {
		case isGone(n), n.name() == "pPr":
		case n.name() == "r":
			own := n.child("rPr")
			l := lookOf(slices.Concat([]*node{own}, each(d.styles.chain(own.child("rStyle").attr("val")), "rPr"), inherited), d.onPaper)
			l.href = href
			d.run(r, n, l)
			if !l.hidden {
				*boxes = append(*boxes, n.find("txbxContent")...)
			}
		case n.name() == "oMath":
			r.add(formula(n), look{})
		case n.name() == "hyperlink":
			d.inline(r, n, inherited, d.targets[n.link()].target, boxes)
		default:
			d.inline(r, n, inherited, href, boxes)
		}
	}
}

func (d *wordFile) run(r *runs, run *node, l look) {
	for _, n := range run.children() {
		switch n.name() {
		case "t":
			r.add(n.text(), l)
		case "tab", "ptab":
			r.add("\t", l)
		case "br", "cr":
			r.addHTML("<br>", l)
		case "noBreakHyphen":
			r.add("-", l)
		case "sym": // a glyph of a symbol font, which may be a sign
			r.add("\uFFFD", l)
		case "ruby":
			r.add(n.child("rubyBase").joined("t"), l)
		case "footnoteReference", "endnoteReference":
			if !l.hidden {
				d.notes = append(d.notes, noteID{strings.TrimSuffix(n.name(), "Reference"), n.attr("id")})
				r.add("["+strconv.Itoa(len(d.notes))+"]", look{})
			}
		}
	}
}

func (d *wordFile) table(m *markup, table *node) {
	onPaper := d.onPaper
	d.onPaper = false
	var rows [][]cell
	for _, tr := range table.find("tr") {
		if isGone(tr) {
			continue
		}
		var row []cell
		if skipped := tr.child("trPr", "gridBefore").number("val"); skipped > 0 {
			row = append(row, cell{across: skipped})
		}
		for _, tc := range tr.find("tc") {
			merge := tc.child("tcPr", "vMerge")
			row = append(row, cell{d.inCell(tc), tc.child("tcPr", "gridSpan").number("val"), merge != nil && merge.attr("val") != "restart"})
		}
		rows = append(rows, row)
	}
	d.onPaper = onPaper
	firstRow := table.child("tblPr", "tblLook").attr("firstRow")
	m.table(rows, table.child("tr", "trPr", "tblHeader") != nil || firstRow != "0" && firstRow != "false")
}

// inCell returns the blocks below parent, those that are plain paragraphs as lines.
func (d *wordFile) inCell(parent *node) string {
	var m markup
	if d.blocks(&m, parent); m.full {
		d.fail(errLong)
	}
	d.spend(m.Len())
	return strings.TrimSuffix(strings.NewReplacer("<p>", "", "</p>", "<br>").Replace(m.html()), "<br>")
}
