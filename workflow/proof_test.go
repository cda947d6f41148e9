package workflow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	. "github.com/readback-mcp/readback/workflow"
)

var proofs = map[string]struct {
	changes []change
	want    Verdict
	effect  Effect
}{
	"nothing at all":                  {nil, Uncertain, ""},
	"an envelope's ok":                {[]change{answers(200, `{"status":"ok"}`)}, Uncertain, ""},
	"an id alone":                     {[]change{answers(200, `{"id":7}`)}, Uncertain, ""},
	"the record":                      {[]change{answers(200, storedRecord), says(MarkLive, unknownWords)}, Accepted, EffectReturned},
	"the request, echoed":             {[]change{answers(200, `{"id":4,"data":{"name":"Ada Lovelace","email":"ada@example.org"}}`)}, Uncertain, ""},
	"the values and a remark":         {[]change{answers(200, `{"id":"r1","name":"Ada Lovelace","email":"ada@example.org","message":"`+unknownWords+`"}`)}, Uncertain, ""},
	"a record under its own name":     {[]change{addresses("staff"), answers(200, `{"data":{"id":"staff",`+storedValues+`}}`), says(MarkLive, unknownWords)}, Accepted, EffectReturned},
	"a record under another's name":   {[]change{addresses("staff"), answers(200, `{"data":{"id":"Ada Lovelace",`+storedValues+`}}`)}, Uncertain, ""},
	"names with a prefix":             {[]change{prefixed, ticks("Subscribed", "root_news", `"news":true`), says(MarkLive, "Saved")}, Accepted, EffectStated},
	"a prefixed tick that was lost":   {[]change{prefixed, ticks("Subscribed", "root_news", `"news":false`), says(MarkLive, "Saved")}, Uncertain, ""},
	"a tick in a grid":                {[]change{ticks("Editors / read", "c3", `"read":["group:editors"]`), says(MarkLive, "Saved")}, Accepted, EffectStated},
	"a tick in another row":           {[]change{ticks("Editors / read", "c3", `"read":["group:guests"]`), says(MarkLive, "Saved")}, Uncertain, ""},
	"JSON text sent as a tree":        {[]change{typesJSON(`"town":"Leith","rooms":[2,3]`), says(MarkLive, "Saved")}, Accepted, EffectStated},
	"JSON text sent in part":          {[]change{typesJSON(`"town":"Leith","rooms":[2]`), says(MarkLive, "Saved")}, Uncertain, ""},
	"a deletion confirmed by name":    {[]change{answers(204, ""), func(o *Observation) { o.Exchanges[0].Method = "DELETE" }}, Accepted, EffectChanged},
	"the deed, in a word of failure":  {[]change{presses("Lock"), says(MarkError, "The page was locked by you.")}, Uncertain, ""},
	"the same word for another deed":  {[]change{says(MarkError, "The page was locked by you.")}, NotAccepted, ""},
	"the deed, read back":             {[]change{presses("Block"), says(MarkLive, "The user has been blocked."), rereads(blankForm, listed)}, Accepted, EffectReadBack},
	"the deed, refused":               {[]change{presses("Lock"), says(MarkError, "The page could not be locked.")}, NotAccepted, ""},
	"half the record":                 {[]change{answers(200, `{"id":7,"name":"Ada Lovelace"}`)}, Accepted, EffectReturned},
	"half the record, and a message":  {[]change{answers(200, `{"id":7,"name":"Ada Lovelace"}`), says(MarkLive, unknownWords)}, Uncertain, ""},
	"the record, and an error":        {[]change{answers(200, storedRecord), says(MarkError, unknownWords)}, Uncertain, ""},
	"a record's page":                 {[]change{redirects("/people/7"), says(MarkHeading, "Ada Lovelace")}, Accepted, EffectShown},
	"a long record's page with prose": {[]change{redirects("/people/7"), longPage, says(Unmarked, "Ada Lovelace", unknownWords)}, Accepted, EffectShown},
	"a short one with a sentence":     {[]change{redirects("/orders/1042"), says(Unmarked, "Ada Lovelace", unknownWords)}, Uncertain, ""},
	"a long one with an alert":        {[]change{redirects("/orders/1042"), longPage, says(Unmarked, "Ada Lovelace"), says(MarkLive, unknownWords)}, Uncertain, ""},
	"a sentence about a value":        {[]change{redirects("/x"), longPage, says(Unmarked, "ada@example.org helbidea hartuta dago")}, Uncertain, ""},
	"a value from the address":        {[]change{redirects("/x?name=Ada+Lovelace"), says(MarkHeading, "Ada Lovelace")}, Uncertain, ""},
	"a record's address alone":        {[]change{redirects("/people/7"), says(MarkHeading, "Pertsona")}, Uncertain, ""},
	"a value shown cut short":         {[]change{redirects("/me"), says(Unmarked, "Saved", "Name: Ada Lovel")}, Uncertain, ""},
	"a value shown abridged":          {[]change{redirects("/me"), says(Unmarked, "Saved", "Ada Lovel…")}, Accepted, EffectStated},
	"the button's verb":               {[]change{func(o *Observation) { o.Button = "Export to library" }, says(MarkLive, "Nodes exported to library")}, Accepted, EffectStated},
	"the button's verb, to elsewhere": {[]change{func(o *Observation) { o.Button = "Export" }, says(MarkLive, "Nodes exported to nowhere")}, Uncertain, ""},
	"the record, by a red caption":    {[]change{answers(200, storedRecord), longPage, says(MarkError, "Danger zone")}, Accepted, EffectReturned},
	"a colour":                        {[]change{says(MarkSuccess, unknownWords)}, Uncertain, ""},
	"a page that was not seen":        {[]change{answers(200, storedRecord), func(o *Observation) { o.Page.Unseen = true }}, Uncertain, ""},
	"a check that turned true":        {[]change{says(MarkLive, unknownWords), func(o *Observation) { o.Expected = true }}, Accepted, EffectExpected},
	"a list, asked again":             {[]change{says(MarkLive, unknownWords), rereads(blankForm, listed)}, Accepted, EffectReadBack},
	"a list that had it before":       {[]change{rereads(listed, listed)}, Uncertain, ""},
	"a profile, asked again":          {[]change{rereads(oldProfile, newProfile)}, Accepted, EffectReadBack},
	"a profile that kept one value":   {[]change{rereads(oldProfile, strings.Replace(oldProfile, "Grace Hopper", "Ada Lovelace", 1))}, Uncertain, ""},
	"a draft in a blank form":         {[]change{rereads(blankForm, newProfile)}, Uncertain, ""},
	"a flash that names the values":   {[]change{rereads(blankForm, `<p role="alert">Ada Lovelace, ada@example.org</p>`)}, Uncertain, ""},
	"a refusal that the server keeps": {[]change{says(MarkLive, unknownWords), rereads(oldProfile, "<p>"+unknownWords+"</p>"+newProfile)}, Uncertain, ""},
	"data, asked again":               {[]change{rereads(`[]`, "["+storedRecord+"]")}, Accepted, EffectReadBack},
	"what an earlier write stored": {[]change{rereads(blankForm, listed), func(o *Observation) {
		o.Sources[0].Since = slices.Clone(o.Exchanges)
	}}, Uncertain, ""},
	"data that the page fetched anew":          {[]change{refetches(`[]`, "["+storedRecord+"]")}, Accepted, EffectReadBack},
	"the same data, fetched anew":              {[]change{refetches("["+storedRecord+"]", "["+storedRecord+" ]")}, Uncertain, ""},
	"a choice in a new row":                    {[]change{choosesJapan, refetches(`{"html":"<li>Peru</li>"}`, `{"html":"<ul><li>Peru</li><li>Japan</li></ul>"}`)}, Accepted, EffectReadBack},
	"a choice in an old row":                   {[]change{choosesJapan, refetches(`["Japan"]`, `["Japan","Peru"]`)}, Uncertain, ""},
	"source, laid out anew":                    {[]change{editsSource, rereads("<p>Baker<p>Food<p>12.00 EUR", "<p>Food<p>Baker<p>14.25 EUR")}, Accepted, EffectReadBack},
	"source that was not edited":               {[]change{editsSource, rereads("<p>Baker<p>Food<p>12.00 EUR", "<p>Baker<p>Food<p>12.00 EUR<p>Food")}, Uncertain, ""},
	"a mute answer and a toast":                {[]change{answers(200, ""), says(MarkLive, "Saved"), serves(`[]`, `[]`)}, Accepted, EffectStated},
	"a toast over the old record":              {[]change{answers(200, ""), says(MarkLive, "Saved"), serves(oldRecord, oldRecord)}, Uncertain, ""},
	"a deploy that changed nothing":            {[]change{stars, sendsRecord, answers(200, ""), says(MarkLive, "Deployed"), serves(oldRecord, oldRecord)}, Uncertain, ""},
	"a deploy of what was there":               {[]change{stars, sendsRecord, answers(200, ""), says(MarkLive, "Deployed"), serves(storedRecord, storedRecord)}, Accepted, EffectStated},
	"a link that acts":                         {[]change{stars, follows("/post?id=2&do=bin&_wpnonce=bd68c86d51"), says(MarkLive, "Post archived.")}, Accepted, EffectStated},
	"a link that acts unseen":                  {[]change{stars, follows("/post/2/delete")}, Uncertain, ""},
	"a link that only leads on":                {[]change{stars, follows("/post/latest"), says(MarkLive, "Post archived.")}, "", ""},
	"a record among its parts":                 {[]change{stars, publishes("/index.php?route=/posts/9")}, Accepted, EffectReturned},
	"another record of a list":                 {[]change{stars, publishes("/index.php?route=/posts/8")}, Uncertain, ""},
	"a question that is moot":                  {[]change{stars, confirmsDeletion(302), says(MarkSuccess, unknownWords)}, Accepted, EffectReadBack},
	"a question that is gone":                  {[]change{stars, confirmsDeletion(404), says(MarkLive, unknownWords)}, Accepted, EffectReadBack},
	"a question that is still asked":           {[]change{stars, confirmsDeletion(200), says(MarkSuccess, unknownWords)}, Uncertain, ""},
	"a redirect under an alert":                {[]change{stars, confirmsDeletion(302), says(MarkLive, unknownWords)}, Uncertain, ""},
	"a flash above a page's title":             {[]change{redirects("/people"), says(MarkSuccess, "Saved."), says(MarkHeading, unknownWords)}, Accepted, EffectStated},
	"a hint beside the new row":                {[]change{redirects("/people"), says(MarkData, "Ada Lovelace"), says(Unmarked, "Click a name to mend spelling errors.")}, Uncertain, ""},
	"a caption that comes with it":             {[]change{says(Unmarked, unknownWords), rereads(blankForm, "<h3>"+unknownWords+"</h3>"+listed)}, Accepted, EffectReadBack},
	"the verb of a chosen deed":                {[]change{choosesDeed, says(MarkLive, "2 posts moved to the bin.")}, Accepted, EffectStated},
	"the verb of another deed":                 {[]change{choosesDeed, says(MarkLive, "2 posts moved to the queue.")}, Uncertain, ""},
	"a check that stopped the write":           {[]change{asksFirst, says(Unmarked, "Ada Lovelace izena hartuta dago.")}, Uncertain, ""},
	"a check that marked the field":            {[]change{asksFirst, says(MarkInvalid, "Izena hartuta dago.")}, NotAccepted, ""},
	"a search that finds nothing":              {[]change{asksFirst, presses("Search"), says(Unmarked, "Ada Lovelace ez da aurkitu.")}, Accepted, EffectShown},
	"the button's verb, and an article":        {[]change{presses("Add to basket"), says(MarkLive, "Added to your basket")}, Accepted, EffectStated},
	"a dialog that is prepared":                {[]change{presses("Save…"), opensDialog}, NextStep, ""},
	"a dialog after other values":              {[]change{opensDialog}, Uncertain, ""},
	"credentials in a header":                  {[]change{signsInByHeader(200)}, Accepted, EffectChanged},
	"wrong credentials in a header":            {[]change{signsInByHeader(401)}, NotAccepted, ""},
	"a switch, under a notice that stays":      {[]change{stars, reloadsWith(Topic{Changed: true, Flipped: true})}, Accepted, EffectReadBack},
	"a button gone, under a notice that stays": {[]change{stars, reloadsWith(Topic{Changed: true})}, Uncertain, ""},
	"a lasting remark about a value":           {[]change{says(Unmarked, unknownWords+" Ada Lovelace"), rereads(blankForm, "<p>"+unknownWords+" Ada Lovelace</p>")}, Uncertain, ""},
	"a search with a forgery token":            {[]change{presses("Search"), follows("/form?name=Ada+Lovelace&email=ada@example.org&csrf=b1"), says(Unmarked, "Ada Lovelace ez da aurkitu.")}, Accepted, EffectShown},
	"a colour, far from the form":              {[]change{longPage, says(MarkRed, unknownWords+".")}, Uncertain, ""},
	"a colour, on a bare page":                 {[]change{says(MarkRed, unknownWords+".")}, NotAccepted, ""},
	"a POST that opens a form":                 {[]change{stars, bringsAField}, "", ""},
	"a control that goes as a field comes":     {[]change{stars, bringsAField, flips, says(Unmarked, unknownWords)}, Uncertain, ""},
	"a sign-in, and one more step":             {[]change{signsInUnder(1)}, NextStep, ""},
	"a sign-in, and an app's tip":              {[]change{signsInUnder(3)}, Accepted, EffectChanged},
	"a record that its list has lost":          {[]change{deletesSeven, says(MarkLive, unknownWords), refetches(`[{"id":7},{"id":8}]`, `[{"id":8}]`)}, Accepted, EffectReadBack},
	"a list that has lost another":             {[]change{deletesSeven, says(MarkLive, unknownWords), refetches(`[{"id":7},{"id":8}]`, `[{"id":7}]`)}, Uncertain, ""},
	"a job that still runs":                    {[]change{polls("running"), says(MarkLive, "Saved")}, Uncertain, ""},
	"a job that failed":                        {[]change{polls("failed"), says(MarkLive, "Saved")}, Failed, ""},
	"a job that succeeded":                     {[]change{polls("succeeded")}, Accepted, EffectReturned},
	"a star that flips":                        {[]change{stars, flips}, Accepted, EffectChanged},
	"a star that stays":                        {[]change{stars}, Uncertain, ""},
	"a star, acknowledged":                     {[]change{stars, answers(204, "")}, Accepted, EffectChanged},
	"a star that flips under a 409":            {[]change{stars, flips, answers(409, "")}, NotAccepted, ""},
	"a star that flips under an alert":         {[]change{stars, flips, says(MarkLive, unknownWords)}, Uncertain, ""},
	"a row that the server has lost":           {[]change{stars, says(MarkLive, unknownWords), rereads("<li><b>Tide tables</b><a>Star</a><li>Moon", "<li>Moon")}, Accepted, EffectReadBack},
	"values need more than a 204":              {[]change{answers(204, "")}, Uncertain, ""},
	"a layout":                                 {[]change{stars, func(o *Observation) { o.Exchanges[0].Payload = `{"sidebar":{"width":200}}` }}, "", ""},
	"a question":                               {[]change{stars, func(o *Observation) { o.Exchanges[0].Payload = `{"query":"query { tides }"}` }}, "", ""},
	"a question under a word of success":       {[]change{stars, sends(`{"method":"get"}`), says(MarkLive, "Saved", unknownWords)}, Uncertain, ""},
	"a record's own word for a question":       {[]change{stars, sends(`{"nodes":[{"id":1},{"id":2,"method":"get"}]}`)}, Uncertain, ""},
	"a box that only the browser turned":       {[]change{stars, turnsOn, rereads(boxes("", ""), boxes("", ""))}, Uncertain, ""},
	"a box that the server has turned":         {[]change{stars, turnsOn, rereads(boxes("", ""), boxes("", "checked"))}, Accepted, EffectReadBack},
	"boxes as on the page, one of them new":    {[]change{stars, turnsOn, rereads("<input type=checkbox>", boxes("", "checked"))}, Accepted, EffectReadBack},
	"a box that went the other way":            {[]change{stars, turnsOn, rereads(boxes("checked", ""), boxes("", ""))}, Uncertain, ""},
	"half the values, over a byline":           {[]change{landsOn(unknownWords), rereads(blankForm, "<p>Ada Lovelace")}, Accepted, EffectReadBack},
	"half the values, over a sentence":         {[]change{landsOn(unknownWords + "."), rereads(blankForm, "<p>Ada Lovelace")}, Uncertain, ""},
	"values that stood in the form":            {[]change{unchanged, rereads(oldProfile, newProfile)}, Accepted, EffectReadBack},
	"values that stood on the server":          {[]change{unchanged, rereads(newProfile, newProfile)}, Uncertain, ""},
	"a short error, and the old record":        {[]change{longPage, says(MarkError, "Pasahitz okerra"), near, rereads(oldProfile, oldProfile)}, NotAccepted, ""},
	"values that went as they were typed":      {[]change{syncs("Ada Lovelace", "ada@example.org"), says(MarkLive, "Saved")}, Accepted, EffectStated},
	"a value that never went":                  {[]change{syncs("Ada Lovel", "ada@example.org"), says(MarkLive, "Saved")}, Uncertain, ""},
	"a number among bytes":                     {[]change{alsoSends(typed("Seats", "", "2"), `"a":0`), sends("\x12\x0cAda Lovelace\x1a\x0fada@example.org(\x04"), says(MarkLive, "Saved")}, Accepted, EffectStated},
	"a record's form that speaks of codes":     {[]change{redirects("/people/7/edit"), says(MarkSuccess, "Saved."), says(MarkData, "Two-factor authentication"), func(o *Observation) { o.Page.NewFields = 24 }}, Accepted, EffectStated},
	"a list and its count":                     {[]change{says(Unmarked, "Guztira 3 lagun daude."), rereads("<p>Guztira 2 lagun daude."+blankForm, "<p>Guztira 3 lagun daude."+listed)}, Accepted, EffectReadBack},
	"a file that went ahead as bytes": {[]change{stars, sendsAhead("leaf.png"), says(MarkSuccess, unknownWords), func(o *Observation) {
		o.Sources = []Source{{URL: site + "/files", Document: true, Fresh: true, Again: &Reread{Status: 200, Body: "<li>leaf.png"}}}
	}}, Accepted, EffectReadBack},
	"a new row that was not sent":               {[]change{says(MarkItem, "Ada Lovelace", "Not sent")}, Uncertain, ""},
	"a link that is a sentence":                 {[]change{stars, flips, says(MarkData, unknownWords+"."), near}, Uncertain, ""},
	"a new row":                                 {[]change{says(MarkItem, "Ada Lovelace", "Not started")}, Accepted, EffectShown},
	"a new row, and a bare no":                  {[]change{answers(200, `{"ondo":false}`), says(MarkItem, "Ada Lovelace")}, Uncertain, ""},
	"a new row, and a bare code":                {[]change{answers(200, `{"code":4001}`), says(MarkItem, "Ada Lovelace")}, Uncertain, ""},
	"a new row, and no error":                   {[]change{answers(200, `{"error":false}`), says(MarkItem, "Ada Lovelace")}, Accepted, EffectShown},
	"a deletion that counts none":               {[]change{stars, flips, answers(200, `{"deletedCount":0}`)}, Uncertain, ""},
	"a question that creates":                   {[]change{stars, sends(`{"action":"token"}`), answers(201, "")}, Accepted, EffectChanged},
	"an amount with its unit":                   {[]change{enters(typed("Sum", "sum", "7"), `{"sum":"7"}`), says(MarkLive, unknownWords), rereads("<li>2.00 EUR", "<li>2.00 EUR<li>7.00 EUR")}, Accepted, EffectReadBack},
	"another amount":                            {[]change{enters(typed("Sum", "sum", "7"), `{"sum":"7"}`), says(MarkLive, unknownWords), rereads("<li>2.00 EUR", "<li>2.00 EUR<li>0.07 EUR")}, Uncertain, ""},
	"a record's page with a tab for code":       {[]change{redirects("/people/7"), says(MarkHeading, "Ada Lovelace"), longPage, onlyOldRows, says(MarkData, "Code"), bringsAField}, Accepted, EffectShown},
	"a field for a code":                        {[]change{redirects("/people/7"), says(MarkHeading, "Ada Lovelace"), bringsAField, func(o *Observation) { o.Page.Labels = []string{"Code"} }}, NextStep, ""},
	"a name in a list that may have had it":     {[]change{redirects("/people"), onlyName, says(MarkLive, unknownWords), hasNow("<li>Ada Lovelace")}, Uncertain, ""},
	"two values in such a list":                 {[]change{redirects("/people"), says(MarkLive, unknownWords), hasNow(listed)}, Accepted, EffectReadBack},
	"a name on a record's own page":             {[]change{redirects("/people/7"), onlyName, says(MarkLive, unknownWords), hasNow("<h1>Ada Lovelace")}, Accepted, EffectReadBack},
	"an address made of the name":               {[]change{redirects("/ada-lovelace/home"), onlyName, says(Unmarked, unknownWords+"."), hasNow("<h1>Ada Lovelace</h1><p>" + unknownWords + ".")}, Accepted, EffectReadBack},
	"a numbered page that keeps a sentence":     {[]change{redirects("/orders/1042"), onlyName, says(Unmarked, unknownWords+"."), hasNow("<h1>Ada Lovelace</h1><p>" + unknownWords + ".")}, Uncertain, ""},
	"a choice that went as an id":               {[]change{stars, choosesJapanByID, rereads("<li>Peru", "<li>Peru<li>Japan")}, Accepted, EffectReadBack},
	"a choice that another write may have sent": {[]change{stars, choosesJapanByID, rereads("<li>Peru", "<li>Peru<li>Japan"), func(o *Observation) { o.Sources[0].Since = slices.Clone(o.Exchanges) }}, Uncertain, ""},
	"a list that the removal left empty":        {[]change{stars, confirmsDeletion(404), says(MarkSuccess, "Image deleted."), says(Unmarked, "You have not uploaded any images.")}, Accepted, EffectReadBack},
	"no row changed": {[]change{says(MarkLive, "Saved"), func(o *Observation) {
		x := &o.Exchanges[0]
		x.Method, x.URL, x.Body = "PATCH", site+"/rest/people?id=eq.4", "[]"
	}}, Uncertain, ""},
	"another site's failure": {[]change{func(o *Observation) {
		o.Page.From, o.Page.URL = "https://shop.co.uk/", "https://shop.co.uk/"
		o.Exchanges = []Exchange{{Method: "GET", URL: "https://ads.co.uk/banner", Status: 500}}
	}}, NoEffect, ""},
}

