package forms

import (
	"embed"

	"github.com/readback-mcp/readback/browser/page"
)

//go:embed page/*.js
var pageFiles embed.FS

var script = page.NewScript("forms", pageFiles)

// entries is the table of the functions in page/ that Go calls, by module. Their contracts are beside them there.
type entries struct{}

var js entries

// fieldCall is a call that lacks its first argument, the id of a field.
type fieldCall page.Call

// calendar.js

func (entries) calendarDay(day int) fieldCall { return fieldCall(script.Call("calendarDay", day)) }
func (entries) calendarOpener() fieldCall     { return fieldCall(script.Call("calendarOpener")) }
func (entries) calendarView() fieldCall       { return fieldCall(script.Call("calendarView")) }

// calendarturn.js

func (entries) calendarTurn(months, year int) fieldCall {
	return fieldCall(script.Call("calendarTurn", months, year))
}

// chooser.js

func (entries) chooserTargets(indexes []int, exact bool) page.Call {
	return script.Call("chooserTargets", indexes, exact)
}
func (entries) chooserTexts() page.Call { return script.Call("chooserTexts") }

// code.js

func (entries) codeFollow() fieldCall { return fieldCall(script.Call("codeFollow")) }

// describe.js

func (entries) fieldAround() page.ElementCall { return script.OnElement("fieldAround") }
func (entries) fieldDescribeControl() page.ElementCall {
	return script.OnElement("fieldDescribeControl")
}
func (entries) fieldInspect() fieldCall { return fieldCall(script.Call("fieldInspect")) }
func (entries) formFrameOwner(owner page.Element) page.Call {
	return script.Call("formFrameOwner", owner)
}
func (entries) formInspect(whole bool) page.Call { return script.Call("formInspect", whole) }

// edit.js

func (entries) fieldAllOptions() fieldCall { return fieldCall(script.Call("fieldAllOptions")) }
func (entries) fieldChoose(options any) fieldCall {
	return fieldCall(script.Call("fieldChoose", options))
}
func (entries) fieldFocus(member int, patiently bool) fieldCall {
	return fieldCall(script.Call("fieldFocus", member, patiently))
}
func (entries) fieldLastValue() page.Call       { return script.Call("fieldLastValue") }
func (entries) fieldLeave() page.Call           { return script.Call("fieldLeave") }
func (entries) fieldSet(value string) fieldCall { return fieldCall(script.Call("fieldSet", value)) }
func (entries) fieldSliderState() fieldCall     { return fieldCall(script.Call("fieldSliderState")) }
func (entries) fieldToggle(member int, on bool) fieldCall {
	return fieldCall(script.Call("fieldToggle", member, on))
}
func (entries) formAwaitAnimations() page.Call { return script.Call("formAwaitAnimations") }

// files.js

func (entries) fieldAwaitFiles() fieldCall { return fieldCall(script.Call("fieldAwaitFiles")) }
func (entries) fieldExpectFiles(names []string) fieldCall {
	return fieldCall(script.Call("fieldExpectFiles", names))
}
func (entries) formFileComplaints(name string) page.Call {
	return script.Call("formFileComplaints", name)
}
func (entries) formShownFiles(names []string) page.Call { return script.Call("formShownFiles", names) }

// group.js

func (entries) formUnfold(key string, index int) page.Call {
	return script.Call("formUnfold", key, index)
}

// late.js

func (entries) lateAccept() fieldCall { return fieldCall(script.Call("lateAccept")) }

// memory.js

func (entries) formForget(formKey string) page.Call { return script.Call("formForget", formKey) }
func (entries) formRemember(formKey string, fields any) page.Call {
	return script.Call("formRemember", formKey, fields)
}

// menu.js

func (entries) menuBegin() fieldCall         { return fieldCall(script.Call("menuBegin")) }
func (entries) menuDepth() page.Call         { return script.Call("menuDepth") }
func (entries) menuView(depth int) fieldCall { return fieldCall(script.Call("menuView", depth)) }

// minor.js

func (entries) minorAdmit(closedMenus bool) page.Call { return script.Call("minorAdmit", closedMenus) }

