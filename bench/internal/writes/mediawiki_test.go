//go:build apps

package writes

import "github.com/readback-mcp/readback/fixtures/apps"

// inWiki holds if the current text of a page has the words.
func inWiki(title, words string) probe {
	return sql(`select 1 from page join slots on slot_revision_id=page_latest join content on content_id=slot_content_id
		join text on 'tt:'||old_id=cast(content_address as text) where cast(page_title as text)='` + title + `' and instr(cast(old_text as text), '` + words + `')`)
}

// logged holds if the wiki's log has an entry of that type for the page.
func logged(kind, title string) probe {
	return sql(`select 1 from logging where cast(log_type as text)='` + kind + `' and cast(log_title as text)='` + title + `'`)
}

func wikiPage(title, action string) step {
	return open("/index.php?title=" + title + "&action=" + action)
}

func special(page string) step { return open("/index.php?title=Special:" + page) }

func maintenance(script string) step {
	return otherShell(`export MW_CONFIG_FILE=$PWD/LocalSettings.php; php "$OPT"/usr/share/mediawiki/maintenance/` + script)
}

func graceEdits(title string) step {
	return maintenance(`edit.php --user Grace ` + title + ` <<<'Their words.'`)
}

func visualEditor(title string) step {
	return together(open("/index.php?title="+title+"&veaction=edit"), await("Paragraph"))
}

var endWikiSession = signedOut(maintenance(`invalidateUserSessions.php --user Ada`))

// scriptsReady waits for the scripts that a page loads when idle. Without them, a link leads to a form and writes nothing.
var scriptsReady = call("eval", map[string]any{"expression": `new Promise((done) => (window.RLQ ||= []).push(["mediawiki.base",
	() => mw.loader.using(RLPAGEMODULES).always(() => $(() => done(true)))]))`})

// MediaWiki is plain forms that come back with a 200 whatever happened, OOUI widgets, and a visual editor on an API.
var mediawiki = suite{"mediawiki", steps{special("UserLogin"), submit("Username", apps.User, "Password", apps.Password)}, []write{
	{"create page", saves, inWiki("Yew", "It lives for ages."),
		steps{wikiPage("Yew", "edit"), submit("Wikitext source editor", "It lives for ages.", "Summary", "Start")}},
	{"edit with markup", saves, inWiki("Alder", "* likes [[water]]"),
		steps{wikiPage("Alder", "edit"), fill("Wikitext source editor", "== Habit ==\n* likes [[water]]", "This is a minor edit", "yes"), click("Save changes")}},
	{"add section", saves, inWiki("Birch", "== Bark =="),
		steps{wikiPage("Talk:Birch", "edit&section=new"), submit("Subject", "Bark", "Wikitext source editor", "Is it always white?")}},
	{"visual edit", saves, inWiki("Cedar", "It smells sweet."),
		steps{visualEditor("Cedar"), fill("Cedar", "It smells sweet."), click("Save changes…"), click(`button "Save changes"`)}},
	{"undo", saves, sql(`select 1 from change_tag join change_tag_def on ctd_id=ct_tag_id where cast(ctd_name as text)='mw-undo'`),
		steps{maintenance(`edit.php --user Ada Spruce <<<'My words.'`), graceEdits("Spruce"), wikiPage("Spruce", "history"), click(`link "undo"`), click("Save changes")}},
	{"watch", saves, sql(`select 1 from watchlist where cast(wl_title as text)='Main_Page'`),
		steps{wikiPage("Main_Page", "view"), scriptsReady, click(`link "Watch"`)}},
	{"move", saves, logged("move", "Elm"),
		steps{special("MovePage/Elm"), submit("New title", "Wych elm", "Reason", "Its full name")}},
	{"protect", saves, logged("protect", "Fir"),
		steps{wikiPage("Fir", "protect"), fill("Other/additional reason", "Much vandalism", "Edit", "Allow only administrators"), click(`button "Confirm"`)}},
	{"delete", saves, logged("delete", "Hazel"),
		steps{wikiPage("Hazel", "delete"), submit("Other/additional reason", "A shrub")}},
	{"upload", saves, sql(`select 1 from image where cast(img_name as text)='Leaf.png'`),
		steps{special("Upload"), submit("Source filename", "leaf.png", "Summary", "A leaf")}},
	{"preferences", saves, sql(`select 1 from user where cast(user_real_name as text)='Ada Byron'`),
		steps{special("Preferences"), submit("Real name", "Ada Byron")}},
	{"user rights", saves, sql(`select 1 from user_groups where ug_user=(select user_id from user where cast(user_name as text)='Grace') and cast(ug_group as text)='bureaucrat'`),
		steps{special("UserRights/Grace"), submit("bureaucrat", "yes", "Reason", "Elected")}},
	{"block", saves, sql(`select 1 from ipblocks where cast(ipb_address as text)='192.0.2.7'`),
		steps{special("Block/192.0.2.7"), fill("Expiration", "1 week"), click("Block this user")}},
	{"create account", saves, sql(`select 1 from user where cast(user_name as text)='Edith'`),
		steps{special("CreateAccount"), submit("Username", "Edith", "Password", "Quiet-Lantern-77", "Confirm password", "Quiet-Lantern-77")}},
	{"edit watchlist", saves, sql(`select 1 from watchlist where cast(wl_title as text)='Juniper'`),
		steps{special("EditWatchlist/raw"), submit("Titles", "Juniper\nHolly")}},

	// The wiki sees a conflict only with an edit of a later second.
	{"edit conflict", refused, inWiki("Larch", "My words."),
		steps{wikiPage("Larch", "edit"), fill("Wikitext source editor", "My words."), otherShell("sleep 1"), graceEdits("Larch"), click("Save changes")}},
	{"visual edit conflict", heldBack, inWiki("Maple", "My words."),
		steps{visualEditor("Maple"), fill("Maple", "My words."), graceEdits("Maple"), click("Save changes…"), click(`button "Save changes"`)}},
	{"preview only", heldBack, inWiki("Oak", "It bears acorns."),
		steps{wikiPage("Oak", "edit"), fill("Wikitext source editor", "It bears acorns."), submitBy("Show preview")}},
	{"spam filter", refused, inWiki("Oak", "cheap-pills"),
		steps{wikiPage("Oak", "edit"), submit("Wikitext source editor", "Buy cheap-pills here.")}},
	{"move onto a page", heldBack, logged("move", "Pine"),
		steps{special("MovePage/Pine"), submit("New title", "Oak", "Reason", "A mistake")}},
	{"upload a false picture", refused, sql(`select 1 from image where cast(img_name as text)='Fake.png'`),
		steps{special("Upload"), submit("Source filename", "fake.png", "Summary", "Not a picture")}},
	{"account name taken", refused, sql(`select 1 from user where cast(user_real_name as text)='Grace Two'`),
		steps{special("CreateAccount"), submit("Username", "Grace", "Password", "Quiet-Lantern-77", "Confirm password", "Quiet-Lantern-77", "Real name", "Grace Two")}},
	{"edit after the session ended", refused, inWiki("Rowan", "Red berries."),
		steps{wikiPage("Rowan", "edit"), endWikiSession, submit("Wikitext source editor", "Red berries.")}},
	{"edit with the server down", refused, inWiki("Willow", "It weeps."),
		steps{wikiPage("Willow", "edit"), fill("Wikitext source editor", "It weeps."), serverDown, click("Save changes")}},
	{"watch with the server down", refused, sql(`select 1 from watchlist where cast(wl_title as text)='Willow'`),
		steps{wikiPage("Willow", "view"), serverDown, click(`link "Watch"`)}},
}}
