//go:build apps

package writes

import "github.com/readback-mcp/readback/fixtures/apps"

// inGit holds if a file on the main branch has the line.
func inGit(file, line string) probe {
	return shell(`git -c safe.directory='*' --git-dir data/gitea-repositories/ada/notes.git show main:` + file + ` 2>/dev/null | grep -Fx '` + line + `' || true`)
}

var endGiteaSession = signedOut(otherSQL(`delete from session`))

// Gitea is pages from the server with forms sent by script, Fomantic UI, htmx, Vue and Monaco.
var gitea = suite{"gitea", steps{open("/user/login"), submit("Username or Email Address", apps.User, "Password", apps.Password)}, []write{
	{"create repository", saves, sql(`select 1 from repository where name='garden' and description='Beds and borders'`),
		steps{open("/repo/create"), submit("Repository Name", "garden", "Description", "Beds and borders")}},
	{"create issue", saves, sql(`select 1 from issue where name='Roof leaks' and content='Above the stairs.'`),
		steps{open("/ada/notes/issues/new"), submit("Title", "Roof leaks", "Leave a comment", "Above the stairs.")}},
	{"comment", saves, sql(`select 1 from comment where content='A new seal is ordered.'`),
		steps{open("/ada/notes/issues/1"), fill("Leave a comment", "A new seal is ordered."), click(`button "Comment"`)}},
	{"rename issue", saves, sql(`select 1 from issue where name='Door creaks'`),
		steps{open("/ada/notes/issues/2"), click(`button "Edit"`), fill("Title", "Door creaks"), click("Save")}},
	{"close issue", saves, sql(`select 1 from issue where name='Lamp flickers' and is_closed`),
		steps{open("/ada/notes/issues/3"), click("Close Issue")}},
	{"tick a task", saves, sql(`select 1 from issue where content like '- [x] oil the hinge%'`),
		steps{otherAPI("PATCH", "/api/v1/repos/ada/notes/issues/2", `{"body":"- [ ] oil the hinge\n- [ ] plane the edge"}`),
			open("/ada/notes/issues/2"), click("oil the hinge / checkbox")}},
	{"pin issue", saves, sql(`select 1 from issue_pin`),
		steps{open("/ada/notes/issues/1"), click(`button "Pin"`)}},
	{"set a due date", saves, sql(`select 1 from issue where date(deadline_unix,'unixepoch') between '2031-03-03' and '2031-03-05'`),
		steps{open("/ada/notes/issues/1"), submit("yyyy-mm-dd", "2031-03-04")}},
	{"create wiki page", saves, shell(`git -c safe.directory='*' --git-dir data/gitea-repositories/ada/notes.wiki.git log --all -p 2>/dev/null | grep -F 'High at noon' || true`),
		steps{open("/ada/notes/wiki?action=_new"), submit("Title", "Tides", "Page content", "## Today\n\nHigh at noon")}},
	{"star", saves, sql(`select 1 from star`),
		steps{open("/ada/notes"), click(`button "Star"`)}},
	{"unwatch", saves, not(sql(`select 1 from watch where repo_id=1 and mode in (1,3)`)),
		steps{open("/ada/notes"), click(`button "Unwatch"`)}},
	{"create label in a dialog", saves, sql(`select 1 from label where name='garden' and color='#00aa55'`),
		steps{open("/ada/notes/labels"), click("New Label"), submit("Name", "garden", "Color", "#00aa55")}},
	{"create milestone", saves, sql(`select 1 from milestone where name='Summer' and date(deadline_unix,'unixepoch') between '2031-06-20' and '2031-06-22'`),
		steps{open("/ada/notes/milestones/new"), submit("Title", "Summer", "Due Date", "2031-06-21")}},
	{"edit profile", saves, sql(`select 1 from user where full_name='Ada Byron' and location='Leith'`),
		steps{open("/user/settings"), submit("Full Name", "Ada Byron", "Location", "Leith")}},
	{"upload avatar", saves, sql(`select 1 from repository where name='notes' and avatar<>''`),
		steps{open("/ada/notes/settings"), submit("Choose new avatar", "leaf.png")}},
	{"edit file", saves, inGit("plan.txt", "  sow beans"),
		steps{open("/ada/notes/_edit/main/plan.txt"), fill("Editor content", "april:\n  sow beans\n"), click(`button "Commit Changes"`)}},
	{"upload file", saves, inGit("minutes.txt", "Minutes of the spring meeting."),
		steps{open("/ada/notes/_upload/main"), choose("Drop files or click here to upload.", "minutes.txt"), click(`button "Commit Changes"`)}},
	{"delete file", saves, not(inGit("old.txt", "The old file.")),
		steps{open("/ada/notes/_delete/main/old.txt"), click(`button "Commit Changes"`)}},
	{"delete milestone", saves, not(sql(`select 1 from milestone where name='Spring'`)),
		steps{open("/ada/notes/milestones?q=Spring"), click("Delete"), click("Yes")}},
	{"delete repository", saves, not(sql(`select 1 from repository where name='scratch'`)),
		steps{open("/ada/scratch/settings"), click(`button "Delete This Repository"`), fill("Repository Name", "scratch"), click(`button "Delete Repository"`)}},

	{"repository name taken", refused, sql(`select 1 from repository where description='A second one'`),
		steps{open("/repo/create"), submit("Repository Name", "notes", "Description", "A second one")}},
	{"wrong old password", refused, shell(`curl -fs -u ada:Another-Horse-43 "http://127.0.0.1:$PORT/api/v1/user" || true`),
		steps{open("/user/settings/account"), submit("Current Password", "Not-The-Horse-1", "New Password", "Another-Horse-43", "Confirm New Password", "Another-Horse-43")}},
	{"unknown collaborator", refused, sql(`select 1 from collaboration`),
		steps{open("/ada/notes/settings/collaboration"), submit("Search users", "nobody-here")}},
	{"wrong name to delete", refused, not(sql(`select 1 from repository where name='notes'`)),
		steps{open("/ada/notes/settings"), click(`button "Delete This Repository"`), fill("Repository Name", "nodes"), click(`button "Delete Repository"`)}},
	{"edit conflict", refused, inGit("todo.txt", "mine"),
		steps{open("/ada/notes/_edit/main/todo.txt"), fill("Editor content", "mine\n"),
			otherAPI("POST", "/api/v1/repos/ada/notes/contents", `{"files":[{"operation":"upload","path":"todo.txt","content":"dGhlaXJzCg=="}]}`), click(`button "Commit Changes"`)}},
	{"comment on a deleted issue", refused, sql(`select 1 from comment where content='Still dripping.'`),
		steps{open("/ada/notes/issues/4"), fill("Leave a comment", "Still dripping."), otherAPI("DELETE", "/api/v1/repos/ada/notes/issues/4", ""), click(`button "Comment"`)}},
	{"comment after the session ended", refused, sql(`select 1 from comment where content='Five minutes a day.'`),
		steps{open("/ada/notes/issues/5"), fill("Leave a comment", "Five minutes a day."), endGiteaSession, click(`button "Comment"`)}},
	{"profile after the session ended", refused, sql(`select 1 from user where location='Perth'`),
		steps{open("/user/settings"), endGiteaSession, submit("Location", "Perth")}},
	{"close with the server down", refused, sql(`select 1 from issue where name='Fan rattles' and is_closed`),
		steps{open("/ada/notes/issues/6"), serverDown, click("Close Issue")}},
}}
