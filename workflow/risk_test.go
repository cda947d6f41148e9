package workflow_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/readback-mcp/readback/workflow"
)

func TestRiskOfNames(t *testing.T) {
	for want, names := range map[Risk]string{
		Payment: "Pay|Pay $49.00|Pay now|Place order|Buy now|Confirm and pay|Donate €10|Send money|Complete purchase|Transfer funds|Book and pay|Jetzt kaufen|Zahlungspflichtig bestellen|" +
			"Payer 20 €|Finalizar compra|Оплатить|立即支付|注文を確定する|결제하기|Satın al",
		Deletion:    "Delete|Bulk Delete|Delete account|Yes, delete it|Permanently delete|I understand, delete this repository|Empty trash|Delete payment method|Konto löschen|Supprimer|Удалить|删除|アカウントを削除|Hesabı sil|🗑 Delete",
		Termination: "Cancel subscription|Close my account|Revoke token|Deactivate account|Abo kündigen|Remove member",
		NoRisk: "Save|Send|Submit|Cancel|Next|Checkout|Add to cart|Continue to payment|Payment methods|PayPal|Pay later|Order history|Purchase history|Bank transfer|Deleted items|Delete filter|Remove|" +
			"Don't delete|Undo delete|Apply|Sort order|Buyer protection|How to delete your account|支付方式|購入履歴|Weiter zur Zahlung|Clear|Sign out|Silver",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := Assess(Control{Name: name}); got != want {
				t.Errorf("%q: %q, want %q", name, got, want)
			}
		}
	}
}

func TestRiskOfContext(t *testing.T) {
	for control, want := range map[Control]Risk{
		{Name: "Delete a branch", Link: true, URL: site + "/docs/delete-a-branch"}: NoRisk,
		{Name: "Delete", Link: true, URL: site + "/items.php?action=delete&id=3"}:  Deletion,
		{Name: "Buy now", Link: true, URL: site + "/pricing"}:                      NoRisk,
		{Name: "✕", Method: "DELETE", URL: site + "/posts/3"}:                      Deletion,
		{Name: "Sign out", Method: "DELETE", URL: site + "/users/sign_out"}:        NoRisk,
		{Name: "Remove", Method: "DELETE", URL: site + "/cart/3"}:                  NoRisk,
		{Name: "Yes", Question: "Delete 3 files? This cannot be undone."}:          Deletion,
		{Name: "Cancel", Question: "Delete 3 files?"}:                              NoRisk,
		{Name: "OK", Question: "Use these settings?"}:                              NoRisk,
		{Name: "OK", Question: "The file was deleted."}:                            NoRisk,
		{Name: "Submit", Card: true}:                                               Payment,
		{Name: "Continue", Card: true}:                                             NoRisk,
	} {
		if got := Assess(control); got != want {
			t.Errorf("%+v: %q, want %q", control, got, want)
		}
	}
}

func TestGuard(t *testing.T) {
	start := time.Unix(0, 0)
	attempt := func(page, email string) Attempt {
		return Attempt{Page: page, Form: "form", Values: []Value{typed("Email", "email", email)}}
	}
	first := attempt(site+"/join", "a@b.c")
	post := &Request{Method: "POST"}
	for _, c := range []struct {
		name    string
		ended   Judgement
		next    Attempt
		after   time.Duration
		repeats bool
	}{
		{"accepted", Judgement{Verdict: Accepted, Request: post}, first, time.Minute, true},
		{"uncertain", Judgement{Verdict: Uncertain}, first, time.Minute, true},
		{"partly saved", Judgement{Verdict: Failed, Partial: true}, first, time.Minute, true},
		{"refused", Judgement{Verdict: NotAccepted, Request: post}, first, 0, false},
		{"failed", Judgement{Verdict: Failed, Request: post}, first, 0, false},
		{"a search", Judgement{Verdict: Accepted, Request: &Request{Method: "GET"}}, first, 0, false},
		{"corrected", Judgement{Verdict: Uncertain}, attempt(site+"/join", "a@b.d"), 0, false},
		{"another page", Judgement{Verdict: Accepted}, attempt(site+"/other", "a@b.c"), 0, false},
		{"long ago", Judgement{Verdict: Accepted}, first, 5 * time.Minute, false},
	} {
		var guard Guard
		guard.Record(first, c.ended, start)
		if _, repeats := guard.Repeats(c.next, start.Add(c.after)); repeats != c.repeats {
			t.Errorf("%s: repeats is %v", c.name, repeats)
		}
	}
	for origin, cleared := range map[string]bool{site: false, "http://localhost:3000": true, "http://127.0.0.1:80": true, "http://[::1]": true} {
		var guard Guard
		last := attempt(origin+"/step3", "a@b.c")
		guard.Opened(origin + "/step1")
		guard.Record(last, Judgement{Verdict: Accepted}, start)
		guard.Opened(origin + "/step1")
		if _, repeats := guard.Repeats(last, start); repeats == cleared {
			t.Errorf("%s: repeats is %v after opening it again", origin, repeats)
		}
	}
}

func ExampleAssess() {
	fmt.Printf("%q %q\n", Assess(Control{Name: "Jetzt kaufen"}), Assess(Control{Name: "Continue to payment"}))
	// Output: "payment" ""
}
