package content

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const maxGate = 300

// gateOf returns the text of a demand to subscribe or sign in, known by its words or by its element's name.
func gateOf(page *block.Page) string {
	for _, b := range page.Blocks {
		if b.Kind != block.Code && len(b.Text) <= maxGate && demandsAccount(strings.ToLower(b.Text)) {
			return own(b.Text, maxGate)
		}
	}
	for _, box := range page.Boxes[1:] {
		if blocks := page.Blocks[box.First:box.End]; len(blocks) <= 12 && isNamedGate(box, blocks) {
			return own(block.Text(blocks, " "), maxGate)
		}
	}
	return ""
}

func isNamedGate(box *block.Box, blocks []*block.Block) bool {
	if !dom.Named(box.Node, "paywall", "regwall", "pay-wall", "subscriber-only", "content-gate", "subscription-wall") {
		return false
	}
	// A manual names a section after its subject, whereas a gate does not call itself one.
	if blocks[0].Kind == block.Heading && strings.Contains(strings.ToLower(blocks[0].Text), "paywall") {
		return false
	}
	// Publishers give the same names to the text behind the gate, which is long and offers nothing.
	size, offers := 0, box.Fields > 0
	for _, b := range blocks {
		size, offers = size+b.Size, offers || b.Linked+b.Control > b.Size/2
	}
	notice := box.Node.DataAtom != atom.P && size < 200
	return size >= 12 && size < 600 && (offers || notice)
}

func demandsAccount(text string) bool {
	if strings.ContainsAny(text, "\"“„«") {
		return false // someone is quoting a gate
	}
	asks := containsAny(text, "subscribe", "subscription", "sign in", "log in", "sign up", "register", "become a member", "free account", "create an account") &&
		containsAny(text, "to continue reading", "to keep reading", "continue reading with", "to read the full", "to read the rest", "to read this", "to unlock this")
	// Message brokers and mailing lists have subscribers too.
	reserves := containsAny(text, "this ", "the rest") && containsAny(text, "article", "story", "post", "content", "report", "episode", "video", "page") &&
		containsAny(text, "is for subscribers", "is for paid subscribers", "is for paying subscribers", "only available to subscribers",
			"available to subscribers only", "for members only", "to members only", "exclusive to subscribers")
	return asks || reserves || containsAny(text, "subscribe to continue", "for subscribers only", "your free article limit", "your limit of free articles",
		"réservé aux abonnés", "réservée aux abonnés", "nur für abonnenten", "exklusiv für abonnenten", "weiterlesen mit", "exclusivo para suscriptores",
		"suscríbete para seguir", "exclusivo para assinantes", "riservato agli abbonati", "exclusief voor abonnees", "alleen voor abonnees",
		"endast för prenumeranter", "kun for abonnenter", "forbeholdt abonnenter", "vain tilaajille", "tylko dla prenumeratorów", "tylko dla subskrybentów",
		"pouze pro předplatitele", "jen pro předplatitele", "abonelere özel", "μόνο για συνδρομητές", "только для подписчиков", "лише для передплатників",
		"للمشتركين فقط", "למנויים בלבד", "有料会員限定", "有料記事です", "订阅后继续阅读", "訂閱後繼續閱讀", "付费阅读全文", "유료회원 전용", "유료 회원 전용")
}
