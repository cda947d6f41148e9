package plan

// Every list here holds folded words, with spaces around each.

const fillers = " your my the a an of for please enter select choose provide type optional required what is s whats here " +
	"full contact personal primary main current legal preferred best valid confirm repeat retype again re " +
	"ihr ihre dein deine bitte pflichtfeld votre vos de du facultatif obligatoire tu su opcional obligatorio " +
	"seu sua obrigatorio tuo tua di obbligatorio uw je verplicht ваш ваша ваше "

// selfWords say that a field is about the one who fills it in.
const selfWords = " your my yourself ihr ihre dein deine votre vos tu seu sua tuo tua uw ваш ваша ваше "

// otherWords say that a field is about someone else.
const otherWords = " emergency ice kin referee referees references referrer referral refer friend friends spouse partner wife husband " +
	"parent parents mother father guardian child children kid son daughter sibling dependent dependant dependents relative " +
	"recipient recipients receiver beneficiary nominee payee guest guests companion attendees invitee invite invitation " +
	"manager supervisor boss colleague coworker assistant landlord guarantor cosigner coapplicant witness sponsor " +
	"doctor physician gp dentist vet lawyer attorney solicitor accountant agent broker teacher advisor mentor carer caregiver " +
	"pet dog cat their his her someone somebody proxy deceased seller vendor supplier gift " +
	"freund freundin ehepartner eltern kind kindes vormund vermieter arzt " +
	"urgence ami amie conjoint destinataire enfant parrain filleul tuteur medecin " +
	"emergencia amigo amiga conyuge conjuge destinatario hijo filho padre madre tutor " +
	"emergenza amico coniuge figlio genitore vriend ontvanger друг друга получатель получателя ребенка "

// roleTitles in a form's title, as in "Guest checkout", more likely name the user.
const roleTitles = " guest guests manager assistant agent partner seller vendor supplier teacher doctor accountant parent parents gift "

// listedPeople are someone else in a title such as "Add a customer".
const listedPeople = " customer client user employee lead patient student tenant subscriber "

// sharingVerbs start the title of a form that sends something to someone else.
const sharingVerbs = " share forward recommend "

// otherParts name someone else inside compounds, and in scripts without spaces.
const otherParts = "emergency notfall empfanger referenzperson noodcontact noodgeval экстренн 紧急 緊急 朋友 友人 推荐人 保証人 配偶 保護者 收件人 비상 보호자 طواري आपातकाल"

// referenceWords name a referee when they stand with a name, phone or address.
const referenceWords = " reference references referenz referencia referenza referentie "

// ownPossessives end in 's and still mean the user.
const ownPossessives = " what it that let today driver applicant user customer member holder cardholder sender student candidate buyer bachelor master "

const ordinals = " second third fourth 2nd 3rd additional another other "

const people = " person passenger traveller traveler attendee applicant driver adult participant holder contact author member "

// personalWords are in the headings of sections that ask about the user.
const personalWords = " you your yourself about personal contact account profile applicant customer billing shipping delivery sender register sign "

// genericLabels could name a property of anything.
const genericLabels = " name nom nombre nome naam title number code reference date url value description "

const numberWords = " no nr num number id nummer numero "

// A qualifier says which of several values of one purpose is meant. A field
// with a strict one never gets the plain value.
var qualifiers = [...]struct {
	strict bool
	words  string
}{
	{false, " billing invoice rechnungsadresse facturation facturacion "},
	{false, " shipping delivery lieferadresse livraison envio "},
	{false, " home residential residence landline privat "},
	{false, " mobile cell cellphone handy handynummer mobil portable movil celular cellulare "},
	{true, " work business office company employer organization organisation corporate firma entreprise empresa "},
	{true, " school university college "},
	{true, " birth born naissance nacimiento "},
	{true, " previous former old prior maiden "},
	{true, " new "},
	{true, " alternate alternative secondary backup recovery second additional other "},
	{true, " bank branch "},
	{true, " destination pickup venue event property project product store team "},
	{true, " issue issuing citizenship "},
	{true, " expiry expiration expires "},
	{true, " fax "},
}

// The soft qualifiers that exclude each other come in pairs.
const (
	billing = 1 << iota
	shipping
	home
	mobile
	soft = billing | shipping | home | mobile
)

// purposes gives, for an autocomplete token, the key of a fact that is learned
// for it, and the usual names of its field, without fillers and run together.
var purposes = [...]struct{ token, key, names string }{
	{"name", "full name", " name firstandlastname vollstandigername vorundnachname nomcomplet nombrecompleto nomecompleto volledigenaam naam фио 姓名 氏名 お名前 성명 "},
	{"given-name", "first name", " firstname firstnames givenname givennames forename forenames fname vorname prenom voornaam primeironome имя 名 "},
	{"additional-name", "middle name", " middlename middlenames "},
	{"family-name", "last name", " lastname familyname surname lname nachname familienname nomfamille apellido apellidos sobrenome cognome achternaam фамилия 姓 "},
	{"email", "email", " email emailaddress emailnumber mail emailadresse adresseemail adressemail courriel correo correoelectronico emailadres indirizzoemail электроннаяпочта 邮箱 电子邮件 メールアドレス 이메일 "},
	{"tel", "phone", " phone phonenumber telephone telephonenumber tel telnumber mobile mobilenumber cell cellnumber cellphone telefon telefonnummer handynummer numbertelephone portable telefono movil telefone celular cellulare telefoon telefoonnummer телефон 电话 手机号 電話番号 전화번호 "},
	{"username", "username", " username benutzername "},
	{"organization", "company", " company companyname organization organisation organizationname organisationname employer employername businessname firma unternehmen entreprise societe empresa azienda bedrijf компания 公司 会社名 "},
	{"organization-title", "job title", " jobtitle "},
	{"street-address", "street address", " address street streetaddress addressline1 address1 adresse strasse strasseundhausnummer rue direccion calle endereco indirizzo adres адрес 地址 住所 "},
	{"address-line2", "address line 2", " addressline2 address2 apartment apartmentsuite "},
	{"address-level2", "city", " city town towncity citytown townorcity cityortown ort stadt wohnort ville ciudad cidade citta plaats woonplaats город 城市 "},
	{"address-level1", "state", " state province stateprovince stateorprovince stateregion bundesland provincia 都道府県 "},
	{"postal-code", "postal code", " zip zipcode postcode postalcode zippostalcode ziporpostalcode postalzipcode pincode plz postleitzahl codepostal codigopostal cep индекс 邮编 郵便番号 "},
	{"country", "country", " country countryregion countryorregion land pays pais paese страна 国家 "},
	{"bday", "date of birth", " birthday birthdate datebirth dob geburtsdatum datenaissance fechanacimiento datanascimento datanascita geboortedatum датарождения 出生日期 生年月日 "},
	{"url", "website", " website homepage url websiteurl webseite siteweb "},
}

// sameTokens maps autocomplete tokens to the purposes that stand for them.
var sameTokens = [...][2]string{{"address-line1", "street-address"}, {"country-name", "country"}}
