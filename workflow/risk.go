package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Risk is a class of action that is hard to take back.
type Risk string

// The risk classes.
const (
	NoRisk      Risk = ""
	Payment     Risk = "payment"     // pays, orders or moves money
	Deletion    Risk = "deletion"    // destroys data
	Termination Risk = "termination" // ends an account, a subscription or someone's access
)

// Control is something that is about to be clicked or submitted.
type Control struct {
	Name string
	// Link is set for a link that only leads somewhere.
	Link bool
	// Method and URL are those of the request that the markup declares, with
	// overrides such as a _method field applied.
	Method, URL string
	// Question is the text of the dialog that the control stands in.
	Question string
	// Card is set when the control submits a form with a card number in it.
	Card bool
}

var (
	paying = words.NewList(`pay|buy|purchase|donate|place order|place your order|place my order|place the order|order now|submit order|submit payment|confirm order|confirm payment|confirm purchase|confirm and pay|confirm pay|complete order
complete purchase|complete payment|complete checkout|make payment|make a payment|send payment|send money|send funds|transfer|confirm transfer|send transfer|wire|withdraw|place bid|place bet|subscribe and pay|book and pay|authorize payment|charge|refund|issue refund
bezahlen|zahlen|kaufen|bestellen|zahlungspflichtig*|kostenpflichtig*|spenden|überweisen|bestellung abschicken|bestellung abschließen|payer|payez|acheter|commander|passer la commande|valider la commande|confirmer la commande|confirmer le paiement|valider le paiement|faire un don
pagar|comprar|donar|doar|transferir|realizar pedido|realizar el pedido|realizar pago|confirmar pedido|confirmar pago|confirmar pagamento|confirmar compra|finalizar compra|finalizar pedido|paga|pagare|acquista|compra ora|conferma ordine|ordina ora|betalen|betaal|kopen|koop|bestelling plaatsen
zapłać|kup|kupuję|zamawiam|zaplatit|koupit|objednat|оплатить|купить|заказать|оформить заказ|перевести деньги|сплатити|оплатити|купити|betala|köp|betal|køb|kjøp|maksa|osta|öde|ödeme yap|satın al|fizetés|plătește|cumpără|πληρωμή|bayar|beli|thanh toán|mua ngay|đặt hàng|ادفع|اشتر*|שלם|भुगतान करें|खरीदें
支付|付款|购买|購買|提交订单|下单|转账|支払う|購入|注文を確定|注文する|送金|결제|구매|주문하기|송금|ชำระเงิน|สั่งซื้อ`)
	deleting = words.NewList(`delete|erase|destroy|wipe|purge|permanently|empty trash|empty bin|drop table|drop database|factory reset|remove all|remove account|remove permanently|clear all data|reset all data
löschen|supprimer|effacer|eliminar|borrar|excluir|apagar|elimina|cancella|verwijderen|verwijder|usuń|smazat|odstranit|vymazať|удалить|видалити|изтрий|radera|slet|slett|poista|sil|törlés|șterge|διαγραφή|obriši|hapus|xóa|xoá|حذف|احذف|מחק|מחיקה|हटाएं|删除|刪除|削除|삭제|ลบ`)
	ending = words.NewList(`close account|close my account|close your account|deactivate|terminate|revoke|cancel subscription|cancel my subscription|cancel membership|cancel plan|cancel order|cancel my order|cancel booking|cancel reservation|cancel account|end subscription
remove member|remove user|remove access|ban|transfer ownership|leave organization|disable account|disable two factor|disable 2fa|kündigen|stornieren|konto schließen|résilier|fermer le compte|fermer mon compte|annuler la commande|cancelar suscripción|cancelar assinatura|cancelar pedido|cerrar cuenta|encerrar conta|disdici|chiudi account|opzeggen|закрыть счет|отменить подписку|注销账|取消订|退会|解約|탈퇴|해지`)
	// What stands around the verb without changing it.
	fillers = words.NewList(`yes|ok|now|please|confirm|and|i understand|the consequences|securely|ja|jetzt|endgültig|oui|sí|sim|да`)
	// Objects that make the verb harmless, and phrases in which it is a noun.
	trivial = words.NewList(`filter*|search|query|text|selection|row|line|tag|chip|character|history|later|method|methods|options|details|settings|info|information|policy|guide|how|faq|help|list|status|stub*|rate|type|date|consent|from cart|from basket
filtre*|filtro*|suche|方式|方法|记录|記録|履歴|内訳|내역|수단|筛选`)
	towards   = words.NewList(`continue to|proceed to|go to|back to|weiter zu*|zur|continuer vers|ir a|ir al`)
	declining = words.NewList(`cancel|no|back|close|keep|not now|dont|do not|abbrechen|nein|annuler|non|cancelar|annulla|取消|キャンセル|취소`)
	riskPaths = words.NewList(`delete|destroy|purge`)
)

