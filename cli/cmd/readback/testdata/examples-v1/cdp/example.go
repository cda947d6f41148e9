package examples

import (
	"context"
	"fmt"
	"log"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

func ExampleLaunch() {
	chrome, err := cdp.Launch(context.Background(), cdp.Options{})
	if err != nil {
		log.Fatal(err) // says what to install or change
	}
	defer chrome.Close()

	page, err := chrome.Browser().Page(proto.TargetCreateTarget{})
	if err != nil {
		log.Panic(err)
	}
	sum, err := proto.RuntimeEvaluate{Expression: "6 * 7"}.Call(page)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(sum.Result.Value)
	// Output: 42
}
