package plan

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

var facts = []Fact{
	{Key: "full_name", Value: "Ada Okafor"}, {Key: "firstName", Value: "Ada"}, {Key: "email", Value: "ada@example.com"},
	{Key: "work email", Value: "ada@work.example"}, {Key: "phone", Value: "0131 496 0000"}, {Key: "address", Value: "12 Harbour Road"},
	{Key: "billing address", Value: "PO Box 7"}, {Key: "city", Value: "Leith"}, {Key: "country", Value: "Scotland"}, {Key: "company", Value: "Tidewater"},
	{Key: "member number", Value: "M-20417"}, {Key: "emergency contact phone", Value: "0131 496 0999"}, {Key: "dob", Value: "1990-03-04"},
	{Key: "zip", Value: "EH6 6QW"}, {Key: "postcode", Value: "EH7 5AA"}, {Key: "title", Value: "Dr"}, {Key: "passport number", Value: "P1"},
}

func TestChoose(t *testing.T) {
	// A case is "title | section | label | autocomplete | type", and "?" marks a suggestion.
	for field, want := range map[string]string{
		"||Your name": "full_name", "||Name": "?full_name", "|About you|Name": "full_name", "|Company|Name": "?full_name", "||Pet's name": "",
		"||Vorname *": "firstName", "||メールアドレス": "email", "||Email (we never share it)": "email", "||Business e-mail": "work email",
		"||Email|work email": "work email", "||Login|email": "email", "||New email address": "?email", "||Contact number": "phone", "||Mobile phone": "phone",
		"|Billing|Address": "billing address", "|Shipping|Street": "address", "|New customer|Town": "city", "||City of birth": "?city",
		"||Destination city": "?city", "||Country of citizenship": "?country", "||Company name": "company", "||Membership no.": "member number",
		"||Date of birth||date": "dob", "||Postal code": "?zip", "||Title": "?title", "||Passport number": "passport number", "||Order number": "",
		"||Phone||email": "?phone", "||First name|name": "firstName", "||Fax|tel": "?phone", "||Phone extension": "?phone", "||Country||checkbox": "?country",
		"|Emergency contact|Phone|tel": "?emergency contact phone", "|References|Email": "", "||Reference 1 name": "", "|Passenger 2|Full name": "",
		"|Passenger 1|Full name": "full_name", "||Your friend's email": "", "Refer a friend||Email": "", "Refer a friend||Your email": "email",
		"Guest checkout||Email": "email", "|緊急連絡先|氏名": "", "|Contacto de emergencia|Correo electrónico": "", "||Manager email|email": "",
		"||What's your email?": "email", "|Next of kin|Address": "", "Contact support||Phone": "phone",
		"Your manager||Email": "", "Become a seller||Email": "email", "Create your teacher account||Email": "email", "Add a new customer||Email": "",
		"Add contact details||Email": "email", "Share this article||Email": "", "Share your feedback||Email": "email",
	} {
		parts := strings.Split(field+"||", "|")
		choice := Choose(Form{Title: parts[0], Button: "Sign up", Fields: []Field{{Section: parts[1], Label: parts[2], Autocomplete: parts[3], Type: parts[4]}}}, facts, nil)[0]
		got := choice.Fact
		if choice.Doubt != "" {
			got = "?" + got
		}
		if got != want {
			t.Errorf("%s: got %q (%s), want %q", field, got, choice.Doubt, want)
		}
	}
}

func TestOnlyTheUsersOwnFieldsAreFilled(t *testing.T) {
	// A case is "title | button | path | lead | label | autocomplete" of a field that follows one for a city.
	for form, want := range map[string]bool{
		"||||Email": false, "Details|Save|||Email": false, "Your team|Save|||Email": false, "Langile berria|Gorde|||Email": false,
		"||||Your email": true, "||||Email|email": true, "Your details|Save|||Email": true, "Create an account|Go|||Email": true,
		"|Place order|||Email": true, "||/checkout/step||Email": true, "Register now||||Email": true, "Checkout|||Billing address|Email": true,
		"New employee|Save|||Email|email": false, "|Create user|||Email|email": false, "Benutzer anlegen||||Email|email": false,
		"Register a volunteer||||Email": false, "|Save|/staff/new||Email|email": false, "|Sign up|/users/new||Email": true, "New employee||||Your email": true,
		"Sign up|||Emergency contact|Email|email": false, "Sign up|||Larrialdietarako kontaktua|Email": false,
		// A token counts only under headings that are read.
		"Larrialdietarako kontaktua|Gorde|||Email|email": false, "Contact de urgență||||Email|email": false, "Sign up|||Persoană de contact|Email|email": false,
		"|||Yhteyshenkilö hätätilanteessa|Phone|tel": false, "|||Bidalketa|Phone|shipping tel": true,
		"Request a demo||||Email|email": true, "|||2. Contact information|Email|email": true, "Persönliche Daten||||Email|email": true,
	} {
		p := strings.Split(form+"|", "|")
		fields := []Field{{Label: "City"}, {Lead: p[3], Label: p[4], Autocomplete: p[5]}}
		if choice := Choose(Form{Title: p[0], Button: p[1], Key: p[2] + " form", Fields: fields}, facts, nil)[1]; choice.Sure() != want {
			t.Errorf("%s: got %+v", form, choice)
		}
	}
}

