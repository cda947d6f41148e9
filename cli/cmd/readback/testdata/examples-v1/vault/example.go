package examples

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/memory/vault"
)

func Example() {
	dir, err := os.MkdirTemp("", "vault")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	ctx, v := context.Background(), vault.New(dir, &seal.Keeper{Dir: dir})
	fmt.Println(v.Update(ctx, "shop", func(c *vault.Credential) {
		c.URL, c.Username, c.Password = "https://Shop.example:443/login", "ada", "tangerine-47"
	}))
	shop, err := v.Get(ctx, "shop")
	fmt.Println(shop, shop.Origin(), err)
	// Output:
	// <nil>
	// credential shop https://shop.example <nil>
}
