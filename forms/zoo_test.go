//go:build interop

package forms_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

// zoo lists, for each page of scripts/interop/zoo, lines of the form
// "Key=value -> name=what the server must receive". With "-/>" the page cannot
// or will not hold the value, and the key must not be called filled.
var zoo = map[string]string{
	"monaco": `Script=$python -> context=$python
		Module=$python -> area=$python
		Listing=$listing -> long=$listing
		Scratch= -> empty=
		Locked=new -/> locked=new
		Cut=$listing -/> cut=$listing`,
	"code-editors": `Five=$python -> five=$python
		Five long=$listing -> fivelong=$listing
		Five editable=$listing -> editable=$listing
		Six=$python -> six=$python
		Six long=$listing -> sixlong=$listing
		Six bare=$listing -> bare=$listing
		Ace=$python -> ace=$python
		Ace long=$listing -> acelong=$listing
		Ace scratch= -> aceempty=`,
	"rich-editors": `ProseMirror=$prose -> prose=$prose
		Marks=2 *times* 3 is **six** in all -> marks=2 *times* 3 is **six** in all
		Lexical=$prose -> lexical=$prose
		Draft=$prose -> draft=$prose
		Slate=$prose -> slate=$prose
		Blocks=$prose -> blocks=$prose
		Fresh blocks=$prose -> fresh=$prose`,
	"pattern-values": `Temperature=21.5 -> heat=21.5
		Minimum price=42 -> low=42
		Maximum price=399 -> high=399
		Spiciness=Mild -> spice=1
		Sweetness=Cloying -/> sweet=4
		Rating=4 stars -> stars=4 stars
		Day of travel=2027-03-31 -> day=31
		Adults=3 -> adults=3
		All condiments=no -> condiments=false
		Notifications=on -> notify=true
		Every row=no -> rows=false
		Home=Niger -> home=Niger
		Anywhere=Atlantis -> anywhere=Atlantis
		Market=Guinea -> market=Guinea`,
	"pattern-tools": `Bold=yes -> bold=true
		Italic=no -> italic=false
		Alignment=Centre -> align=Centre
		Font=Cursive -> font=Cursive
		Font size=18 -> size=18
		Night mode=on -> checkbox=true
		Find=tide -> text=tide
		Text=words -> textarea=words
		Mute=yes -> mute=true
		Side panel=45 -> panel=45
		Rulers=yes -> rulers=true
		Zoom=Actual -> zoom=Actual
		File=budget.txt -> file=Projects/Old/budget.txt
		Note=Letters / notes.txt -> note=Letters/notes.txt
		Twin=notes.txt -/> twin=Letters/notes.txt
		Archive=bank.txt -> archive=Letters/bank.txt
		Backup=budget.txt|bank.txt -> backup=Projects/Old/budget.txt|Letters/bank.txt
		Office=Lima -> office=Lima`,
	"hook-form": `Name=Ada -> name=Ada
		Age=36 -> age=36
		Born=10 December 1990 -> born=1990-12-10
		Plan=Pro -> plan=Pro
		Terms=yes -> terms=true
		Nickname=Countess -/> nick=Countess
		Country=Guinea -> country=id-Guinea
		Residence=Niger -> fixed=id-Niger
		Colours=Red|Green -> colours=id-Red|id-Green
		Origin=India -> origin=id-India
		Topics=Go|Rust -> topics=id-Go|Rust
		Broken=India -/> broken=id-India
		Code=481516 -> code=481516`,
	"mui": `Name=Ada -> name=Ada
		Bio=Wrote notes -> bio=Wrote notes
		Country=Guinea -> country=id-Guinea
		Colours=Red|Green -> colours=id-Red|id-Green
		Origin=osterreich -> origin=Österreich
		Visited=Niger|India -> visited=Niger|India
		Anywhere=Atlantis -> free=Atlantis
		Strict=Atlantis -/> strict=Atlantis
		Terms=yes -> terms=true
		News=no -> news=false
		Size=Large -> size=l
		Volume=42 -> volume=42
		Stars=4 -> stars=4`,
	"antd": `Name=Ada -> name=Ada
		Guests=3 -> guests=3
		Capped=30 -/> capped=30
		Country=Niger -> country=id-Niger
		Origin=Guinea -> origin=id-Guinea
		Room=Room 310 -> room=id-Room 310
		Colours=Red|Green -> colours=id-Red|id-Green
		Absent=Guin -/> absent=Guin
		Start=2026-03-04 -> start=2026-03-04
		End=1999-12-31 -> end=1999-12-31
		Size=Large -> size=Large
		Extras=Wifi, Cot -> extras=Wifi|Cot
		News=on -> news=true
		Volume=42 -> volume=42
		Code=4815 -> code=4815`,
	"radix": `Country=Guinea -> country=id-Guinea
		Absent=Guin -/> absent=Guin
		Terms=yes -> terms=true
		News=no -> news=false
		Size=Large -> size=Large
		Volume=42 -> volume=42
		Code=4815 -> code=4815`,
	"vue-form": `nom=Zoé -> name=Zoé
		Ville=Nîmes -> city=Nîmes
		age=36 -> age=36
		Pays=Niger -> country=Niger
		Couleurs=Red|Blue -> colours=Red|Blue
		Numero de TVA=FR123 -> vat=FR123
		Société=oui -> firm=true
		Sigle=SNCF -/> short=SNCF`,
	"enhanced": `Choices country=Guinea -> c1=id-Guinea
		Choices plain=Niger -> c2=id-Niger
		Choices colours=Red|Green -> c3=id-Red|id-Green
		Choices tags=a|b -> c4=a,b
		Select2 country=Guinea -> s1=id-Guinea
		Select2 colours=Red|Green -> s2=id-Red|id-Green
		Select2 remote=India -> s3=id-India
		Select2 absent=Guin -/> s4=Guin
		Tom country=Niger -> t1=id-Niger
		Tom colours=Red, Green -> t2=id-Red|id-Green`,
	"roleless": `Country=Guinea -> country=id-Guinea
		Origin=Niger -> origin=id-Niger
		Colours=Red|Green -> colours=id-Red,id-Green
		Absent=Guin -/> absent=Guin
		Residence=India -> residence=id-India
		Start=2026-03-04 -> start=04/03/2026`,
	"inputs": `Arrival=2026-03-04 -> arrival=2026-03-04
		Geburtstag=1985-05-31 -> birth=1985-05-31
		Departure=2026-04-03 -> typed=03/04/2026
		Limited=2026-01-25 -/> limited=2026-01-25
		Phone=4155550123 -> phone=+1 (415) 555-0123
		Short phone=55501 -/> short=55501
		Betrag=1234.5 -> amount=1234.5
		Card number=4242424242424242 -> card=4242 4242 4242 4242
		Expiry=2028-03 -> expiry=03/28
		Mobile=+447400123456 -> mobile=+447400123456
		Office=+49 30 901820 -> office=+4930901820
		Keywords=tide|wind -> tags=tide,wind
		Story=Once upon\na time -> story=Once upon\na time
		Notes=first\nsecond -> notes=first\nsecond`,
	"shoelace": `Name=Ada -> name=Ada
		Short=abcd -/> short=abcd
		Born=1990-12-10 -> born=1990-12-10
		Bio=Wrote notes -> bio=Wrote notes
		Country=Guinea -> country=Guinea
		Colours=Red|Green -> colours=Red|Green
		Size=Large -> size=l
		Terms=yes -> terms=on
		News=yes -> news=on
		Volume=42 -> volume=42`,
	"govuk": `Full name=Ada -> name=Ada
		When was your passport issued=2019-03-04 -> Month=3
		How should we contact you=Email -> contact=Email
		Email address=ada@example.test -> address=ada@example.test
		Which waste do you carry=Farm|Glass -> waste=Farm|Glass
		Country=Guinea -> country=id-Guinea
		Absent=Guin -/> absent=Guin
		Anywhere=Atlantis -> free=Atlantis`,
	"material-web": `Name=Ada -> name=Ada
		Country=Guinea -> country=id-Guinea
		Terms=yes -> terms=on
		News=yes -> news=on
		Size=Large -> size=l
		Volume=42 -> volume=42`,
	"headless": `Country=Guinea -> country=Guinea
		Origin=Niger -> origin=Niger
		News=yes -> news=true
		Birthplace=India -> birth=India
		Absent=Atlantis -/> absent=Atlantis
		Residence=Niger -> residence=Niger
		Start=2026-03-04 -> start=2026-03-04`,
	"aria": `Country=Guinea -> country=Guinea
		Origin=Niger -> origin=Niger
		Price=1234.5 -> price=1234.5
		Born=1990-12-01 -> born=1990-12-01
		Einzug=2026-03-04 -> german=2026-03-04
		Alarm=21:05 -> time=21:05:00
		Terms=yes -> terms=true
		Size=Large -> size=l`,
	"mantine": `Country=Guinea -> country=id-Guinea
		Origin=Niger -> origin=id-Niger
		Colours=Red|Green -> colours=id-Red|id-Green
		Topics=Go|Rust -> tags=Go|Rust
		Anywhere=Atlantis -> free=Atlantis
		Price=1234.5 -> price=1234.5
		News=yes -> news=true
		Volume=42 -> volume=42
		Code=4815 -> code=4815`,
	"element-plus": `姓名=张伟 -> name=张伟
		国家=Guinea -> country=id-Guinea
		出生地=Niger -> origin=id-Niger
		颜色=Red|Green -> colours=id-Red|id-Green
		日期=2026年3月4日 -> start=2026-03-04
		人数=3 -> guests=3
		通知=是 -> news=true
		尺寸=大 -> size=l
		标签=Go|Rust -> tags=Go|Rust`,
	"vuetify": `Name=Ada -> name=Ada
		Country=Guinea -> country=Guinea
		Room=Room 120 -> room=Room 120
		Origin=Niger -> origin=Niger
		Colours=Red|Green -> colours=Red|Green
		Terms=yes -> terms=true
		Size=Large -> size=l
		Volume=42 -> volume=42
		Code=4815 -> code=4815`,
	"dialogs": `Name=Ada -> name=Ada
		Framework=Niger -> country=Niger
		Absent=Guin -/> absent=Guin
		Day=2026-03-04 -> day=2026-03-04
		Residence=India -> residence=India
		Note=last -> note=last`,
	"mui-dialog": `Country=Guinea -> country=Guinea
		Absent=Guin -/> absent=Guin
		Colours=Red, Green -> colours=Red|Green
		Strict=Atlantis -/> strict=Atlantis
		Visited=Niger|India|Guinea -> visited=Niger|India|Guinea
		Born=1990-12-01 -> born=1990-12-01
		Billing=Yearly -> billing=y
		Note=last -> note=last`,
	"primevue": `Visited=Niger|India|Guinea|Germany -> visited=Niger|India|Guinea|Germany
		Country=Guinea -> country=Guinea
		Origin=Niger -> origin=Niger
		Colours=Red|Green -> colours=Red|Green
		Birthplace=India -> birth=India
		Start=2026-03-04 -> start=2026-03-04
		Price=1234.5 -> price=1234.5
		Phone=4155550123 -> phone=(415) 555-0123`,
	"jquery-ui": `Country=Guinea -> country=id-Guinea
		Origin=Niger -> origin=Niger
		Guests=3 -> guests=3
		Start=2026-03-04 -> start=2026-03-04
		Size=Large -> size=l
		Terms=yes -> terms=on`,
	"ionic": `Name=Ada -> name=Ada
		Country=Guinea -> country=id-Guinea
		Colours=Red|Green -> colours=id-Red,id-Green
		Origin=Niger -> origin=id-Niger
		Paint=Red -> sheet=id-Red
		Absent=Guin -/> absent=Guin
		Terms=yes -> terms=on
		News=yes -> news=on
		Volume=42 -> volume=42
		Size=Large -> size=l`,
	"vaadin": `Start=2026-03-04 -> start=2026-03-04
		Born=1990-12-01 -> born=1990-12-01
		Alarm=21:05 -> alarm=21:05
		Country=Guinea -> country=id-Guinea
		Room=Room 310 -> room=Room 310
		Absent=Guin -/> absent=Guin
		Colours=Red|Green -> colours=Red|Green
		Size=Large -> size=l
		Terms=yes -> terms=true`,
	"menus": `Sort=Oldest -> sort=Oldest
		Columns=Size|Owner -> columns=Name|Size|Owner
		Panels / Grid=no -> panels=Rulers
		View=Actual -> zoom=Actual
		Theme=Dark -/> stuck=Dark
		Actions=Delete -/> deleted=true
		Density=Roomy -> density=Roomy
		Days=Monday|Friday -> days=Monday|Friday
		Note=last -> note=last`,
	"antd-more": `Office=Europe / Norway / Bergen -> office=Europe|Norway|Bergen
		Depot=Lima -> depot=Lima
		Stars=4 -> stars=4
		Period=Weekly -> period=Weekly
		Alarm=21:05 -> alarm=21:05
		Topics=Go|Rust -> topics=Go|Rust
		Anywhere=Atlantis -> free=Atlantis
		Message=Thanks, @ada -> message=Thanks, @ada`,
	"primevue-more": `Gain=42 -> gain=42
		Colour=Red -> colour=Red
		Paints=Red|Green -> paints=Red|Green
		Stars=4 -> stars=4
		Trip=Return -> trip=Return
		Locked=yes -> locked=true
		Office=Bergen -> office=Bergen
		Depot=Lima -> depot=Lima`,
	"aria-more": `Tags=Red|Green -> tags=Red|Green
		Paint=Red -> list=Red
		Inks=Red|Blue -> rows=Red|Blue
		Alignment=Right -> align=Right
		Office=Lima -> office=Lima
		Price / From=42 -> price=42|90
		Day=2026-03-04 -> day=2026-03-04
		Delivery=Pick up -> tab=Pick up
		Layout=Cards -> view=Cards
		Style=Bold|Small -> style=Bold|Small`,
	"element-more": `Office=Norway / Bergen -> office=Norway|Bergen
		Depot=Lima -> depot=Lima
		Room=Room 120 -> room=Room 120
		Slot=14:30 -> slot=14:30
		Alarm=21:05 -> alarm=21:05
		Month=2027-03 -> month=2027-03
		Stars=4 -> stars=4
		Volume=42 -> volume=42
		Period=Weekly -> period=Weekly
		Inks=Red|Green -> inks=Red|Green
		Topics=Go|Rust -> topics=Go|Rust`,
	"vuetify-more": `Topics=Red|Mauve -> topics=Red|Mauve
		Guests=3 -> guests=3
		Start=2026-03-04 -> start=2026-03-04
		News=yes -> news=true
		Bio=Wrote\nnotes -> bio=Wrote\nnotes
		Stars=4 -> stars=4`,
	"mantine-more": `Period=Weekly -> period=Weekly
		Stars=4 -> stars=4
		Inks=Red|Green -> inks=Red|Green
		Accent=#00aa55 -> accent=#00aa55
		Plan=Team -> plan=Team
		Extras=Wifi|Cot -> extras=Wifi|Cot
		Lowest price=42 -> price=42|90`,
	"shoelace-more": `Period=Weekly -> period=Weekly
		Stars=4 -> stars=4
		Office=Bergen -> office=Bergen`,
}

