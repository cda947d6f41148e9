package examples

import (
	"errors"
	"fmt"
	"log"

	"github.com/readback-mcp/readback/research/netguard"
)

func ExampleGuard_CheckURL() {
	guard, err := netguard.New(netguard.Policy{AllowDomains: []string{"example.com"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(guard.CheckURL("https://docs.example.com/"))
	if blocked, ok := errors.AsType[*netguard.Blocked](guard.CheckURL("https://example.org/")); ok {
		fmt.Println(blocked.Rule+":", blocked.Flag)
	}
	// Output:
	// <nil>
	// it is not on the allow list: --allow-domain=example.org
}