// options.js

func (entries) widgetOption(index int, text string) page.Call {
	return script.Call("widgetOption", index, text)
}
func (entries) widgetUnfolder(index int) fieldCall {
	return fieldCall(script.Call("widgetUnfolder", index))
}
func (entries) widgetScroll(rewind bool) page.Call { return script.Call("widgetScroll", rewind) }

// popup.js

func (entries) widgetBegin() fieldCall       { return fieldCall(script.Call("widgetBegin")) }
func (entries) widgetFocusSearch() fieldCall { return fieldCall(script.Call("widgetFocusSearch")) }
func (entries) widgetRemover(text string) fieldCall {
	return fieldCall(script.Call("widgetRemover", text))
}
func (entries) widgetView() fieldCall     { return fieldCall(script.Call("widgetView")) }
func (entries) widgetViewSoon() fieldCall { return fieldCall(script.Call("widgetViewSoon")) }

// popupclose.js

func (entries) widgetClose(staged bool) fieldCall {
	return fieldCall(script.Call("widgetClose", staged))
}
func (entries) widgetToggleShut() fieldCall { return fieldCall(script.Call("widgetToggleShut")) }

// rich.js

func (entries) editorFocus(edited bool) fieldCall {
	return fieldCall(script.Call("editorFocus", edited))
}

// scan.js

func (entries) fieldIsThere(id string) page.Call { return script.Call("fieldIsThere", id) }

// spill.js

func (entries) fieldInputText() fieldCall { return fieldCall(script.Call("fieldInputText")) }
func (entries) fieldSpilled(text string) fieldCall {
	return fieldCall(script.Call("fieldSpilled", text))
}
func (entries) fieldTakeAsPlain() fieldCall { return fieldCall(script.Call("fieldTakeAsPlain")) }

// submitbutton.js

func (entries) submitButtons(key string) page.Call { return script.Call("submitButtons", key) }

// submitfacts.js

func (entries) submitFactsElement(target page.Element) page.Call {
	return script.Call("submitFactsElement", target)
}
func (entries) submitFactsText() page.Call { return script.Call("submitFactsText") }

// submitintent.js

func (entries) submitAwaited() page.Call { return script.Call("submitAwaited") }
func (entries) submitFinish(values any, form string, buttons []string) page.Call {
	return script.Call("submitFinish", values, form, buttons)
}
func (entries) submitHoldsFiles() page.Call { return script.Call("submitHoldsFiles") }
func (entries) submitIntent(el page.Element, key string) page.Call {
	return script.Call("submitIntent", el, key)
}

// submitlook.js

func (entries) submitEnd() page.Call           { return script.Call("submitEnd") }
func (entries) submitLook(asked any) page.Call { return script.Call("submitLook", asked) }

// submittrap.js

func (entries) submitTrapArm(risky []int, limit int64) page.Call {
	return script.Call("submitTrapArm", risky, limit)
}
func (entries) submitTrapControls() page.Call { return script.Call("submitTrapControls") }
func (entries) submitTrapLift() page.Call     { return script.Call("submitTrapLift") }
func (entries) submitTrapNext() page.Call     { return script.Call("submitTrapNext") }
func (entries) submitTrapRelease() page.Call  { return script.Call("submitTrapRelease") }

// tree.js

func (entries) treeApproach(path string, toUnfold bool) fieldCall {
	return fieldCall(script.Call("treeApproach", path, toUnfold))
}
func (entries) treeUnexplored(wanted string, tried []string) fieldCall {
	return fieldCall(script.Call("treeUnexplored", wanted, tried))
}

// typing.js

func (entries) typingBegin() page.ElementCall { return script.OnElement("typingBegin") }
func (entries) typingField() page.ElementCall { return script.OnElement("typingField") }
func (entries) typingKeys() page.ElementCall  { return script.OnElement("typingKeys") }
func (entries) typingLeave() page.Call        { return script.Call("typingLeave") }

// The browser's dom.js

func (entries) nextFrame() page.Call { return page.Core.Call("nextFrame") }
