package forms

import "errors"

// An obstacle is what keeps a driver from a field. The page scripts answer with the first five.
type obstacle string

const (
	changed     obstacle = "changed" // since it was looked at
	outOfRange  obstacle = "unfit"
	disabled    obstacle = "disabled"
	readOnly    obstacle = "read-only"
	unreachable obstacle = "out of reach, perhaps behind a dialog"
	staysFolded obstacle = "not unfolding"
	keepsText   obstacle = "not letting its text be removed"
)

// errChanged says that the page changed between looking and acting.
var errChanged = errors.New("the field changed meanwhile")

func (o obstacle) refusal() *refusal {
	return &refusal{verdict: NotEditable, reason: "it is " + string(o), obstacle: o}
}

// refuse turns an obstacle that another field's value may yet lift into an error.
func (d *driver) refuse(o obstacle) error {
	switch o {
	case changed:
		return errChanged
	case outOfRange:
		// How many days there are depends on the month.
		return &refusal{verdict: Mismatch, reason: "the value is outside its range or between its steps", passing: d.field.Part != ""}
	}
	no := o.refusal()
	no.passing = true
	return no
}
