package compare

import "github.com/readback-mcp/readback/fixtures/apps"

// control is a field or a button. Readback gets its label, and the peers its selector.
type control struct{ label, selector, value string }

// turn is what an agent can do before it must see the page again.
type turn struct {
	// path is opened, or else the fields are filled and the button is pressed.
	path   string
	fields []control
	// button has no label if it is the main button of the fields' form.
	button control
	// double is whether it takes a double click, and shaded whether the last turn's shade may still lie over it.
	double, shaded bool
	// leaves is whether the button leads to a new document, and slow whether a script builds the page after it loads.
	leaves, slow bool
	// outcome is a text that then comes, and region the least part of the page that the agent must see.
	outcome, region string
	// last is whether the region is wanted for its text alone, and not for its controls.
	last bool
}

// task is a piece of work in a real app.
type task struct {
	name, app string
	turns     []turn
	// record is a script that prints something once the app has stored the work.
	record string
}

func query(sql string) string { return `sqlite3 -cmd '.timeout 20000' app.sqlite "` + sql + `"` }

func signIn(page turn, user, password control, button, outcome string) []turn {
	user.value, password.value = apps.User, apps.Password
	page.outcome, page.region = "Password", "form"
	return []turn{page, {fields: []control{user, password}, button: control{selector: button}, leaves: !page.slow, outcome: outcome, region: "title", last: true}}
}

var signIns = map[string][]turn{
	"gitea": signIn(turn{path: "/user/login"}, control{label: "Username or Email Address", selector: "#user_name"},
		control{label: "Password", selector: "#password"}, "form button.primary", "Repositories"),
	"mediawiki": signIn(turn{path: "/index.php?title=Special:UserLogin"}, control{label: "Username", selector: "#wpName1"},
		control{label: "Password", selector: "#wpPassword1"}, "#wpLoginAttempt", "Log out"),
	"wagtail": signIn(turn{path: "/admin/login/"}, control{label: "Username", selector: "#id_username"},
		control{label: "Password", selector: "#id_password"}, "button[type=submit]", "Images"),
	"nodered": signIn(turn{path: "/", slow: true}, control{label: "Username", selector: "#node-dialog-login-username"},
		control{label: "Password", selector: "#node-dialog-login-password"}, "#node-dialog-login-submit", "Reminder"),
}

var fiveTasks = []task{
	{"Gitea, new issue", "gitea", []turn{
		{path: "/ada/notes/issues/new", outcome: "Create Issue", region: "#new-issue"},
		{fields: []control{{"Title", "#issue_title", "Roof leaks"}, {"Leave a comment", "textarea[name=content]", "Above the stairs."}},
			button: control{selector: "#new-issue button.primary"}, leaves: true, outcome: "Roof leaks", region: "#issue-title-display h1", last: true},
	}, query(`select 1 from issue where name='Roof leaks' and content='Above the stairs.'`)},

	{"Gitea, label in a dialog", "gitea", []turn{
		{path: "/ada/notes/labels", outcome: "New Label", region: "[role=main]"},
		{button: control{label: "New Label", selector: ".new-label.button"}, outcome: "Description", region: "#issue-label-edit-modal"},
		{fields: []control{{"Color", "#issue-label-edit-modal [name=color]", "#00aa55"}, {"Name", "#issue-label-edit-modal [name=title]", "garden"},
			{"Description", "#issue-label-edit-modal [name=description]", "Out of doors"}},
			button: control{selector: "#issue-label-edit-modal .primary.button"}, leaves: true, outcome: "Out of doors", region: ".issue-label-list", last: true},
	}, query(`select 1 from label where name='garden' and description='Out of doors'`)},

	{"MediaWiki, edit a page", "mediawiki", []turn{
		{path: "/index.php?title=Alder&action=edit", outcome: "Summary", region: "#editform"},
		{fields: []control{{"Wikitext source editor", "#wpTextbox1", "It likes ''wet'' ground."}, {"Summary", "#wpSummary", "Habitat"}},
			button: control{selector: "#wpSave"}, leaves: true, outcome: "It likes wet ground.", region: "#mw-content-text", last: true},
	}, query(`select 1 from text where cast(old_text as text)='It likes ''''wet'''' ground.'`)},

	{"Wagtail, publish", "wagtail", []turn{
		{path: "/admin/pages/4/edit/", outcome: "Save draft", region: "#page-edit-form"},
		{fields: []control{{"Title", "#id_title", "Black alder"}},
			button: control{label: "More actions", selector: "footer .w-dropdown__toggle"}, outcome: "Unpublish", region: "footer"},
		{button: control{label: `button "Publish"`, selector: "[name=action-publish]"}, leaves: true, outcome: "has been published", region: ".messages", last: true},
	}, query(`select 1 from wagtailcore_page where id=4 and live and title='Black alder'`)},

	{"Node-RED, rename and deploy", "nodered", []turn{
		{path: "/", slow: true, outcome: "Reminder", region: "#red-ui-workspace"},
		{button: control{label: `link "Attic"`, selector: "#red-ui-tab-spare a"}, double: true, outcome: "Unlocked", region: ".red-ui-tray"},
		{fields: []control{{"Name", "#node-input-name", "Loft"}}, button: control{label: "Done", selector: "#node-dialog-ok"}, outcome: "Loft", region: "#red-ui-workspace-tabs"},
		{button: control{label: `link "Deploy"`, selector: "#red-ui-header-button-deploy"}, shaded: true, outcome: "Successfully deployed", region: "#red-ui-notifications", last: true},
	}, `grep -F '"Loft"' flows.json || true`},
}

// tasks times the five tasks. The totals count only if all are right.
func (r run) tasks(s *session) {
	var total exchange
	right := 0
	for _, t := range fiveTasks {
		if cost, ok := r.task(s, t); ok {
			right++
			total.add(cost)
			r.entry.note(t.time(), milliseconds(cost.elapsed))
			r.entry.note(t.tokens(), r.tokens(cost.Text))
		}
	}
	r.entry.note(tasksRight, float64(right))
	if right == len(fiveTasks) {
		r.entry.note(tasksCalls, float64(total.calls))
		r.entry.note(tasksTokens, r.tokens(total.Text))
		r.entry.note(tasksTime, milliseconds(total.elapsed))
	}
}

func (t task) time() metric   { return metric(t.name + ", ms") }
func (t task) tokens() metric { return metric(t.name + ", tokens") }

// task plays one task on a fresh copy of its app. Signing in is not timed, nor is
// a first visit, which fills the caches of the app and of the browser.
func (r run) task(s *session, t task) (cost exchange, right bool) {
	app, err := apps.Start(s.ctx, t.app)
	if err != nil {
		r.entry.problem(err.Error())
		return cost, false
	}
	defer app.Close()
	play := func(turns ...turn) (total, last exchange) {
		for _, turn := range turns {
			if last = s.do(r.act(app.URL, turn)); last.IsError {
				return last, last
			}
			total.add(last)
		}
		return total, last
	}
	play(signIns[t.app]...)
	play(t.turns[0])
	s.do(r.visit(r.sites.URL + "/"))
	cost, last := play(t.turns...)
	s.do(r.visit(r.sites.URL + "/")) // or the page would go on calling an app that has ended
	if record, err := app.Shell(s.ctx, t.record); err != nil || record == "" {
		r.entry.problem(t.name + ": the app did not store it")
		return cost, false
	}
	return cost, last.Says("ACCEPTED") || r.shows(last, t.turns[len(t.turns)-1].outcome, t.name)
}
