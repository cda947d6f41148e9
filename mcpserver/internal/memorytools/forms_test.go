package memorytools_test

import (
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
)

var ada = map[string]string{
	"first name": "Ada", "last name": "Okafor", "email": "ada@example.com", "phone": "0131 496 0000", "street": "12 Harbour Road",
	"city": "Leith", "postcode": "EH6 6QW", "country": "Scotland", "date of birth": "1990-03-04", "employer": "Tidewater Ltd",
	"club": "M-20417", "car": "SK19 XYZ", "diet": "Vegetarian", "allergy": "Peanuts",
}

func choice(label, name, more string, options ...string) string {
	return `<p><label>` + label + ` <select name=` + name + ` ` + more + `><option value="">Choose</option><option>` + strings.Join(options, "</option><option>") + `</option></select></label></p>`
}

func TestAuto(t *testing.T) {
	t.Parallel()
	s := at(t, t.TempDir(), mcpserver.MemoryConfig{})
	remember(s, ada)
	server := site(t, func(string) string {
		return input("Name", "n", "required") + input("Where do we write?", "w", "type=email autocomplete=email required") + input("Town", "t", "") +
			input("Work phone", "wp", "") + input("Password", "p", "type=password") + input("Comment", "c", "") +
			choice("Country", "country", `onchange="form.region.add(new Option('Lothian'))"`, "Wales", "Scotland") + choice("Region", "region", "") +
			section("Emergency contact", input("Full name", "a", "autocomplete=name"), input("Phone", "b", "type=tel autocomplete=tel"))
	})
	s.Want("ERROR no_fact", "form_fill", args{"url": server.URL, "values": args{"Town": "{{fact:towne}}"}})
	reply := s.Want(`"Where do we write?" = "ada@example.com" (fact "email", by autocomplete)`, "form_fill", args{"auto": "required"})
	lacks(t, reply, "Leith")
	s.Want("FILLED", "type", args{"target": "Comment", "text": "{{fact:first name + last name}} drives {{fact:car}}"})
	reply = s.Want("ACCEPTED", "form_fill", args{"auto": "all", "values": args{"Region": "Lothian"}, "submit": true})
	for _, want := range []string{`"Work phone": "{{fact:phone}}"`, `someone else: "Full name", "Phone"`} {
		if !strings.Contains(reply.Text, want) {
			t.Errorf("no %s", want)
		}
	}
	want := url.Values{
		"n": {"Ada Okafor"}, "w": {"ada@example.com"}, "t": {"Leith"}, "c": {"Ada Okafor drives SK19 XYZ"}, "country": {"Scotland"}, "region": {"Lothian"},
		"wp": {""}, "p": {""}, "a": {""}, "b": {""},
	}
	if got := lastPost(t, server); !reflect.DeepEqual(got, want) {
		t.Errorf("posted %v", got)
	}
	lacks(t, s.Want("14 facts.", "memory_list", nil), "playbook")
}

// Each site is taught on its first design and then met in its second.
var redesigns = []struct {
	before, after string
	taught        args
	want          map[string]string // the fact for each control of the second design; "" must stay empty
}{{
	input("Given name", "g", "") + input("Surname", "s", "") + input("Member number", "member_no", "") + input("Number plate", "q1", "") +
		choice("Meal", "q2", "", "Fish", "Vegetarian") + input("Where can we reach you?", "mail", ""),
	input("Promo code", "q1", "") + choice("Your meal", "q3", "", "Vegan", "Vegetarian", "Fish") + input("Last name", "f1", "") + input("First name", "f2", "") +
		input("Club card", "member_no", "") + input("Number plate (optional)", "q2", "") + input("E-mail address", "f3", "type=email") +
		section("Tell a friend", input("First name", "g", ""), input("E-mail address", "mail", "type=email")),
	args{"Given name": "Ada", "Surname": "{{fact:last name}}", "Member number": "M-20417", "Number plate": "{{fact:car}}", "Meal": "Vegetarian", "Where can we reach you?": "ada@example.com"},
	map[string]string{"q1": "", "q3": "diet", "f1": "last name", "f2": "first name", "member_no": "club", "q2": "car", "f3": "email", "g": "", "mail": ""},
}, {
	input("Straße", "a", "") + input("PLZ", "b", "") + input("Ort", "c", "") + input("Kundennummer", "kunde_nr", "") + input("Unverträglichkeiten", "allergien", "") +
		input("Geburtsdatum", "d", "type=date") + input("Arbeitgeber", "e", ""),
	section("Lieferadresse", input("Postleitzahl", "a", ""), input("Stadt", "b", ""), input("Straße und Hausnummer", "c", "")) + input("Ihre Kundennummer", "x1", "") +
		input("Unverträglichkeiten *", "x2", "") + input("Geburtsdatum", "x3", "type=date") + input("Lieferdatum", "d", "type=date") + input("Ihr Arbeitgeber", "x4", "") +
		input("Telefonnummer", "x5", "type=tel") + input("Geburtsort", "e", "") + section("Notfallkontakt", input("Telefonnummer", "x6", "type=tel")),
	args{
		"Straße": "{{fact:street}}", "PLZ": "{{fact:postcode}}", "Ort": "Leith", "Kundennummer": "{{fact:club}}", "Unverträglichkeiten": "Peanuts",
		"Geburtsdatum": "1990-03-04", "Arbeitgeber": "Tidewater Ltd",
	},
	map[string]string{"a": "postcode", "b": "city", "c": "street", "x1": "club", "x2": "allergy", "x3": "date of birth", "d": "", "x4": "employer", "x5": "phone", "e": "", "x6": ""},
}, {
	input("Who employs you?", "employer", "") + input("Vehicle registration", "v", "") + input("Daytime number", "phone", "") + input("Loyalty ID", "l", "") + input("City", "city", ""),
	input("Place of work", "employer", "") + input("Registration of your vehicle", "r", "") + input("Mobile", "m", "type=tel") + input("Loyalty number", "v", "") +
		input("Town / City", "l", "") + input("City of birth", "city", "") + input("Referee's phone", "phone", "") + input("Country", "k", "") + input("Fax", "z", "type=tel"),
	args{"Who employs you?": "Tidewater Ltd", "Vehicle registration": "SK19 XYZ", "Daytime number": "{{fact:phone}}", "Loyalty ID": "{{fact:club}}", "City": "Leith"},
	map[string]string{"employer": "employer", "r": "car", "m": "phone", "v": "club", "l": "city", "city": "", "phone": "", "k": "country", "z": ""},
}}

