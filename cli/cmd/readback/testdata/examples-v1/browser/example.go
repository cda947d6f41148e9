package examples

import (
	"context"
	"fmt"
	"log"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
)

// Click a button and learn what it did.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	ctx := context.Background()
	chrome, err := cdp.Launch(ctx, cdp.Options{})
	check(err)
	defer chrome.Close()
	b, err := browser.New(ctx, chrome.Browser(), browser.Options{})
	check(err)
	tab, err := b.NewTab(ctx)
	check(err)
	_, err = tab.Navigate(ctx, `data:text/html,<button onclick="setTimeout(() => this.textContent = 'Following', 200)">Follow</button>`)
	check(err)

	button, err := tab.Resolve(ctx, "Follow")
	check(err)
	watch, err := tab.Watch(ctx, browser.WatchOptions{})
	check(err)
	defer watch.Close()
	check(button.Click(ctx, browser.ClickOptions{}))
	changes, err := watch.Settle(ctx, 0)
	check(err)
	fmt.Println(changes.Removed, "became", changes.Added)
	// Output: [Follow] became [Following]
}