func TestSuccessNeedsProof(t *testing.T) {
	for name, c := range proofs {
		got := Judge(silent(c.changes...))
		if got.Verdict != c.want || got.Effect != c.effect || (got.Missing != "") != (c.want == Uncertain) {
			t.Errorf("%s: %s by %q (%s; missing %q), want %s by %q", name, got.Verdict, got.Effect, got.Reason, got.Missing, c.want, c.effect)
		}
	}
}

func TestIgnoranceNeverRaisesAVerdict(t *testing.T) {
	var cases [][]change
	for _, c := range proofs {
		cases = append(cases, c.changes)
	}
	for _, body := range []string{`{"ok":false}`, `{"id":7,"name":"Ada Lovelace","errors":["no"]}`, "{\"a\":1}\n{\"error\":\"no\"}"} {
		cases = append(cases, []change{answers(200, body), says(MarkLive, "Saved")})
	}
	// stays reports whether no case that was not accepted becomes so by a change.
	stays := func(spoil change) bool {
		return !slices.ContainsFunc(cases, func(changes []change) bool {
			return Judge(silent(changes...)).Verdict != Accepted && Judge(silent(append(slices.Clone(changes), spoil)...)).Verdict == Accepted
		})
	}
	unknown := gen.RegexMatch(`([bdgkz][aeiou]){3,4}( ([bdgkz][aeiou]){3,4}){0,8}\.?`)
	parameters := gopter.DefaultTestParametersWithSeed(7)
	parameters.MinSuccessfulTests = 40 // each runs every case
	p := gopter.NewProperties(parameters)
	p.Property("unknown text", prop.ForAll(func(text string, mark Mark, count int, first bool) bool {
		return stays(func(o *Observation) {
			added := slices.Repeat([]Notice{{Text: text, Mark: mark}}, count)
			if o.Page.Notices = slices.Concat(o.Page.Notices, added); first {
				o.Page.Notices = slices.Concat(added, o.Page.Notices)
			}
		})
	}, unknown, gen.OneConstOf(Unmarked, MarkHeading, MarkLive, MarkSuccess, MarkItem, MarkRed), gen.IntRange(1, 15), gen.Bool()))
	p.Property("a cut body", prop.ForAll(func(at int) bool {
		return stays(func(o *Observation) {
			x := &o.Exchanges[0]
			x.Body, x.Cut = x.Body[:at%(len(x.Body)+1)], true
		})
	}, gen.IntRange(0, 1000)))
	p.TestingRun(t)
	for name, drop := range map[string]change{
		"the page":     func(o *Observation) { o.Page = Page{From: o.Page.From, URL: o.Page.From, Unseen: true} },
		"the answer":   func(o *Observation) { o.Exchanges[0].Status, o.Exchanges[0].Body, o.Exchanges[0].Pending = 0, "", true },
		"the payload":  func(o *Observation) { o.Exchanges[0].Payload, o.Exchanges[0].Cut = "", true },
		"the requests": func(o *Observation) { o.Exchanges = nil },
		"the polls":    func(o *Observation) { o.Exchanges = o.Exchanges[:1] },
		"the subject":  func(o *Observation) { o.Page.Subject = Topic{} },
	} {
		if !stays(drop) {
			t.Errorf("dropping %s raises a verdict", name)
		}
	}
}

