package workflow

// HTTP statuses. Package net/http is not imported, as this module does no I/O.
const (
	statusOK                = 200
	statusCreated           = 201
	statusAccepted          = 202
	statusTemporaryRedirect = 307
	statusBadRequest        = 400
	statusUnauthorized      = 401
	statusForbidden         = 403
	statusNotFound          = 404
	statusMethodNotAllowed  = 405
	statusRequestTimeout    = 408
	statusTooManyRequests   = 429
	statusGatewayTimeout    = 504
)
