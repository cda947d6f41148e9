package forms

import (
	"regexp"
	"sync"
)

// A wording is a pattern that is compiled at first use, and ignores case.
type wording func() *regexp.Regexp

func wordingOf(pattern string) wording {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) })
}

func (w wording) in(text string) bool { return w().MatchString(text) }

// These tell the fields of a sign-in from others. They decide what is filled, and never a verdict.
var (
	// otherPurpose is on the button of a form that asks for the same things as a sign-in.
	otherPurpose = wordingOf(`sign ?up|regist|create|join|subscri|newsletter|reset|forgot|delete|change|update|\bsave|\badd\b|abonn|inscri|suscri|cadastr|登録|注册|регистр`)
	userWords    = wordingOf(`user|e-?mail|login|account|phone|mobile|\bid\b|identif|benutzer|usuario|usuário|utilisateur|utente|correo|courriel|логин|почт|メール|ユーザー|用户|账号|邮箱|아이디`)
	otpWords     = wordingOf(`otp|2fa|mfa|two[ _-]?(?:factor|step)|one[ _-]?time|authenticat|verification ?code|\d[ -]digit|einmal|認証コード|確認コード`)
	codeWords    = wordingOf(`code|token|código|codice|\bkod|код|コード|验证码|코드`)
	notACode     = wordingOf(`promo|coupon|discount|voucher|gift|zip|post|country|area|invit|referr|captcha|search|backup|recovery|company|tenant`)
	sentWords    = wordingOf(`\b(?:sent|texted|e-?mailed|sms|text message)\b`)
	appWords     = wordingOf(`authenticat|\bapp\b|totp`)
)
