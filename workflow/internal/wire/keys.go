package wire

import "github.com/readback-mcp/readback/workflow/internal/words"

var (
	errorKeys    = words.Named("error-keys")
	errorFlags   = words.Named("error-flags")
	errorCodes   = words.Named("error-codes")
	successFlags = words.Named("success-flags")
	statusKeys   = words.Named("status-keys")
	messageKeys  = words.Named("message-keys")
	leftOut      = words.Named("left-out")
	attributes   = words.Named("attributes")
	// These could also name what the app is about, so they count only when nothing affirms.
	troubleKeys = words.Named("trouble-keys")
	signInPaths = words.Named("sign-in-paths")
	idKeys      = words.Named("id-keys")
	envelopeIDs = words.Named("envelope-ids")
	countKeys   = words.Named("count-keys")
	asideKeys   = words.Named("aside-keys")
	badStatus   = words.Named("bad-status")
	goodStatus  = words.Named("good-status")
	openStatus  = words.Named("open-status")
	busyStatus  = words.Named("busy-status")
	nothing     = words.Named("nothing")
)
