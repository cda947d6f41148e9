package workflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

const (
	maxMessages = 12
	// shortPage is the most new lines of a page that is all about the outcome.
	// On a longer one, unmarked text is content and its words mean nothing.
	shortPage  = 12
	smallPrint = 160 // bytes; an unmarked text this long may only explain what could go wrong
	maxNotice  = 400 // bytes; anything longer is prose
)

// formState is what became of the submitted form.
type formState int

const (
	formKept formState = iota
	formCleared
	formGone
)

// reading is the page's testimony.
type reading struct {
	form formState
	// errors are plain objections; complaints are those that count only when
	// nothing confirms.
	errors, complaints, invalid []Notice
	confirmation                string
	standing                    string // a message of success that was there before
	neutral                     string // the most prominent other new text
	echoed                      bool   // new text repeats a typed value
	working                     bool
	lines                       []string
}

func (o *Observation) formState() formState {
	total, present, typed, emptied := 0, 0, 0, 0
	for i := range o.Values {
		v := &o.Values[i]
		total += boolInt(!v.Earlier)
		if !v.Present {
			continue
		}
		present++
		// Servers blank a password when they send a form back.
		if v.Kind == Typed && !v.empty() && (!v.Secret || o.filled() == 0) {
			typed++
			if strings.Join(v.After, "") == "" {
				emptied++
			}
		}
	}
	switch {
	case present*2 < total || present == 0:
		return formGone
	case emptied > 0 && emptied*2 >= typed:
		return formCleared
	}
	return formKept
}

// read sorts the notices. With lookup set the form only asked for something,
// and the words of the results say nothing about the request.
func (o *Observation) read(lookup bool) reading {
	r := reading{form: o.formState(), working: o.Page.Busy}
	fresh := 0
	for _, n := range o.Page.Notices {
		if !n.Old && n.Mark != MarkData {
			fresh++
		}
	}
	// On another page, "3 failed builds" is that page's business.
	elsewhere := r.form == formGone && o.beyond(o.Page.URL) != "" && !slices.ContainsFunc(o.Exchanges, func(x Exchange) bool { return x.Method != "GET" && x.Shown && len(x.Redirects) == 0 })
	best, bestNeutral := 0, 0
	for _, n := range o.Page.Notices {
		text, echoed := o.withoutValues(n.Text)
		if !n.Old && n.Mark != MarkInvalid {
			r.lines = append(r.lines, n.Text)
			r.echoed = r.echoed || echoed && n.Mark != MarkError
		}
		tone := words.Neutral
		if n.Mark != MarkData && len(n.Text) <= maxNotice && (fresh <= shortPage || n.Mark != Unmarked || r.form == formKept) {
			tone = words.ToneOf(text)
		}
		marked := n.Mark == MarkLive || n.Mark == MarkSuccess || n.Mark == MarkRed
		switch {
		case n.Mark == MarkInvalid:
			r.invalid = append(r.invalid, n)
		case n.Old && n.Mark == MarkError:
			if n.Redrawn && r.form == formKept {
				r.complaints = append(r.complaints, n)
			} else if r.form == formKept {
				r.invalid = append(r.invalid, n)
			}
		case n.Old:
			r.repeat(n, tone, o.Page.NewDocument)
		case n.Mark == MarkError && n.Field != "" && r.form == formCleared && !o.Page.NewDocument:
			r.complaints = append(r.complaints, n) // a form that was reset finds itself empty
		case tone == words.Failure && n.Mark == Unmarked && (len(n.Text) > smallPrint || elsewhere && !words.Personal(text)):
			r.complaints = append(r.complaints, n)
		case n.Mark == MarkError && (tone != words.Success || n.Field != ""), tone == words.Failure && (marked || !lookup):
			r.errors = append(r.errors, n)
		case tone == words.Success, n.Mark == MarkSuccess && tone == words.Neutral:
			if score := prominence(n.Mark)*2 + boolInt(!words.Thanks(words.Fold(text))); score > best {
				r.confirmation, best = n.Text, score
			}
		case tone == words.Complaint && (marked || !lookup), n.Mark == MarkRed && r.form != formGone && !lookup:
			r.complaints = append(r.complaints, n)
		case tone == words.Working:
			r.working = r.working || !n.Gone
		case prominence(n.Mark) > bestNeutral && words.Fold(n.Text) != "" && !slices.Contains(o.Page.Buttons, n.Text) && (n.Mark != MarkData || echoed):
			r.neutral, bestNeutral = n.Text, prominence(n.Mark)
		}
	}
	return r
}

// repeat weighs a text that was there before: a second submit in a row gets the
// same message as the first.
func (r *reading) repeat(n Notice, tone words.Tone, newDocument bool) {
	message := (n.Mark == MarkSuccess || n.Mark == MarkLive) && !words.Thanks(words.Fold(n.Text))
	switch written := n.Redrawn && !newDocument; {
	case tone == words.Success && (written || message && n.Redrawn):
		r.confirmation = cmp.Or(r.confirmation, n.Text)
	case tone == words.Success && message:
		r.standing = n.Text
	case (tone == words.Failure || tone == words.Complaint) && written:
		r.complaints = append(r.complaints, n)
	}
}

func prominence(mark Mark) int {
	switch mark {
	case MarkSuccess:
		return 5
	case MarkLive:
		return 4
	case MarkHeading:
		return 3
	case MarkData:
		return 1
	}
	return 2
}

// withoutValues takes the user's own words out of a text, so that a bug report
// titled "Upload failed" is not read as a failure.
func (o *Observation) withoutValues(text string) (rest string, echoed bool) {
	rest = tidy(text)
	for i := range o.Values {
		v := &o.Values[i]
		for _, shown := range v.Shown {
			if own := tidy(shown); v.Kind != Ticked && distinctive(own) && strings.Contains(rest, own) && holds(rest, own) {
				rest = strings.ReplaceAll(rest, own, " ")
				echoed = echoed || v.Kind == Typed
			}
		}
	}
	return rest, echoed
}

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
	returns := slices.ContainsFunc(wire.Query(o.Page.URL), func(p wire.Param) bool {
		path := parseURL(p.Value).Path
		return path != "" && (path == c.address.Path || path == parseURL(o.Page.From).Path)
	})
	return returns || len(r.complaints) > 0 || !hasPassword && (o.filled() > 1 || signIn(o.Page.URL) || !onward.In(words.Fold(o.Button)))
}

// reverted finds typed values that the form, shown again, has otherwise.
func (o *Observation) reverted(r *reading) []Difference {
	if r.form != formKept {
		return nil
	}
	var differences []Difference
	for i := range o.Values {
		v := &o.Values[i]
		if !v.Verified || !v.Present || v.Kind != Typed || v.Secret || v.empty() || len(v.After) == 0 || v.After[0] == "" || same(v.Shown[0], v.After[0]) {
			continue
		}
		// A lone quantity that is back at its default was reset, not lost.
		if r.echoed && !truncated(v.Shown[0], v.After[0]) || len(amounts(v.Shown[0])) > 0 && o.filled() == 1 {
			continue
		}
		differences = append(differences, Difference{Field: v.Label, Stage: Returned, Got: v.After[0]})
	}
	return differences
}
