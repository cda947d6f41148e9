// Package compose writes a document's blocks as Markdown and as plain text in
// one pass, so that what is read and what quotes are checked against agree.
package compose

import (
	"strings"

	"github.com/readback-mcp/readback/extract/content"
)

// A Writer gathers blocks in reading order. The zero value is empty.
type Writer struct {
	text, markdown strings.Builder
	page           content.Page
}

// Offset is where the next block will begin in the text.
func (w *Writer) Offset() int { return w.text.Len() }

// Mark adds a line of our own, such as a page number, which cannot be quoted.
func (w *Writer) Mark(markdown string) { w.markdown.WriteString(markdown + "\n\n") }

func (w *Writer) add(text, markdown string) {
	if strings.TrimSpace(text) != "" {
		w.text.WriteString(text + "\n")
		w.Mark(markdown)
	}
}

// Heading adds a heading of a level from 1.
func (w *Writer) Heading(level int, text string) { w.add(oneLine(text), HeadingLine(level, text)) }

// HeadingLine returns a heading as Markdown.
func HeadingLine(level int, text string) string {
	return strings.Repeat("#", min(level, 6)) + " " + oneLine(text)
}

// Paragraph adds text that cannot pass for a heading, a fence or a table.
func (w *Writer) Paragraph(text string) {
	text = oneLine(text)
	for _, opener := range []string{"#", "|", "```", "~~~"} {
		if strings.HasPrefix(text, opener) {
			w.add(text, `\`+text)
			return
		}
	}
	w.add(text, text)
}

// Code adds lines that are kept as they are.
func (w *Writer) Code(text string) { w.add(text, Fence("", text)) }

// Fence returns text as a code block that nothing in it can close.
func Fence(language, text string) string {
	longest, run := 2, 0
	for _, c := range []byte(text) {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

// Table adds a table that has at least one row, with tabs between cells in the text.
func (w *Writer) Table(t content.Table) {
	w.page.Tables = append(w.page.Tables, t)
	if t.Headers == nil {
		w.markdown.WriteString(strings.Repeat("|  ", len(t.Rows[0])) + "|\n")
	} else {
		w.row(t.Headers)
	}
	w.markdown.WriteString(strings.Repeat("| --- ", len(t.Rows[0])) + "|\n")
	for _, row := range t.Rows {
		w.row(row)
	}
	notes := t.Footer
	for ; len(notes) > 0 && len(notes[0]) > 1; notes = notes[1:] {
		w.row(notes[0])
	}
	w.markdown.WriteByte('\n')
	for _, note := range notes {
		w.Paragraph(note[0])
	}
}

func (w *Writer) row(cells []string) {
	for i, cell := range cells {
		if cell = oneLine(cell); i > 0 {
			w.text.WriteByte('\t')
		}
		w.text.WriteString(cell)
		w.markdown.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	w.text.WriteByte('\n')
	w.markdown.WriteString("|\n")
}

// Hide notes passages that the document has but does not show.
func (w *Writer) Hide(passages ...string) { w.page.Hidden = append(w.page.Hidden, passages...) }

// Append adds everything that is visible in part.
func (w *Writer) Append(part *content.Page) {
	w.add(part.Visible, part.Whole)
	w.page.Tables = append(w.page.Tables, part.Tables...)
	w.page.Links = append(w.page.Links, part.Links...)
	w.Hide(part.Hidden...)
}

// Page returns what was written. A document has no furniture, so all of it is main content.
func (w *Writer) Page(title string) *content.Page {
	page := w.page
	page.Title = oneLine(title)
	page.Text, page.Markdown = strings.TrimRight(w.text.String(), "\n"), strings.TrimRight(w.markdown.String(), "\n")
	page.Visible, page.Whole = page.Text, page.Markdown
	return &page
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