// zooTexts spells out the line breaks and the long texts of the zoo's lines.
func zooTexts() *strings.Replacer {
	var listing strings.Builder
	for i := range 400 {
		fmt.Fprintf(&listing, "%sstep(%d)\n", strings.Repeat("  ", i%4), i)
	}
	return strings.NewReplacer(`\n`, "\n", "$listing", listing.String(), "$prose", "Dear Zoë,\nthe tide (high) turns at 6.\nAda",
		"$python", "def greet(names):\n    for name in names:\n        if name:\n\t\t\tprint({'to': [name,\n  \"é\"]})\n\n    return (1,\n2)\n")
}

// zooBundles builds the zoo, unless READBACK_TEST_ZOO names a folder that it was built into.
func zooBundles(t *testing.T) string {
	if dir := os.Getenv("READBACK_TEST_ZOO"); dir != "" {
		return dir
	}
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "node", "build.mjs", dir)
	build.Dir = testkit.NPM(t, "zoo")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("bundling the zoo: %v\n%s", err, out)
	}
	return dir
}

// openZoo opens a page of the zoo, once it shows a field.
func openZoo(t *testing.T, bundles http.Handler, page string) (*browser.Tab, *fixtures.Server) {
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".") {
			bundles.ServeHTTP(w, r)
		} else if r.URL.Path == "/" {
			fmt.Fprintf(w, `<!doctype html><html lang=en><meta charset=utf-8><link rel=stylesheet href=%[1]s.css><div id=app></div><script type=module src=%[1]s.js></script>`, page)
		}
	}))
	tab := browsertest.Tab(t, server.URL)
	testkit.Eventually(t, "the form", func() bool {
		all, err := forms.InspectWhole(t.Context(), tab)
		return err == nil && len(all) > 0 && len(all[0].Fields) > 0
	})
	return tab, server
}

