package plan

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// ownPurposes name a form that people fill in about themselves. They are run together, so that a path's step matches too.
	ownPurposes = " signup signin login register registration createaccount createanaccount join checkout placeorder completeorder paynow " +
		"subscribe newsletter apply application enrol enroll rsvp booknow booking donate contactus getintouch contactsupport personaldetails personalinformation " +
		"registrieren registrierung anmelden anmeldung kontoerstellen kasse bewerbung inscription sinscrire creeruncompte commander candidature " +
		"registro registrarse crearcuenta finalizarcompra cadastro criarconta registrati registrazione iscriviti registreren aanmelden afrekenen " +
		"rejestracja регистрация оформлениезаказа 注册 结账 会員登録 新規登録 회원가입 "

	// ownThings can be added, created or edited without bringing in another person.
	ownThings = " account profile address details information info data order booking reservation application payment password settings " +
		"konto profil adresse daten angaben compte coordonnees informations cuenta perfil datos direccion conta dados dati gegevens "

	// recordVerbs start the title of a form that makes or changes a record, as in "New employee".
	recordVerbs = " new add create edit update invite register enrol enroll onboard neuer neue neues nouveau nouvel nouvelle ajouter creer modifier " +
		"nuevo nueva crear anadir agregar editar novo nova criar nuovo nuova nieuwe " +
		"ny nyt nytt opret opprett skapa tilfoj uusi lisaa nowy nowa dodaj utworz novy nova pridat uj yeni новыи новая добавить создать додати "
	// trailingVerbs end such a title, as in "Benutzer anlegen".
	trailingVerbs = " anlegen erstellen hinzufugen bearbeiten einladen toevoegen aanmaken "
	articles      = " a an the new free un une una um uma ein einen "
	// noObject follow a verb that has none, as in "Register now".
	noObject = " now here today for to with as in on and or online "

	// ownParts head the parts of a sign-up or a checkout that are still about the user.
	ownParts = personalWords + ownThings + "name login credentials preferences rechnungsadresse lieferadresse facturation livraison facturacion envio "
)

// part is the heading that a field stands under, whether or not the page marks it as one.
func (f Field) part() string { return cmp.Or(f.Lead, f.Section) }

// doubtOwners turns into a suggestion each choice for which nothing shows that the field is the user's own.
func (c *chooser) doubtOwners(choices []Choice) {
	// A page's title may go on to the site's name, so there the record must be a person's.
	pageRecord := makesRecord(c.form.PageTitle) && anyIn(people+listedPeople, Words(c.form.PageTitle))
	record := makesRecord(c.form.Title) || makesRecord(c.form.Button) || pageRecord
	shown := map[string]bool{} // the parts in which some field shows it
	for i, f := range c.form.Fields {
		marked := c.isTaught(i) || saysSelf(f) || c.tokenCounts(i)
		shown[f.part()] = shown[f.part()] || marked && !c.asked[i].other
	}
	for i, f := range c.form.Fields {
		switch {
		case !choices[i].Sure(), c.isTaught(i), saysSelf(f):
		case record, !c.isOwnForm() && (makesRecord(f.part()) || c.pathMakesRecord()):
			choices[i].Doubt = "the form may be about someone else"
		case c.bringsInPerson(i):
			choices[i].Doubt = "this part of the form may be about a second person"
		case shown[f.part()], c.isOwnForm() && c.isOwnPart(i):
		case tokenOf(f.Autocomplete) != "":
			choices[i].Doubt = "the heading over it may name someone else"
		default:
			choices[i].Doubt = "nothing shows that the field is the user's own"
		}
	}
}

// isTaught reports whether a playbook of this form has the field, perhaps under an earlier label.
func (c *chooser) isTaught(i int) bool {
	f := c.form.Fields[i]
	return slices.ContainsFunc(c.mappings, func(m Mapping) bool {
		renamed := m.Form == c.form.Key && m.Name != "" && m.Name == f.Name
		return Covers(m, c.form, i) || renamed
	})
}

