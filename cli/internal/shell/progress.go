package shell

import (
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress draws a bar for long work, but only on a terminal: an agent that
// captures the output would pay tokens for it.
type Progress struct {
	terminal *os.File
	bar      *progressbar.ProgressBar
}

// NewProgress returns a bar that appears on out at the first report.
func NewProgress(out *os.File) *Progress {
	if !term.IsTerminal(int(out.Fd())) {
		out = nil
	}
	return &Progress{terminal: out}
}

// Report moves the bar. A total of zero means that it is unknown.
func (p *Progress) Report(done, total int, message string) {
	if p.terminal == nil {
		return
	}
	if total <= 0 {
		total = -1
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	p.bar.ChangeMax(total)
	const room = 40
	if letters := []rune(message); len(letters) > room {
		message = "…" + string(letters[len(letters)-room:])
	}
	p.bar.Describe(message)
	_ = p.bar.Set(done) // a bar that cannot be drawn does not fail the work
}

// Close takes the bar off the screen.
func (p *Progress) Close() {
	if p.bar != nil {
		_, _ = p.terminal.WriteString("\r\x1b[2K")
	}
}
