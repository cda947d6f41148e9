package wire

import "github.com/readback-mcp/readback/workflow/internal/words"

var (
	errorKeys = words.NewList(`error|errors|err|errs|error message|error messages|error msg|errmsg|errormessage|error description|error text|error list|error details|user errors|field errors|form errors
validation errors|validation error|validation messages|server error|invalid fields|violations|exception|fault|faultstring|failure|failures|model state|danger|fehler|erreur|erreurs|erro|erros|errores|errore|error name|fout|blad|bledy|chyba|hata|hiba|virhe`)
	errorFlags   = words.NewList(`has error|has errors|is error|failed|is failed|rejected|declined|denied|spam|is spam|requires login|login required|session expired|validation failed`)
	errorCodes   = words.NewList(`errcode|errno|err code|error code|err no|errorcode|error count|errors count`)
	successFlags = words.NewList(`ok|success|successful|succeeded|is success|is successful|is ok|saved|is saved|was saved|committed|applied|processed|authenticated|sent|accepted|stored|persisted|submitted|is valid|valid|erfolg|exito|sucesso|succes|successo|sukces|basarili|uspech|siker|success yn`)
	statusKeys   = words.NewList(`status|result|state|outcome|type|kind|event|code|status code|http status|result code|response code|ret|rc|typename|response|level|severity|d|payment status|ack|statut|estado|stato|durum|resultado|resultat|sonuc|wynik`)
	messageKeys  = words.NewList(`message|messages|msg|result msg|detail|details|reason|description|text|title|info|notice|default message|mensaje|mensagem|messaggio|mesaj|komunikat|meldung|pesan`)
	leftOut      = words.NewList(`rejected|rejected fields|ignored|ignored fields|dropped|dropped fields|discarded|unsaved|truncated|dry run|duplicate`)
	attributes   = words.NewList(`sent|accepted|submitted|valid|applied|processed|authenticated|committed`)
	// These could also name what the app is about, so they count only when nothing affirms.
	troubleKeys = words.NewList(`issues|problems`)
	signInPaths = words.NewList(`login|signin|sign in`)
	countKeys   = words.NewList(`affected|affected rows|rows affected|matched count|row count|updated|inserted`)
	asideKeys   = words.NewList(`translations|i18n|locale|locales|lang|strings|labels|config|settings|schema|rules|links|debug|extensions|warnings|history|previous|last|stats|analytics|ziggy`)
	badStatus   = words.NewList(`error|errors|err|fail|failed|failure|ko|nok|ng|invalid|rejected|declined|denied|refused|forbidden|unauthorized|unauthenticated|unsuccessful|spam|aborted|conflict|duplicate|exception|expired|not found|not saved|not ok|nack|acceptance missing|rate limited|bad request|problem|blocked|erreur|erro|errore|fehler|fout|hata|blad|chyba`)
	goodStatus  = words.NewList(`ok|success|succeeded|successful|created|saved|updated|accepted|done|complete|completed|sent|mail sent|received|confirmed|ack|stored|subscribed|paid|true`)
	openStatus  = words.NewList(`partial|partial success|requires action|requires payment method|ignored|skipped|discarded|dropped|noop`)
	busyStatus  = words.NewList(`queued|enqueued|pending|running|processing|in progress|started|waiting|working`)
	nothing     = words.NewList(`none|null|nil|false|ok|0|undefined|no error|no errors|success`)
)
