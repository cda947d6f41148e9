package workflow

import (
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

var (
	onward = words.NewList(`next|continue|proceed|review|preview|save and continue|weiter|fortfahren|suivant|continuer|siguiente|continuar|próximo|avançar|avanti|continua|prosegui|volgende|verder|dalej|další|далее|продолжить|далі|nästa|næste|neste|seuraava|ileri|devam|tovább|lanjut*|tiếp*|التالي|הבא|下一步|继续|繼續|次へ|確認|다음|ถัดไป`)
	review = words.NewList(`review your|please review|review and|check your answers|check your details|confirm your order|confirm your details|confirm your booking|please confirm|are you sure|do you want|do you really|almost done|almost there|one more step|not yet
überprüfen sie|prüfen sie|bitte bestätigen|sind sie sicher|vérifiez|êtes vous sûr|veuillez confirmer|revisa|revise|estás seguro|está seguro|tem certeza|sei sicuro|weet je|weet u|вы уверены|проверьте|请确认|确定要|確認画面|ご確認|よろしいですか|내용을 확인`)
	affirm = words.NewList(`confirm*|yes|ok|submit|send|place|pay|finish|complete|accept and|book|bestätigen|absenden|senden|ja|confirmer|valider|envoyer|oui|confirmar|enviar|sí|sim|conferma|invia|bevestig*|подтвердить|отправить|да|确认|确定|提交|送信|はい|확인|제출`)
)

// awaitsYes reports whether the page shows the values back and waits for a yes.
func (o *Observation) awaitsYes(r *reading) bool {
	firm := slices.ContainsFunc(o.Page.Buttons, func(name string) bool {
		folded := words.Fold(name)
		return folded != "ok" && (affirm.Starts(folded) || affirm.Ends(folded)) && !another.In(folded)
	})
	asked := slices.ContainsFunc(r.lines, func(line string) bool { return review.In(words.Fold(line)) })
	done := r.confirmation != "" && !words.Thanks(words.Fold(r.confirmation))
	return asked && (firm || o.Page.Asks) || !done && (o.Page.Asks || firm && r.confirmation == "" && o.Page.NewFields == 0 && r.form == formGone && (r.echoed || onward.In(words.Fold(o.Button))))
}

var another = words.NewList(`another|again|new|more|resend|feedback`)

// nextStep reports whether the page went on to ask for more.
func (o *Observation) nextStep(r *reading, redirected bool) bool {
	asksCode := slices.ContainsFunc(r.lines, func(line string) bool { return codes.In(words.Fold(line)) || words.Fold(line) == "code" })
	switch {
	case o.awaitsYes(r):
		return true
	case o.Page.NewFields == 0:
		return false
	case o.Page.Stepper && r.confirmation == "", slices.ContainsFunc(r.lines, namesStep), onward.In(words.Fold(o.Button)) && (r.confirmation == "" || o.Page.NewRequired > 0):
		return true
	case r.confirmation != "":
		// "We sent you a code", with a box for it.
		return asksCode && r.form == formGone
	}
	// A record's own page may well have a box for comments, and a dashboard its filters.
	arrived := r.echoed || len(r.lines) > 3*shortPage || slices.ContainsFunc(o.Values, func(v Value) bool { return v.Secret })
	return r.form != formCleared && (!redirected || !arrived || o.Page.NewRequired > 1 || asksCode)
}

var steps = words.NewList(`step|page|part|schritt|étape|paso|passo|etapa|stap|krok|шаг|steg|步|ステップ|단계`)

// namesStep recognises "Step 2 of 3".
func namesStep(line string) bool {
	folded := words.Fold(line)
	return len(line) < 80 && steps.In(folded) && len(digits(folded)) == 2 && digits(folded)[0] <= digits(folded)[1] && words.ToneOf(line) != words.Success
}

var codes = words.NewList(`verification code|security code|digit code|one time|two factor|2fa|two step|otp|authenticator|enter the code|authentication code|bestätigungscode|code de vérification|código de verifica*|验证码|認証コード|인증번호`)

// signsIn reports whether the submitted form is itself a step of signing in.
func (o *Observation) signsIn(c *call) bool {
	named := func(address string) bool { return signInPaths.Ends(words.Split(parseURL(address).Path)) }
	return o.filled() <= 1 && (signInPaths.Starts(words.Fold(o.Button)) || onward.In(words.Fold(o.Button)) && (named(o.Page.From) || named(c.URL)))
}

// bounced reports whether the submit ended at a sign-in page instead of its goal.
func (o *Observation) bounced(c *call, r *reading) bool {
	signIn := func(address string) bool { return signInPaths.In(words.Split(o.beyond(address))) }
	hasPassword := slices.ContainsFunc(o.Values, func(v Value) bool { return v.Secret })
	redirected := len(c.Redirects) > 0 && signIn(c.FinalURL) && !signIn(c.URL)
	if o.signsIn(c) {
		return false
	}
	if !c.Shown && (redirected || c.answer.SignIn && c.answer.Stance <= wire.Affirms && !hasPassword && r.form != formGone) && !o.Page.SignIn {
		return true
	}
	if !o.Page.SignIn && (!signIn(o.Page.URL) || r.form != formGone) {
		return false
	}
	if r.confirmation != "" && !words.Thanks(words.Fold(r.confirmation)) && (hasPassword || c.Shown || !redirected) {
		return false // "Account created. Please sign in."
	}
	// Signing up and changing a password lead to the sign-in page; but only a
	// bounce asks to come back to the form.
	return o.returns(c) || len(r.complaints) > 0 || !hasPassword && (o.filled() > 1 || signIn(o.Page.URL) || !onward.In(words.Fold(o.Button)))
}

// returns reports whether the page's address says to come back to the form.
func (o *Observation) returns(c *call) bool {
	return slices.ContainsFunc(wire.Query(o.Page.URL), func(p wire.Param) bool {
		path := parseURL(p.Value).Path
		return path != "" && (path == c.address.Path || path == parseURL(o.Page.From).Path)
	})
}