// A slider with no role says nothing of its value, so it is no field. It has a ref, and takes keys.
func slideByRef(t *testing.T, bundles http.Handler) {
	tab, server := openZoo(t, bundles, "jquery-ui")
	mustFill(t, tab, "Volume=12", "UNMATCHED", forms.FillOptions{})
	view, err := snapshot.Take(t.Context(), tab, snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	handle := regexp.MustCompile(`Volume\s+\w+ \[(e\d+)\]`).FindStringSubmatch(view.Compact())
	if handle == nil {
		t.Fatalf("the handle has no ref:\n%s", view.Compact())
	}
	clickInZoo(t, tab, handle[1])
	if err := tab.Keyboard().Press(t.Context(), "End"); err != nil {
		t.Fatal(err)
	}
	clickInZoo(t, tab, "Send")
	testkit.Eventually(t, "the submission", func() bool { return len(server.Writes()) > 0 })
	if got := server.Writes()[0].Form.Get("volume"); got != "100" {
		t.Errorf("the server received a volume of %q", got)
	}
}

func clickInZoo(t *testing.T, tab *browser.Tab, target string) {
	t.Helper()
	el, err := tab.Resolve(t.Context(), target)
	if err == nil {
		err = el.Click(t.Context(), browser.ClickOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestInteropZoo(t *testing.T) {
	bundles := http.FileServer(http.Dir(zooBundles(t)))
	t.Run("a slider with no role", func(t *testing.T) {
		t.Parallel()
		slideByRef(t, bundles)
	})
	var right, total atomic.Int32
	t.Cleanup(func() {
		t.Logf("%d of %d fields reached the server right and were called filled", right.Load(), total.Load())
	})
	for page, lines := range zoo {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			tab, server := openZoo(t, bundles, page)
			rows := strings.Split(lines, "\n")
			var entries []forms.Entry
			for i, row := range rows {
				rows[i] = zooTexts().Replace(strings.TrimSpace(row))
				given, _, _ := strings.Cut(strings.Replace(rows[i], "-/>", "->", 1), " -> ")
				entries = append(entries, parseEntries(given)...)
			}
			report, err := forms.Fill(t.Context(), tab, entries, forms.FillOptions{})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(explain(report))
				}
			})
			clickInZoo(t, tab, "Send")
			testkit.Eventually(t, "the submission", func() bool { return len(server.Writes()) > 0 })
			for i, row := range rows {
				name, want, _ := strings.Cut(row[strings.Index(row, "> ")+2:], "=")
				got := server.Writes()[0].Form[name]
				arrived := slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.SplitSeq(want, "|")))
				possible, verdict := !strings.Contains(row, "-/>"), report.Results[i].Verdict
				if possible {
					total.Add(1)
				}
				switch {
				case verdict.OK() && !arrived:
					t.Errorf("FALSE SUCCESS: %.200q is %s, and the server received %.200q", row, verdict, got)
				case possible != verdict.OK():
					t.Errorf("%.200q is %s, and the server received %.200q", row, verdict, got)
				case possible:
					right.Add(1)
				}
			}
		})
	}
}
