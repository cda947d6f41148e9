package match

import "github.com/readback-mcp/readback/extract/value/words"

// fillers are folded words that do not tell one field from another.
const fillers = "your the please enter select choose optional required " +
	"ihr ihre dein deine bitte pflichtfeld erforderlich votre vos facultatif obligatoire " +
	"tu su opcional obligatorio seu sua obrigatorio tuo tua facoltativo obbligatorio uw optioneel verplicht"

const turningWords = "not no dont never without nicht kein keine pas sans sin nao non niet geen " +
	"confirm confirmation repeat retype emergency referee friend friends spouse spouses"

// purposes gives, for an autocomplete token, the usual names of its field with
// their words run together.
var purposes = [...]struct{ token, names string }{
	{"name", "name fullname"},
	{"given-name", "firstname givenname givennames forename"},
	{"family-name", "lastname familyname surname"},
	{"email", "email emailaddress"},
	{"tel", "phone phonenumber telephone telephonenumber tel"},
	{"username", "username"},
	{"current-password", "password currentpassword"},
	{"one-time-code", "otp onetimecode verificationcode"},
	{"organization", "company companyname organization organisation"},
	{"organization-title", "jobtitle"},
	{"street-address", "street streetaddress"},
	{"address-level2", "city town towncity citytown townorcity cityortown"},
	{"address-level1", "state province stateprovince"},
	{"postal-code", "zip zipcode postcode postalcode zippostalcode"},
	{"country", "country countryregion"},
	{"bday", "birthday birthdate dateofbirth dob"},
	{"url", "website homepage url"},
	{"cc-name", "nameoncard cardholder cardholdername"},
	{"cc-number", "cardnumber creditcardnumber"},
	{"cc-exp", "expiry expirydate expiration expirationdate"},
	{"cc-csc", "cvc cvv csc"},
}

// purposeOf returns the index key of the purpose that name stands for, or "".
func purposeOf(name string) string {
	for _, p := range purposes {
		if words.Among(name, p.names) {
			return "for:" + p.token
		}
	}
	return ""
}
