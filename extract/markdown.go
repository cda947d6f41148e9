package extract

import md "github.com/readback-mcp/readback/extract/internal/markdown"

// A Chunk is a passage of a Markdown document that can be read by itself.
type Chunk struct {
	// Text is the passage. A piece of a long definition repeats its term, a piece
	// of a long table its header, and a piece of a long code block has its own fences.
	Text string
	// Heading is the path of headings and terms above it, such as "Install > Linux".
	Heading string
	// Start and End locate it in the document.
	Start, End int
	// Repeated is how many bytes at the start of Text come from earlier in the document.
	Repeated int
}

// Chunks cuts Markdown into passages of about 1,000 characters, in order. No
// passage spans two sections or two entries of a reference, a heading or a term
// stays with its text, and only a long block is ever cut.
func Chunks(markdown string) (chunks []Chunk) {
	for _, c := range md.Chunks(markdown) {
		chunks = append(chunks, Chunk(c))
	}
	return chunks
}

// A Heading is an entry of a document's outline.
type Heading struct {
	Level int
	Text  string
	// Offset is where the heading stands; [Window] can start there.
	Offset int
}

// Outline lists the headings of a Markdown document, in order.
func Outline(markdown string) (outline []Heading) {
	for _, h := range md.Outline(markdown) {
		outline = append(outline, Heading(h))
	}
	return outline
}

// A Part is a stretch of a long document.
type Part struct {
	Text string
	// Start is where the part begins. Next is where the following part begins,
	// or 0 at the end of the document.
	Start, Next int
}

// Window returns up to maxChars characters of Markdown from offset on, ending
// at a paragraph, line or sentence where it can. A code block that is cut gets
// its fences, and a table its header, on top of that size. Following Next from
// offset 0 yields every character once.
func Window(markdown string, offset, maxChars int) Part {
	return Part(md.Window(markdown, offset, maxChars))
}

// EntryEnd returns where the definition ends whose term stands at offset, or 0 if no term does.
func EntryEnd(markdown string, offset int) int { return md.EntryEnd(markdown, offset) }

// WithoutAddresses returns Markdown with each link and picture reduced to its text. Code stays as it is.
func WithoutAddresses(markdown string) string { return md.WithoutAddresses(markdown) }

// SplitLinks returns a line of Markdown without the addresses of its links and pictures, and those addresses.
func SplitLinks(line string) (text string, addresses []string) { return md.SplitLinks(line) }
