// A program that knows Readback only as modules to `go get`.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/forms"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	match := extract.Prepare("The bridge opened in 1932.").Check("bridge opened in 1932")
	fmt.Println("quote", match.Verdict == extract.Verified)

	ctx := context.Background()
	chrome := must(cdp.Launch(ctx, cdp.Options{}))
	defer chrome.Close()
	tab := must(browser.FromPage(ctx, must(chrome.Browser().Page(proto.TargetCreateTarget{}))))
	must(tab.Navigate(ctx, os.Args[1]+"/forms/contact"))
	report := must(forms.Fill(ctx, tab, []forms.Entry{{Key: "Name", Values: []string{"Ada"}}}, forms.FillOptions{}))
	fmt.Println("filled", report.OK())
}