// isOwnForm reports whether the form is a sign-up, a checkout or the like, or is addressed to the user.
func (c *chooser) isOwnForm() bool {
	return c.form.TakesCard || addressesUser(Words(c.form.Title)) ||
		slices.ContainsFunc([]string{c.form.Title, c.form.Button, c.form.PageTitle, c.path()}, namesOwnPurpose)
}

func (c *chooser) path() string {
	path, _, _ := strings.Cut(c.form.Key, " ")
	return path
}

// pathMakesRecord reports whether the page's address is like /employees/new.
func (c *chooser) pathMakesRecord() bool {
	steps := Words(c.path())
	return len(steps) > 1 && in(" new add create edit ", steps[len(steps)-1]) && !anyIn(ownThings, steps)
}

// isOwnPart reports whether field i is in the form's first part, or in one that is known to be about the user too.
func (c *chooser) isOwnPart(i int) bool {
	part := c.form.Fields[i].part()
	return part == c.form.Fields[0].part() || part == "" || isRead(part) && anyIn(ownParts, Words(part))
}

// tokenCounts reports whether the autocomplete token of field i shows that it is the user's. A token says what a field
// asks for, and pages put one under "Emergency contact" too. So it counts only if the headings over it were read, and
// would have told of someone else, or if it names the user's billing or shipping address.
func (c *chooser) tokenCounts(i int) bool {
	f := c.form.Fields[i]
	switch {
	case tokenOf(f.Autocomplete) == "":
		return false
	case qualifiersOf(Words(f.Autocomplete))&(billing|shipping) != 0:
		return true
	}
	return isRead(f.Lead) && isRead(f.Section) && (c.isOwnForm() || isRead(c.form.Title))
}

// bringsInPerson reports whether field i is in a later part that asks for a name and no address, under a heading that
// does not say that it is the user's, such as "Whom should we call?".
func (c *chooser) bringsInPerson(i int) bool {
	if c.isOwnPart(i) {
		return false
	}
	asksName := false
	for j, f := range c.form.Fields {
		if f.part() != c.form.Fields[i].part() {
			continue
		}
		purpose := cmp.Or(tokenOf(f.Autocomplete), c.asked[j].purpose)
		if purpose == "postal-code" || c.asked[j].qualifiers&(billing|shipping) != 0 {
			return false
		}
		asksName = asksName || in(" name given-name family-name ", purpose)
	}
	return asksName
}

func namesOwnPurpose(text string) bool {
	words := Words(text)
	for i := range words {
		for n := 1; n <= min(3, len(words)-i); n++ {
			if in(ownPurposes, strings.Join(words[i:i+n], "")) {
				return true
			}
		}
	}
	return false
}

// addressesUser reports whether a heading is like "About you" or "Your details", and not like "Your team".
func addressesUser(heading []string) bool {
	if anyIn(" yourself personal ", heading) || slices.Equal(heading[max(0, len(heading)-2):], []string{"about", "you"}) {
		return true
	}
	at := slices.IndexFunc(heading, func(word string) bool { return in(selfWords, word) })
	return at >= 0 && anyIn(ownParts+"company business request message feedback ", slices.DeleteFunc(slices.Clone(heading[at+1:]), func(word string) bool {
		return in(selfWords, word)
	}))
}

// makesRecord reports whether a title or a button is like "New employee" or "Create user": what is entered is then
// about that record, whatever its fields are called.
func makesRecord(title string) bool {
	words := Words(title)
	var object []string
	switch last := len(words) - 1; {
	case last < 1, anyIn(selfWords, words):
	case in(recordVerbs, words[0]):
		object = words[1:]
	case in(trailingVerbs, words[last]):
		object = words[:last]
	}
	object = slices.DeleteFunc(object, func(word string) bool { return in(articles, word) })
	if len(object) == 0 || in(noObject, object[0]) {
		return false
	}
	return in(listedPeople, object[0]) || !anyIn(ownThings, object)
}
