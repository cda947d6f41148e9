package a2a

import (
	"cmp"
	"net/http"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
)

const (
	fillSkill    = "fill_form"
	fillExample  = `{"skill":"fill_form","url":"https://example.com/contact","fields":[{"label":"Name","value":"Ada"}]}`
	quoteSkill   = "check_quotes"
	quoteExample = `{"skill":"check_quotes","quotes":[{"url":"https://example.com/","quote":"the exact words"}]}`
)

// card describes the agent at the address by which the caller reached it.
func card(options Options, r *http.Request) *protocol.AgentCard {
	endpoint := "http://" + r.Host + "/"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		endpoint = "https://" + r.Host + "/"
	}
	modes := []string{"application/json", "text/plain"}
	card := &protocol.AgentCard{
		Name:        "Readback",
		Description: "A browser that checks its own work. Send a JSON object, as a data part or as text.",
		Version:     cmp.Or(options.Version, "dev"),
		SupportedInterfaces: []*protocol.AgentInterface{
			{URL: endpoint, ProtocolBinding: protocol.TransportProtocolJSONRPC, ProtocolVersion: protocol.Version},
			{URL: endpoint, ProtocolBinding: protocol.TransportProtocolJSONRPC, ProtocolVersion: a2av0.Version},
		},
		Capabilities:      protocol.AgentCapabilities{Streaming: true},
		DefaultInputModes: modes, DefaultOutputModes: modes,
		Skills: []protocol.AgentSkill{{
			ID: fillSkill, Name: "Fill a form", Tags: []string{"browser", "forms"}, Examples: []string{fillExample},
			Description: "Fills a web form by its labels and reads every value back. Asks for missing fields, and for " +
				`{"confirm":true} before it submits. Completes only if the server accepted the form.`,
		}, {
			ID: quoteSkill, Name: "Check quotes", Tags: []string{"research", "citations"}, Examples: []string{quoteExample},
			Description: "Reads each URL and says whether the quote stands on that page, word for word.",
		}},
	}
	if options.Bearer {
		card.SecuritySchemes = protocol.NamedSecuritySchemes{"bearer": protocol.HTTPAuthSecurityScheme{Scheme: "bearer"}}
		card.SecurityRequirements = protocol.SecurityRequirementsOptions{{"bearer": {}}}
	}
	return card
}