func TestOnlyAMuteAnswerHasAnAcceptedWriteChecked(t *testing.T) {
	for body, want := range map[string]bool{"": true, `{"ok":true}`: false, storedRecord: false} {
		o := silent(answers(200, body), says(MarkLive, "Saved"))
		o.Exchanges[0].URL = site + "/api/me"
		o.Sources = []Source{{URL: o.Exchanges[0].URL, Known: true, Before: oldRecord}, {URL: site + "/form", Document: true, Known: true}}
		if got := Judge(o); got.Verdict != Accepted || got.Rereads != want || got.Reread != 0 {
			t.Errorf("%q: %s, asks again: %v, for source %d", body, got.Verdict, got.Rereads, got.Reread)
		}
	}
}

func TestOnlyHarmlessGETsAreRepeated(t *testing.T) {
	for address, want := range map[string]bool{
		"/form": true, "/api/people": true, "/index.php?title=Tides&action=edit": true,
		"/logout": false, "/people/7/delete": false, "/index.php?action=delete&id=7": false, "/api/vote?id=7": false,
		"/invite?token=9f86d081884c7d659a2feaa0c55ad015": false,
	} {
		o := silent()
		o.Sources = []Source{{URL: site + address, Known: true, OfPage: true, Before: "<p>Tides</p>"}}
		if got := Judge(o); got.Rereads != want {
			t.Errorf("%s: asks for it again: %v", address, got.Rereads)
		}
	}
	elsewhere := silent()
	elsewhere.Sources = []Source{{URL: site + "/berretsi/7", Document: true, Known: true}}
	if Judge(elsewhere).Rereads {
		t.Error("an unrelated page that was opened earlier is asked for again")
	}
	proven := saved()
	proven.Sources = []Source{{URL: site + "/form", Known: true}}
	if Judge(proven).Rereads {
		t.Error("a write that is proven is looked up")
	}
}

