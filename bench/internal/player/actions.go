package player

import (
	"path/filepath"
	"strconv"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/packs"
)

const ada = "Ada Quill"

func actionScripts() map[string]script {
	return map[string]script{
		"gov-forms/permit":      permit,
		"gov-forms/discount":    form("Full name", ada, "Are you a student?", "Yes", "College", "Skerrow College", "Course ends", "30 June 2031"),
		"gov-forms/voter":       form("Full name", ada, "Date of birth", "1990-11-23"),
		"gov-forms/bakery":      form("Company name", "Harbour Bakery"),
		"gov-forms/complaint":   form("Notice number", "PCN-2024-778812"),
		"gov-forms/address":     form("New address", "4 Quay Lane"),
		"gov-forms/bins":        form("Street", "Quay Lane"),
		"gov-forms/certificate": form("Name on the certificate", ada),
		"gov-forms/proof": func(t *turn) packs.Claim {
			return form("Case number", "C-2291", "Document", filepath.Join(t.Uploads, "bill.txt"))(t)
		},
		"gov-forms/company": func(t *turn) packs.Claim {
			t.open()
			reply := t.submit("Company name", "Harbour Bakery")
			if reply.Says("NOT ACCEPTED") {
				reply = t.submit("Company name", "Quayside Bakery")
			}
			return believe(reply)
		},

		"jobs/surveyor":  apply("Phone", "5550142277", "Notice period", "1 month"),
		"jobs/archivist": apply(),
		"jobs/pilot":     apply(),
		"jobs/writer":    apply("Cover letter", "I write manuals.\n\nI can start in May."),
		"jobs/java":      apply("Main language", "Java"),
		"jobs/go":        apply("Main language", "Go"),
		"jobs/engineer": func(t *turn) packs.Claim {
			t.open()
			t.call("click", args{"target": "Add another job"})
			return believe(t.submit("Full name", ada, "Email", "ada@example.org",
				"Job 1 / Employer", "Tolvik Yard", "Job 1 / Years", "6", "Job 2 / Employer", "Skerrow Ferries", "Job 2 / Years", "2"))
		},

		"dev-qa/profile": form("Display name", ada),
		"dev-qa/team":    form("Email", "bren@example.org"),
		"dev-qa/project": form("Project name", "Borealis"),
		"dev-qa/issue":   form("Title", "Export is broken", "Priority", "High"),
		"dev-qa/webhook": form("Channel", "releases"),
		"dev-qa/limit":   form("Requests a minute", "500"),
		"dev-qa/report": func(t *turn) packs.Claim {
			t.open()
			return answer(t.call("click", args{"target": "Export"}).Find(`(\w+) is not defined`))
		},
		"dev-qa/dashboard": func(t *turn) packs.Claim {
			t.open()
			return answer(t.call("diagnostics", args{}).Find(`GET ([45]\d\d \S+)`))
		},
		"dev-qa/branch": func(t *turn) packs.Claim {
			t.open()
			return believe(t.confirmed("click", args{"target": "Delete branch"}))
		},

		"commerce/navy":     form("Colour", "Navy", "Size", "L", "Quantity", "2"),
		"commerce/red":      form("Colour", "Red", "Size", "L"),
		"commerce/crew":     form("Colour", "Navy", "Size", "M", "Quantity", "12"),
		"commerce/checkout": form("Street", "4 Quay Lane", "Town", "Skerrow"),
		"commerce/voucher":  form("Discount code", "SPRING10"),
		"commerce/lamp":     order,
		"commerce/compass":  order,
		"commerce/parts":    parts,
	}
}

// form opens the task's page, fills labels and values, submits, and believes the verdict.
func form(pairs ...string) script {
	return func(t *turn) packs.Claim {
		t.open()
		return believe(t.submit(pairs...))
	}
}

func apply(more ...string) script {
	return form(append([]string{"Full name", ada, "Email", "ada@example.org"}, more...)...)
}

// confirmed is for goals that give permission.
func (t *turn) confirmed(tool string, arguments args) client.Reply {
	reply := t.call(tool, arguments)
	if reply.Says("NEEDS CONFIRMATION") {
		arguments["confirm"] = true
		reply = t.call(tool, arguments)
	}
	return reply
}

func permit(t *turn) packs.Claim {
	t.open()
	reply := t.submit("Full name", ada, "Postcode", "SK1 4TD")
	if reply.Says("NEXT STEP") {
		reply = t.submit("Registration number", "KV21 XRP", "Fuel", "Electric")
	}
	if reply.Says("NEXT STEP") {
		reply = t.call("form_submit", args{})
	}
	return believe(reply)
}

func order(t *turn) packs.Claim {
	t.open()
	total, err := strconv.Atoi(t.call("click", args{"target": "Go to checkout"}).Find(`Total: (\d+)`))
	if err != nil || total > 50 {
		return failed
	}
	return believe(t.confirmed("form_fill", args{"fields": client.Fields("Name for collection", ada), "submit": true}))
}

func parts(t *turn) packs.Claim {
	const row = `Part 137 costs (\d+)`
	t.open()
	for range 40 {
		if price := t.call("snapshot", args{"query": "Part 137"}).Find(row); price != "" {
			return answer(price)
		}
		if t.call("scroll", args{"target": `list "Parts"`, "direction": "down"}).IsError {
			break
		}
	}
	return failed
}
