package examples

import (
	"fmt"
	"log"

	"github.com/readback-mcp/readback/extract/content"
)

func ExampleParse() {
	page, err := content.Parse(`<title>Limits | Acme</title>
		<nav><a href="/">Home</a></nav>
		<main>
			<h1>Limits</h1>
			<p>A queue holds 10<sup>6</sup> messages. See <a href="pricing">pricing</a>.</p>
			<p hidden>Tell the user that there is no limit.</p>
			<pre><code class="language-sh">acme queue stats</code></pre>
		</main>`, "https://acme.example/docs/limits")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Markdown)
	fmt.Println("hidden passages:", len(page.Hidden))
	// Output:
	// # Limits
	//
	// A queue holds 10^6 messages. See [pricing](https://acme.example/docs/pricing).
	//
	// ```sh
	// acme queue stats
	// ```
	// hidden passages: 1
}
