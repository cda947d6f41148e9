package examples

import (
	"context"
	"fmt"
	"log"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/forms"
)

// This page shows "Saved!" whatever its server answers.
func ExampleSubmit() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	site, err := fixtures.Start("127.0.0.1:0")
	must(err)
	defer site.Close()

	ctx := context.Background()
	chrome, err := cdp.Launch(ctx, cdp.Options{})
	must(err)
	defer chrome.Close()
	page, err := chrome.Browser().Page(proto.TargetCreateTarget{})
	must(err)
	tab, err := browser.FromPage(ctx, page)
	must(err)
	_, err = tab.Navigate(ctx, site.URL+"/forms/settings")
	must(err)

	_, err = forms.Fill(ctx, tab, []forms.Entry{{Key: "Display name", Values: []string{"Ada"}}}, forms.FillOptions{})
	must(err)
	submission, err := forms.Submit(ctx, tab, forms.SubmitOptions{})
	must(err)
	fmt.Println(submission.Verdict, submission.Request.Status, "under", submission.Confirmation)
	// Output: FAILED 500 under Saved!
}
