//go:build apps

package replays

import (
	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
)

// A flow is what an agent does in one app. Its last step writes mark, which each run makes unique.
type flow struct {
	app   string
	steps []step
	// count is a script that prints how many records hold mark, or else path the address of their list.
	count, path string
	// replaces is set if each run's record takes the place of the last.
	replaces bool
	// exported is set if its Playwright export is run too.
	exported bool
}

const mark = "quince"

type step struct {
	tool string
	args client.Args
}

func open(path string) step    { return step{"navigate", client.Args{"url": path}} }
func click(target string) step { return step{"click", client.Args{"target": target}} }
func await(text string) step   { return step{"wait_for", client.Args{"text": text, "seconds": 40}} }
func fill(pairs ...string) step {
	return step{"form_fill", client.Args{"fields": client.Fields(pairs...)}}
}

func submit(pairs ...string) step {
	return step{"form_fill", client.Args{"fields": client.Fields(pairs...), "submit": true}}
}

func rows(from string) string {
	return `sqlite3 -cmd '.timeout 20000' app.sqlite "select count(*) from ` + from + ` like '%` + mark + `%'"`
}

var look = step{"snapshot", client.Args{}}

var flows = []flow{
	{app: "gitea", exported: true, count: rows("milestone where name"), steps: []step{
		open("/user/login"), look, submit("Username or Email Address", apps.User, "Password", apps.Password),
		open("/ada/notes/milestones/new"), submit("Title", mark, "Due Date", "2031-06-21"),
	}},
	{app: "wagtail", exported: true, count: rows("wagtailredirects_redirect where old_path"), steps: []step{
		open("/admin/login/"), submit("Username", apps.User, "Password", apps.Password),
		open("/admin/redirects/add/"), look, submit("Redirect from", "/"+mark, "Permanent", "no", "Redirect to any URL", "https://example.test/wood"),
	}},
	{app: "mediawiki", count: rows("text where cast(old_text as text)"), steps: []step{
		open("/index.php?title=Special:UserLogin"), submit("Username", apps.User, "Password", apps.Password),
		open("/index.php?title=Alder&action=edit"), fill("Wikitext source editor", "It grows by the "+mark+" tree."), click("Save changes"),
	}},
	{app: "nodered", replaces: true, count: "grep -c " + mark + " flows.json || true", steps: []step{
		open("/"), await("Username"), submit("Username", apps.User, "Password", apps.Password), await("Reminder"),
		// Its double click is two presses within 650 ms of its own clock, which a busy machine can miss.
		click("Scale"), {"press", client.Args{"key": "Enter"}}, fill("Editor content", "return msg; // "+mark), click("Done"), click(`link "Deploy"`),
	}},
	{app: "fava", count: "grep -c " + mark + " home.beancount || true", steps: []step{
		open("/home/journal/"), click(`link "+"`), click(`button "Note"`), fill("Account", "Assets:Bank", "Comment", "Bought "+mark), click(`button "Save"`),
	}},
	{app: "kinto", path: "/v1/buckets", steps: []step{
		open("/v1/admin/#/"), await("Setup"), submit("Authentication method", "Kinto Account Auth", "Username", apps.User, "Password", apps.Password), await("Connected as"),
		open("/v1/admin/#/buckets/create"), await("Bucket id"), submit("Bucket id", mark),
	}},
}
