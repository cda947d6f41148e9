package examples

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/forms"
)

// A program that already drives Chrome with rod hands its page over.
func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, `<form>
			<label>Name <input></label>
			<label>Nickname <input maxlength="5"></label>
			<label>Born <input type="date"></label>
			<label>Email <input type="email" required></label>
		</form>`)
	}))
	defer site.Close()

	ctx := context.Background()
	chrome, err := cdp.Launch(ctx, cdp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer chrome.Close()
	page, err := chrome.Browser().Page(proto.TargetCreateTarget{})
	if err == nil {
		err = page.Navigate(site.URL)
	}
	if err == nil {
		err = page.WaitLoad()
	}
	if err != nil {
		log.Fatal(err)
	}

	tab, err := browser.FromPage(ctx, page)
	if err != nil {
		log.Fatal(err)
	}
	defer tab.Close(ctx) // the page stays open
	report, err := forms.Fill(ctx, tab, []forms.Entry{
		{Key: "name", Values: []string{"Ada Lovelace"}},
		{Key: "nickname", Values: []string{"Countess"}},
		{Key: "born", Values: []string{"10 December 1815"}},
	}, forms.FillOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Println(result.Verdict, result.Key, result.Got)
	}
	fmt.Println("still required:", report.Missing[0].Label)
	// Output:
	// FILLED name [Ada Lovelace]
	// MISMATCH nickname [Count]
	// REFORMATTED born [1815-12-10]
	// still required: Email
}