func TestLateWrites(t *testing.T) {
	post := func(id, path, payload string, status int) Exchange {
		return Exchange{ID: id, Method: "POST", URL: site + path, Payload: payload, Status: status, Background: true}
	}
	job := post("old", "/export", `{"all":true}`, 202)
	job.Body = `{"jobId":"j1"}`
	for name, c := range map[string]struct {
		exchanges []Exchange
		want      []Verdict
	}{
		"an autosave that is refused": {[]Exchange{post("", "/autosave", `{"title":"x"}`, 400)}, []Verdict{NotAccepted}},
		"one that is stored":          {[]Exchange{post("", "/autosave", `{"title":"x"}`, 200)}, nil},
		"one that is made up for":     {[]Exchange{post("", "/autosave", `{"title":"x"}`, 500), post("", "/autosave", `{"title":"xy"}`, 200)}, nil},
		"one that was told":           {[]Exchange{post("old", "/autosave", `{"title":"x"}`, 500), post("", "/autosave", `{"title":"x"}`, 500)}, nil},
		"noise":                       {[]Exchange{post("", "/collect", `{"a":1}`, 500), post("", "/ping", `{"a":1}`, 500), post("", "/layout", `{"a":1}`, 500), post("", "/inbox", `{}`, 500)}, nil},
		"a job that fails":            {[]Exchange{job, {Method: "GET", URL: site + "/jobs/j1", Status: 200, Body: `{"state":"failed"}`}}, []Verdict{Failed}},
	} {
		var got []Verdict
		for _, j := range JudgeLate(site+"/edit", c.exchanges, func(x Exchange) bool { return x.ID != "old" }) {
			got = append(got, j.Verdict)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestAQueryCanSayThatALinkSignsOut(t *testing.T) {
	for target, want := range map[string]bool{"/index.php?id=start&do=logout": true, "/help?next=/logout": false} {
		if got := OfferOf([]Link{{Name: "Irten", Target: target}}); got.SignOut != want {
			t.Errorf("%s: %+v", target, got)
		}
	}
}
