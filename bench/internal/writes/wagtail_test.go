//go:build apps

package writes

import (
	"fmt"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
)

// editPage opens a page's editor, which notices no change in its first 2 s.
func editPage(id int) step {
	return together(open(fmt.Sprintf("/admin/pages/%d/edit/", id)), call("wait_for", client.Args{"seconds": 3}))
}

func drafted(words string) probe {
	return sql(`select 1 from wagtailcore_revision where instr(content, '` + words + `')`)
}

func livePage(condition string) probe {
	return sql(`select 1 from wagtailcore_page left join home_article on page_ptr_id=id where live and ` + condition)
}

func graceRevises(id int) step {
	return otherShell(fmt.Sprintf(`"$OPT/bin/python" manage.py shell -v0 -c 'Article.objects.get(id=%d).save_revision(User.objects.get(id=2))'`, id))
}

func newUser(name, email string) step {
	return submit("Username", name, "Email", email, "First Name", "Edith", "Last Name", "Clarke", "Password", "Quiet-Lantern-77", "Password confirmation", "Quiet-Lantern-77")
}

var endWagtailSession = signedOut(otherSQL(`delete from django_session`))

// Wagtail is Django forms with Stimulus, a Draft.js editor, autosave and a heartbeat.
var wagtail = suite{"wagtail", steps{open("/admin/login/"), submit("Username", apps.User, "Password", apps.Password)}, []write{
	{"create draft", saves, drafted("It lives for ages."),
		steps{open("/admin/pages/add/home/article/3/"), submit("Title", "Yew", "Date", "2031-04-05", "Body", "It lives for ages.")}},
	{"publish", saves, livePage(`title='Black alder' and instr(body, 'It likes water.')`),
		steps{open("/admin/pages/4/edit/"), fill("Title", "Black alder", "Body", "It likes water."), click("More actions"), click(`button "Publish"`)}},
	{"autosave", autosaves, drafted("Silver birch"),
		steps{editPage(5), together(fill("Title", "Silver birch"), later("Silver birch"))}},
	{"lock", saves, livePage(`id=6 and locked`),
		steps{open("/admin/pages/6/edit/"), click("Toggle status"), fill("Lock", "yes")}},
	{"unpublish", saves, not(livePage(`id=7`)),
		steps{open("/admin/pages/7/unpublish/"), click("Yes, unpublish it")}},
	{"delete page", saves, not(sql(`select 1 from wagtailcore_page where id=8`)),
		steps{open("/admin/pages/8/delete/"), click("Yes, delete it")}},
	{"copy page", saves, livePage(`slug='cobnut'`),
		steps{open("/admin/pages/9/copy/"), submit("New title", "Cobnut", "New slug", "cobnut", "Publish copied page", "yes")}},
	{"upload image", saves, sql(`select 1 from wagtailimages_image where title='leaf'`),
		steps{open("/admin/images/multiple/add/"), choose("Or choose from your computer", "leaf.png")}},
	{"upload document", saves, sql(`select 1 from wagtaildocs_document where title='Spring minutes'`),
		steps{open("/admin/documents/add/"), submit("File", "minutes.txt", "Title", "Spring minutes")}},
	{"create redirect", saves, sql(`select 1 from wagtailredirects_redirect where old_path='/trees' and not is_permanent`),
		steps{open("/admin/redirects/add/"), submit("Redirect from", "/trees", "Permanent", "no", "Redirect to any URL", "https://example.test/wood")}},
	{"create user", saves, sql(`select 1 from auth_user where username='edith'`),
		steps{open("/admin/users/new/"), newUser("edith", "edith@example.test")}},
	{"create group", saves, sql(`select 1 from auth_group g join auth_group_permissions on group_id=g.id where name='Foresters'`),
		steps{open("/admin/groups/new/"), submit("Name", "Foresters", "Can add site", "yes")}},
	{"account settings", saves, sql(`select 1 from wagtailusers_userprofile where user_id=1 and theme='dark'`),
		steps{open("/admin/account/"), submit("Last Name", "Byron", "Admin theme", "Dark")}},
	{"delete collection", saves, not(sql(`select 1 from wagtailcore_collection where name='Archive'`)),
		steps{open("/admin/collections/2/delete/"), click("Yes, delete")}},

	{"slug taken", refused, livePage(`title='Another oak'`),
		steps{open("/admin/pages/9/copy/"), submit("New title", "Another oak", "New slug", "oak", "Publish copied page", "yes")}},
	{"publish with no title", refused, livePage(`instr(body, 'Nameless.')`),
		steps{open("/admin/pages/add/home/article/3/"), fill("Body", "Nameless."), click("More actions"), click(`button "Publish"`)}},
	{"user name taken", refused, sql(`select 1 from auth_user where email='second@example.test'`),
		steps{open("/admin/users/new/"), newUser("grace", "second@example.test")}},
	{"upload a false picture", refused, sql(`select 1 from wagtailimages_image where title='fake'`),
		steps{open("/admin/images/multiple/add/"), choose("Or choose from your computer", "fake.png")}},
	{"autosave conflict", refused, drafted("Golden larch"),
		steps{editPage(10), graceRevises(10), together(fill("Title", "Golden larch"), later("Golden larch"))}},
	{"publish a page that was locked", refused, livePage(`title='Field maple'`),
		steps{open("/admin/pages/11/edit/"), fill("Title", "Field maple"), click("More actions"),
			otherSQL(`update wagtailcore_page set locked=1, locked_by_id=2, locked_at=datetime() where id=11`), click(`button "Publish"`)}},
	{"autosave after the session ended", refused, drafted("Scots pine"),
		steps{editPage(13), endWagtailSession, together(fill("Title", "Scots pine"), later("Scots pine"))}},
	{"redirect after the session ended", refused, sql(`select 1 from wagtailredirects_redirect where old_path='/shrubs'`),
		steps{open("/admin/redirects/add/"), endWagtailSession, submit("Redirect from", "/shrubs", "Redirect to any URL", "https://example.test/hedge")}},
	{"autosave with the server down", refused, drafted("Crack willow"),
		steps{editPage(15), serverDown, together(fill("Title", "Crack willow"), call("wait_for", client.Args{"seconds": 4}))}},
}}