func TestOneValueIsNotGuessedTwice(t *testing.T) {
	form := Form{Fields: []Field{{Label: "Email", Section: "Osoba do kontaktu"}, {Label: "Email", Section: "About you"}, {Label: "Confirm email", Section: "About you"}}}
	var sure []bool
	for _, choice := range Choose(form, facts, nil) {
		sure = append(sure, choice.Sure())
	}
	if !slices.Equal(sure, []bool{false, true, true}) {
		t.Errorf("got %v", sure)
	}
}

func TestOnlyOneNamedPartyIsTheUser(t *testing.T) {
	// A field is "section/label", and "+" marks one that is filled.
	for _, fields := range []string{
		"+/Your name, +/Email, Whom should we call?/Name, Whom should we call?/Phone",
		"+Wnioskodawca/Full name, Pełnomocnik/First name, Pełnomocnik/City",
		"Student/Full name, Student/Date of birth, +About you/Full name, +About you/Phone",
		"+Contact/Full name, +Contact/Email, +Shipping/First name, +Shipping/City",
		"Boat/Name, +Applicant/Full name, +Applicant/Email",
	} {
		form := Form{Button: "Apply"}
		var want, got []bool
		for field := range strings.SplitSeq(fields, ", ") {
			field, filled := strings.CutPrefix(field, "+")
			section, label, _ := strings.Cut(field, "/")
			form.Fields, want = append(form.Fields, Field{Section: section, Label: label}), append(want, filled)
		}
		for _, choice := range Choose(form, facts, nil) {
			got = append(got, choice.Sure())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: filled %v", fields, got)
		}
	}
}

func TestProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	label := gen.OneConstOf("Name", "Email", "Phone", "Address", "City", "Member number", "Postcode", "Date of birth")
	token := gen.OneConstOf("", "name", "email", "tel", "billing street-address")
	properties.Property("nothing is put in someone else's field, whatever other forms taught", prop.ForAll(func(label, token, who string) bool {
		taught := []Mapping{{Form: "other", Label: label, Name: "n", Fact: "phone"}, {Form: "f", Label: label, Section: who, Fact: "phone"}}
		return !slices.ContainsFunc(Choose(Form{Key: "f", Fields: []Field{
			{Label: label, Section: who, Name: "n", Autocomplete: token}, {Label: who + " " + label, Name: "n", Autocomplete: token},
		}}, facts, taught), Choice.Sure)
	}, label, token, gen.OneConstOf("Emergency contact", "Referee", "Your friend", "Spouse", "Notfallkontakt")))
	properties.Property("the order of the facts decides no fill", prop.ForAll(func(label, token string) bool {
		form, reversed := Form{Fields: []Field{{Label: label, Autocomplete: token}}}, slices.Clone(facts)
		slices.Reverse(reversed)
		a, b := Choose(form, facts, nil)[0], Choose(form, reversed, nil)[0]
		return !a.Sure() && !b.Sure() || reflect.DeepEqual(a, b)
	}, label, token))
	properties.TestingRun(t)
}

func TestIsSecret(t *testing.T) {
	for pair, want := range map[string]bool{
		"githubPassword=x": true, "Mot de passe=x": true, "bank PIN=1234": true, "api_key=x": true, "cvv=123": true,
		"a=4111111111111111": true, "a=pay with 5555-5555-5555-4444 12 28": true, "a=3782 822463 10005": true,
		"passport=X1": false, "pin code=560001": false, "library card number=2900 1234": false, "boarding pass=12A": false, "shipping=x": false,
		"a=4111111111111112": false, "iban=DE89 4111 1111 1111 1111 00": false, "phone=+49 1511 2345 6789 05": false, "a=é": false,
	} {
		if key, value, _ := strings.Cut(pair, "="); IsSecret(key, value) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}

func FuzzChoose(f *testing.F) {
	f.Add("Referee's (name", "reference", "4111 1111")
	f.Fuzz(func(t *testing.T, label, section, value string) {
		IsSecret(label, value)
		form, known := Form{Fields: []Field{{Label: label, Section: section, Name: label}}}, []Fact{{Key: section, Value: value}}
		Identify(form, 0, value, known)
		if choice := Choose(form, known, nil)[0]; choice.Fact != "" && choice.Value != value {
			t.Errorf("invented %+v", choice)
		}
	})
}
