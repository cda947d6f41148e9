package examples

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/readback-mcp/readback/research"
)

func ExampleReader_Read() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Tides</title><main><h1>Tides</h1><p>The range is <b>nine metres</b> at springs.</p></main>`)
	}))
	defer server.Close()

	doc, err := research.New(research.Options{}).Read(context.Background(), server.URL, research.Auto)
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(doc.Mode, doc.Format)
	fmt.Println(doc.Source.Markdown)
	// Output:
	// static html
	// # Tides
	//
	// The range is **nine metres** at springs.
}

func ExampleConvert() {
	page, _, err := research.Convert(context.Background(), []byte("<meta charset=windows-1252><p>Caf\xe9 du port</p>"), research.ConvertOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Text)
	// Output: Café du port
}
