package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

var (
	receiptWords = words.NewList(`reference|ref|receipt|confirmation|order|ticket|booking|case|invoice|tracking|transaction|application|request|claim|reservation|id|number
referenz*|bestell*|vorgang*|auftrag*|buchung*|aktenzeichen|nummer|référence|commande|dossier|numéro|referencia|pedido|folio|número|protocolo|localizador|riferimento|ordine|pratica|kenmerk|referentie*|numer|číslo|номер|заказ*|заявк*|ärende*|numarası|nomor|رقم|מספר
订单|訂單|编号|編號|单号|番号|번호|หมายเลข`)
	otherNumbers = words.NewList(`phone|telephone|tel|call|fax|request id|trace|ray|correlation|support id|incident|error|card|ending|vat|total|step|page|telefon*|téléphone|teléfono|電話|电话`)
	receiptKeys  = words.NewList(`reference|reference number|reference id|ref|receipt|receipt number|receipt id|confirmation|confirmation number|confirmation code|confirmation id|order number|order id|ticket|ticket number|ticket id|booking reference|case number`)
)

// receipt finds the number by which the site knows the submit: on the page,
// after a word that announces one, or else in the response.
func (o *Observation) receipt(lines []string, c *call) (receipt string, onPage bool) {
	const reach = 5 // words between the announcement and the number
	previous := ""
	for _, line := range lines {
		tokens := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":：,，。()", r) })
		tokens = splitScripts(tokens)
		for i, token := range tokens {
			lead := words.Fold(strings.Join(tokens[max(0, i-reach):i], " "))
			if len(tokens) == 1 && len(previous) < 60 {
				lead = words.Fold(previous)
			}
			code := strings.Trim(token, `#№.!;"'“”`)
			if o.isCode(code, strings.HasPrefix(token, "#")) && (receiptWords.In(lead) || strings.HasPrefix(token, "#")) && !otherNumbers.In(lead) {
				return code, true
			}
		}
		previous = line
	}
	if !c.answer.Markup && c.Method != socketMethod {
		for _, p := range wire.Params("", c.Body) {
			if key := p.Name[strings.LastIndexByte(p.Name, '.')+1:]; receiptKeys.Is(words.Split(key)) && o.isCode(p.Value, true) {
				return p.Value, false
			}
		}
	}
	return "", false
}

// splitScripts parts a code from the words that touch it in a script without spaces.
func splitScripts(tokens []string) []string {
	var parts []string
	for _, token := range tokens {
		start, wasASCII := 0, false
		for i, r := range token {
			ascii := r <= unicode.MaxASCII
			if i > 0 && ascii != wasASCII && words.Unspaced(token) {
				parts, start = append(parts, token[start:i]), i
			}
			wasASCII = ascii
		}
		parts = append(parts, token[start:])
	}
	return parts
}

func (o *Observation) isCode(text string, sure bool) bool {
	plain := !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_/", r)
	})
	typed := slices.ContainsFunc(o.Values, func(v Value) bool {
		return slices.ContainsFunc(v.Shown, func(shown string) bool { return holds(shown, text) })
	})
	year := len(text) == 4 && (strings.HasPrefix(text, "19") || strings.HasPrefix(text, "20"))
	return plain && digits(text) != "" && len(text) <= 40 && (sure || len(text) >= 4 && !year && !strings.HasSuffix(text, "th")) && !typed &&
		(digits(text) == text || len(dates(text)) == 0)
}
