package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Risk is a class of action that is hard to take back.
type Risk string

// The risk classes.
const (
	NoRisk      Risk = ""
	Payment     Risk = "payment"     // pays, orders or moves money
	Deletion    Risk = "deletion"    // destroys data
	Termination Risk = "termination" // ends an account, a subscription or someone's access
)

// Control is something that is about to be clicked or submitted.
type Control struct {
	Name string
	// Link is set for a link that only leads somewhere.
	Link bool
	// Method and URL are those of the request that the markup declares, with
	// overrides such as a _method field applied.
	Method, URL string
	// Question is the text of the dialog that the control stands in.
	Question string
	// Card is set when the control submits a form with a card number in it.
	Card bool
}

var (
	paying    = words.Named("paying")
	deleting  = words.Named("deleting")
	ending    = words.Named("ending")
	fillers   = words.Named("fillers")
	trivial   = words.Named("trivial")
	towards   = words.Named("towards")
	declining = words.Named("declining")
	riskPaths = words.Named("risk-paths")
)

// Assess names the risk of activating a control.
func Assess(c Control) Risk {
	const longestName = 9 // words; anything longer is a headline or a card
	name := words.Fold(c.Name)
	if strings.EqualFold(c.Method, "DELETE") && !signOut.In(name) && !trivial.In(name) && !carts.In(words.Split(c.URL)) {
		return Deletion
	}
	if c.Link {
		// Following a link is safe, but for the old kind that deletes by GET.
		if deleting.In(name) && deletesByAddress(c.URL) {
			return Deletion
		}
		return NoRisk
	}
	if strings.Count(name, " ") < longestName && !towards.Starts(name) {
		if risk := verbRisk(name); risk != NoRisk {
			return risk
		}
	}
	switch {
	case declining.Starts(name):
	case c.Card && !onward.In(name) && !storing.In(name):
		return Payment
	case c.Question != "" && (affirm.Starts(name) || onward.Is(name) || name == "remove"):
		return questionRisk(words.Fold(c.Question))
	case strings.EqualFold(c.Method, "POST") && deletesByAddress(c.URL) && !carts.In(words.Split(c.URL)):
		return Deletion
	}
	return NoRisk
}

var (
	carts   = words.Named("carts")
	storing = words.Named("storing")
)

func verbRisk(name string) Risk {
	for _, text := range []string{name, fillers.Remove(name)} {
		leads := func(verbs words.List) bool {
			// English puts the verb first; German, Japanese and others put it last.
			runsTogether := words.Unspaced(text) && len(text) < 40 && verbs.In(text)
			return verbs.Starts(text) || verbs.Ends(text) && !english.Ends(text) || runsTogether
		}
		switch {
		case leads(ending):
			return Termination
		case declining.Starts(text):
			return NoRisk
		case leads(deleting) && (!trivial.In(text) || strings.Contains(text, "history") || strings.Contains(text, "method")):
			return Deletion
		case leads(paying) && !trivial.In(text):
			return Payment
		}
	}
	return NoRisk
}

var english = words.Named("english")

func questionRisk(question string) Risk {
	switch {
	case ending.In(question):
		return Termination
	case deleting.In(question), irreversible.In(question):
		return Deletion
	case paying.In(question), strings.Contains(question, "be charged"):
		return Payment
	}
	return NoRisk
}

var irreversible = words.Named("irreversible")

func deletesByAddress(address string) bool {
	parts := strings.Split(parseURL(address).Path, "/")
	for _, p := range wire.Query(address) {
		parts = append(parts, p.Name, p.Value)
	}
	return slices.ContainsFunc(parts, func(part string) bool { return riskPaths.Is(strings.TrimSuffix(words.Fold(part), " php")) })
}
