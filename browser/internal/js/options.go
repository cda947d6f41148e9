package js

// SettleOptions are those of settleWait. Times are in milliseconds.
type SettleOptions struct {
	Text      bool  `json:"text"`
	Limit     int64 `json:"limit"`
	Timers    int64 `json:"timers"`
	Frames    int   `json:"frames"`
	Acted     bool  `json:"acted"`
	Doubt     bool  `json:"doubt"`
	Untouched bool  `json:"untouched"`
}