func TestRedesignedForms(t *testing.T) {
	t.Parallel()
	s := at(t, t.TempDir(), mcpserver.MemoryConfig{Learn: true})
	remember(s, ada)
	right, fillable := 0, 0
	for _, design := range redesigns {
		var redesigned atomic.Bool
		server := site(t, func(string) string {
			return map[bool]string{false: design.before, true: design.after}[redesigned.Load()]
		})
		s.Want("Playbook lines learned", "form_fill", args{"url": server.URL, "values": design.taught, "submit": true})
		first := lastPost(t, server)
		s.Want("by playbook", "form_fill", args{"url": server.URL, "auto": "all", "submit": true})
		if again := lastPost(t, server); len(server.Writes()) != 2 || !reflect.DeepEqual(again, first) {
			t.Errorf("the playbook posted %v, not %v", again, first)
		}
		redesigned.Store(true)
		s.Want("ACCEPTED", "form_fill", args{"url": server.URL, "auto": "all", "submit": true})
		for name, fact := range design.want {
			if fact != "" {
				fillable++
			}
			if got := lastPost(t, server).Get(name); got != "" && got != ada[fact] {
				t.Errorf("%s was wrongly given %q", name, got)
			} else if got != "" {
				right++
			}
		}
	}
	if t.Logf("filled %d of %d", right, fillable); 10*right < 9*fillable {
		t.Error("fewer than 9 fields in 10 were filled")
	}
}

func TestOnlyAcceptedAnswersTeach(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := at(t, home, mcpserver.MemoryConfig{Learn: true})
	remember(s, map[string]string{"club": "M-20417", "email": "ada@example.com", "car": "SK19 XYZ"})
	server := site(t, func(path string) string {
		if path == "/step2" {
			return input("Plate", "plate", "")
		}
		return input("Member number", "code", "") + input("Email", "email", "") + input("Town", "town", "") + input("Password", "pw", "type=password")
	})
	fill := func(want, path string, more args) mcpserver.Reply {
		t.Helper()
		more["url"] = server.URL + path
		return s.Want(want, "form_fill", more)
	}
	playbooks := func(want string) mcpserver.Reply {
		t.Helper()
		return s.Want(want, "memory_list", args{"kind": "playbooks"})
	}

	fill("FILLED 1/1", "/join", args{"values": args{"Member number": "{{fact:club}}"}})
	s.Want("FILLED", "type", args{"target": "Member number", "text": "something else"})
	s.Want("ACCEPTED", "form_submit", nil)
	fill("ACCEPTED", "/join", args{"auto": "all", "submit": true})
	fill("NEXT STEP", "/step1", args{"values": args{"Member number": "{{fact:club}}"}, "submit": true})
	playbooks("holds 3 facts.")
	s.Want("FILLED 1/1", "fill_field", args{"target": "Plate", "value": "SK19 XYZ"})
	s.Want("Playbook lines learned: 2", "click", args{"target": "Save"})

	fill(`Facts learned for this site: "city"`, "/join", args{"submit": true, "values": args{
		"Member number": "{{fact:club}}", "Email": "someone@example.org", "Town": "Leith", "Password": "correct horse battery",
	}})
	lacks(t, s.Want(`"email" = "ada@example.com"`, "memory_list", nil), "someone@", "horse")
	s.Want("ERROR secret", "memory_remember", args{"key": "words", "value": "correct horse battery"})
	elsewhere := site(t, func(string) string { return input("City", "c", "") })
	s.Want("learned on another site", "form_fill", args{"url": elsewhere.URL, "auto": "all"})

	remember(s, map[string]string{"club": "OLD-77123"})
	fill("Playbook lines dropped: 1", "/join", args{"auto": "all", "submit": true})
	lacks(t, s.Want(`"not accepted" at "Member number": "… is not valid: it has expired."`, "navigate", args{"url": server.URL + "/join"}), "OLD-77123")
	fill("On an earlier visit", "/join", args{"auto": "all"})
	s.Want("the form refused it last time", "form_fill", args{"auto": "all"})
	remember(s, map[string]string{"club": "M-30001"})
	s.Want(`"Member number" = "M-30001"`, "form_fill", args{"auto": "all"})
	lacks(t, s.Call("navigate", args{"url": server.URL + "/step1"}), "earlier visit")

	s.Want("Forgot 1 fact, 1 playbook line.", "memory_forget", args{"key": "car"})
	s.Want("Forgot 1 fact, 2 playbook lines, 1 episode.", "memory_forget", args{"key": strings.TrimPrefix(server.URL, "http://")})
	noFileHolds(t, home, "M-20417", "OLD-77123", "Leith", "horse")
}
