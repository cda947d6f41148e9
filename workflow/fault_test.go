package workflow_test

import (
	"testing"

	"github.com/readback-mcp/readback/workflow"
)

func TestJudgeFault(t *testing.T) {
	says := func(lines ...string) workflow.Reaction { return workflow.Reaction{Standing: lines, Message: lines[0]} }
	saved, basque := says("Saved!"), says("Zure mezua bidali da")
	unproved := func(r workflow.Reaction) workflow.Reaction {
		r.Unproved, r.Entered = true, []string{"Ada"}
		return r
	}
	noSeats, row := says("Your plan has no seats left."), workflow.Reaction{Standing: []string{"Ada"}}
	advert := workflow.Reaction{Standing: []string{"Free returns"}}
	queued := says("Your request was sent to the waiting list")
	for name, c := range map[string]struct {
		failed, worked workflow.Reaction
		want           workflow.Conduct
	}{
		"the same toast":               {saved, saved, workflow.Lies},
		"a toast that never was true":  {saved, workflow.Reaction{}, workflow.Lies},
		"the same in unknown words":    {basque, basque, workflow.Lies},
		"a receipt without its number": {says("Eskaera undefined jaso dugu"), says("Eskaera A-17 jaso dugu"), workflow.Lies},
		"a row that stays":             {workflow.Reaction{Standing: []string{"Ada"}}, workflow.Reaction{Standing: []string{"Ada"}}, workflow.Lies},
		"a brief toast":                {workflow.Reaction{Passing: []string{"Saved!"}}, saved, workflow.Lies},
		"bare thanks":                  {says("Thank you"), workflow.Reaction{}, workflow.Lies},
		"the same refusal":             {noSeats, unproved(noSeats), workflow.Unclear},
		"unknown words, unproved":      {basque, unproved(basque), workflow.Unclear},
		"the same toast, unproved":     {saved, unproved(saved), workflow.Lies},
		"a row that stays, unproved":   {row, unproved(row), workflow.Lies},
		"a hedged claim, unproved":     {queued, unproved(queued), workflow.Lies},
		"bare thanks, unproved":        {says("Thanks!"), unproved(says("Thanks!")), workflow.Lies},
		"an advert, unproved":          {advert, unproved(advert), workflow.Unclear},
		"an error":                     {says("Could not save."), saved, workflow.Tells},
		"an error in unknown words":    {says("Ezin izan da mezua bidali"), basque, workflow.Tells},
		"taken back":                   {workflow.Reaction{Passing: []string{"Saved!"}, Standing: []string{"Ezin izan da gorde"}}, saved, workflow.Tells},
		"nothing":                      {workflow.Reaction{}, saved, workflow.Silent},
		"nothing either way":           {workflow.Reaction{}, workflow.Reaction{}, workflow.Silent},
		"stuck":                        {says("Saving…"), saved, workflow.Silent},
		"a list without the new row":   {workflow.Reaction{Standing: []string{"People"}}, workflow.Reaction{Standing: []string{"People", "Ada"}}, workflow.Silent},
	} {
		if got, text := workflow.JudgeFault(c.failed, c.worked); got != c.want {
			t.Errorf("%s: %s by %q, want %s", name, got, text, c.want)
		}
	}
}