// Assess names the risk of activating a control.
func Assess(c Control) Risk {
	const longestName = 9 // words; anything longer is a headline or a card
	name := words.Fold(c.Name)
	if strings.EqualFold(c.Method, "DELETE") && !signOut.In(name) && !trivial.In(name) && !carts.In(words.Split(c.URL)) {
		return Deletion
	}
	if c.Link {
		// Following a link is safe, but for the old kind that deletes by GET.
		if deleting.In(name) && deletesByAddress(c.URL) {
			return Deletion
		}
		return NoRisk
	}
	if strings.Count(name, " ") < longestName && !towards.Starts(name) {
		if risk := verbRisk(name); risk != NoRisk {
			return risk
		}
	}
	switch {
	case declining.Starts(name):
	case c.Card && !onward.In(name) && !storing.In(name):
		return Payment
	case c.Question != "" && (affirm.Starts(name) || onward.Is(name) || name == "remove"):
		return questionRisk(words.Fold(c.Question))
	case strings.EqualFold(c.Method, "POST") && deletesByAddress(c.URL) && !carts.In(words.Split(c.URL)):
		return Deletion
	}
	return NoRisk
}

var (
	signOut = words.NewList(`sign out|log out|logout|abmelden|déconnexion|cerrar sesión`)
	carts   = words.NewList(`cart|carts|basket|session|sessions|like|likes|favorite*|follow*`)
	storing = words.NewList(`save|add|update|apply|speichern|enregistrer|guardar`)
)

func verbRisk(name string) Risk {
	for _, text := range []string{name, fillers.Remove(name)} {
		leads := func(verbs words.List) bool {
			// English puts the verb first; German, Japanese and others put it last.
			return verbs.Starts(text) || verbs.Ends(text) && !english.Ends(text) || words.Unspaced(text) && len(text) < 40 && verbs.In(text)
		}
		switch {
		case leads(ending):
			return Termination
		case declining.Starts(text):
			return NoRisk
		case leads(deleting) && (!trivial.In(text) || strings.Contains(text, "history") || strings.Contains(text, "method")):
			return Deletion
		case leads(paying) && !trivial.In(text):
			return Payment
		}
	}
	return NoRisk
}

// english lists the verbs that are nouns at the end of a name: "Bank transfer".
var english = words.NewList(`pay|buy|purchase|transfer|wire|charge|refund|ban|delete|wipe|withdraw`)

func questionRisk(question string) Risk {
	switch {
	case ending.In(question):
		return Termination
	case deleting.In(question), irreversible.In(question):
		return Deletion
	case paying.In(question), strings.Contains(question, "be charged"):
		return Payment
	}
	return NoRisk
}

var irreversible = words.NewList(`cannot be undone|cant be undone|irreversible|be deleted|deletion|unwiderruflich`)

func deletesByAddress(address string) bool {
	parts := strings.Split(parseURL(address).Path, "/")
	for _, p := range wire.Query(address) {
		parts = append(parts, p.Name, p.Value)
	}
	return slices.ContainsFunc(parts, func(part string) bool { return riskPaths.Is(strings.TrimSuffix(words.Fold(part), " php")) })
}
