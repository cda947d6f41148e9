package browser

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// Dialog is an alert, confirm, prompt or beforeunload dialog, and how it was
// answered. A dialog freezes its page, so each is answered at once: an alert or
// a question about leaving is accepted, anything else is dismissed.
type Dialog struct {
	Type     string `json:"type"`
	Message  string `json:"message"`
	Accepted bool   `json:"accepted"`
	Answer   string `json:"answer,omitempty"` // the text given to a prompt
}

// AnswerNextDialog sets the answer to the next confirm or prompt dialog of the
// current page. It is used once, and dropped when the page is left.
func (t *Tab) AnswerNextDialog(accept bool, text string) {
	t.browser.update(func() {
		if accept && text == "" && t.answer != nil && t.answerFor == t.main.doc {
			text = t.answer.Answer // a second yes keeps the text of the first
		}
		t.answer, t.answerFor = &Dialog{Accepted: accept, Answer: text}, t.main.doc
	})
}

func (t *Tab) onDialog(s *cdp.Session, e *proto.PageJavascriptDialogOpening) {
	t.dialogOpen = true
	if t.handedOver || t.attended && len(t.watches) == 0 {
		return
	}
	dialog := Dialog{Type: string(e.Type), Message: bound.Clip(e.Message, bound.Text)}
	if e.Type == proto.PageDialogTypeAlert || e.Type == proto.PageDialogTypeBeforeunload {
		dialog.Accepted = true
	} else if t.answer != nil && t.answerFor == t.main.doc {
		dialog.Accepted = t.answer.Accepted
		if dialog.Accepted && e.Type == proto.PageDialogTypePrompt {
			dialog.Answer = cmp.Or(t.answer.Answer, e.DefaultPrompt)
		}
		t.answer = nil
	}
	for _, w := range t.watches {
		w.dialogs = bound.Append(w.dialogs, dialog)
	}
	if len(t.watches) == 0 {
		t.unseen.Dialogs = bound.Append(t.unseen.Dialogs, dialog)
	}
	monitor.Background(func(ctx context.Context) {
		monitor.Insist(ctx, s, proto.PageHandleJavaScriptDialog{Accept: dialog.Accepted, PromptText: dialog.Answer})
	})
}

// Unseen holds what happened in a tab while no Watch was there to tell of it.
type Unseen struct {
	Dialogs   []Dialog
	Downloads []Download // those that have ended
}

// TakeUnseen returns what has gathered since the last call.
func (t *Tab) TakeUnseen() (unseen Unseen) {
	t.browser.update(func() { unseen, t.unseen = t.unseen, Unseen{} })
	return unseen
}
