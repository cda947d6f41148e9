package logintools

import (
	"regexp"
	"sync"
)

// A wording is a pattern that is compiled at first use, and ignores case.
type wording func() *regexp.Regexp

func words(pattern string) wording {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) })
}

func (w wording) in(text string) bool { return w().MatchString(text) }

var (
	signInWords = words(`\b(?:sign|log) ?-?(?:in|on)\b|anmelden|einloggen|\bconnexion|se connecter|iniciar sesi|inicia sesi|acceder|\bentrar|accedi|inloggen|` +
		`zaloguj|logga in|logg inn|log ind|kirjaudu sisään|giriş|войти|вход|увійти|ログイン|サインイン|登录|登入|로그인|تسجيل الدخول`)
	signOutWords = words(`\b(?:sign|log) ?-?(?:out|off)\b|abmelden|ausloggen|déconne|cerrar sesi|terminar sess|^(?:sair|salir|esci)$|disconnetti|uitloggen|` +
		`wyloguj|logga ut|logg ut|log ud|kirjaudu ulos|çıkış|выйти|выход|вийти|ログアウト|サインアウト|退出|登出|로그아웃|تسجيل الخروج|` +
		`odhlásit|odhlásiť|kijelentkez|deconect|αποσύνδεση|odjav|atsijungti|logi välja|^keluar$|đăng xuất|ออกจากระบบ|התנתק|लॉग ?आउट`)
	// otherPurpose is on the button of a form that asks for the same things as a sign-in.
	otherPurpose = words(`sign ?up|regist|create|join|subscri|newsletter|reset|forgot|delete|change|update|abonn|inscri|suscri|cadastr|登録|注册|регистр`)

	signInPath  = words(`(?:^|[/#_.-])(?:log[_-]?[io]n|sign[_-]?in)(?:$|[/?.])`)
	signOutPath = words(`log[_-]?(?:out|off)|sign[_-]?out`)
	// authPath is that of a page on the way to being signed in, or not.
	authPath = words(`log[_-]?[io]n|sign[_-]?in|auth|session|verif|mfa|2fa|two[_-]?factor|otp|challenge|confirm|approv|lock|denied|error|fail|password|consent|pending|captcha`)

	// homePath is that of a page that only an account has.
	homePath = words(`/(?:home|dashboard|overview|inbox|my[_-]?account|account|profile|admin|app)/?$`)

	userWords = words(`user|e-?mail|login|account|phone|mobile|\bid\b|identif|benutzer|usuario|usuário|utilisateur|utente|correo|courriel|логин|почт|メール|ユーザー|用户|账号|邮箱|아이디`)
	otpWords  = words(`otp|2fa|mfa|two[ _-]?(?:factor|step)|one[ _-]?time|authenticat|verification ?code|\d[ -]digit|einmal|認証コード|確認コード`)
	codeWords = words(`code|token|código|codice|\bkod|код|コード|验证码|코드`)
	notACode  = words(`promo|coupon|discount|voucher|gift|zip|post|country|area|invit|referr|captcha|search|backup|recovery|company|tenant`)
	// A code that is sent is not the one that an authenticator makes.
	sentWords = words(`\b(?:sent|texted|e-?mailed|sms|text message)\b`)
	appWords  = words(`authenticat|\bapp\b|totp`)

	pendingWords = words(`check your (?:e-?mail|inbox|phone|device)|verify (?:your|it|that)|verification|confirm (?:your|it|that)|approve|two[ -](?:factor|step)|2-step|` +
		`security key|passkey|password (?:has )?expired|(?:must|need to) (?:change|reset|set)|we(?:'ve| have)? sent|almost (?:there|done)|one more step|bestätig|vérifi|verific|подтверд|確認|验证`)
	welcomeWords = words(`welcome|(?:signed|logged) in|\b(?:hello|hi)\b|willkommen|angemeldet|bienven|bem-vind|benvenut|welkom|witaj|välkommen|velkommen|tervetuloa|hoş geldin|добро пожаловать|ようこそ|欢迎|환영`)
	refusalWords = words(`incorrect|invalid|wrong (?:pass|user|e-?mail|code)|(?:log ?in|sign[ -]?in|authentication) failed|\b(?:locked|suspended|deactivated|denied|unauthori[sz]ed|forbidden)\b|` +
		`account (?:is |has been )?(?:disabled|blocked)|too many|try again|session (?:has )?expired|not (?:signed|logged) in|went wrong|falsch|ungültig|gesperrt|verrouill|bloquead|bloccat|errad|неверн|заблок|正しくありません|错误`)

	// tokenName is that of a cookie or a storage key that may hold a sign-in.
	tokenName = words(`token|jwt|auth|sess|secret|bearer|credential|login|remember|(?:^|[^a-z])sid`)
	notAToken = words(`csrf|xsrf|antiforgery|flash|message|attempt|pending|mfa|2fa|^_(?:g|hj|fb|cl|uet|_cf)|^cf_`)
)
