package examples

import (
	"fmt"

	"github.com/readback-mcp/readback/extract"
)

func Example() {
	page := extract.Prepare("The bridge opened in 1932. It is not open to lorries.")

	m := page.Check("the bridge **opened** in 1932")
	fmt.Println(m.Verdict, m.Link("https://example.com/bridge"))

	m = page.Check("It is ... open to lorries")
	fmt.Println(m.Verdict, "-", m.Reason, "-", m.Sentence)
	// Output:
	// VERIFIED https://example.com/bridge#:~:text=The%20bridge%20opened%20in%201932
	// NOT VERIFIED - the ... leaves out a negation - It is not open to lorries.
}

func ExampleChunks() {
	for _, c := range extract.Chunks("# Install\n\n## Linux\n\nUse the archive.\n\n## Mac\n\nUse the package.") {
		fmt.Println(c.Heading)
	}
	// Output:
	// Install > Linux
	// Install > Mac
}

func ExampleCompleteness() {
	fmt.Println(extract.Completeness(extract.Listing{Seen: 5, Text: "Showing 1–5 of 13"}))
	// Output: PARTIAL: 5 of 13
}

func ExampleTokens() {
	fmt.Println(extract.Tokens("The bridge opened in spring."))
	// Output: 6
}
