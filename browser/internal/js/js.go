// Package js is the table of the functions in browser/page that Go calls, by module. Their contracts are beside them there.
//
//nolint:revive // each function is documented in its module
package js

import (
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/page"
)

// blob.js

func BlobRead(address string, limit int) page.Call { return page.Core.Call("blobRead", address, limit) }

// challenge.js

func ChallengeKind() page.Call { return page.Core.Call("challengeKind") }

// dom.js

func Describe() page.ElementCall  { return page.Core.OnElement("describe") }
func DomHas(css string) page.Call { return page.Core.Call("domHas", css) }
func DomLearnRoots(node proto.RuntimeRemoteObjectID) page.Call {
	return page.Core.Call("domLearnRoots", node)
}
func NextFrame() page.Call { return page.Core.Call("nextFrame") }

// editor.js

func EditorPaste(text string) page.ElementCall { return page.Core.OnElement("editorPaste", text) }

// files.js

func FilesDrop() page.ElementCall  { return page.Core.OnElement("filesDrop") }
func FilesHolder() page.Call       { return page.Core.Call("filesHolder") }
func FilesReadable() page.Call     { return page.Core.Call("filesReadable") }
func FilesWayIn() page.ElementCall { return page.Core.OnElement("filesWayIn") }

// find.js

func FindDescribe(elements any, clickable bool) page.Call {
	return page.Core.Call("findDescribe", elements, clickable)
}
func FindList(words string, handled []string, limit int) page.Call {
	return page.Core.Call("findList", words, handled, limit)
}
func FindRoot() page.Call { return page.Core.Call("findRoot") }

// focus.js

func InputFileKind() page.ElementCall  { return page.Core.OnElement("inputFileKind") }
func InputFocus() page.ElementCall     { return page.Core.OnElement("inputFocus") }
func InputFocused() page.Call          { return page.Core.Call("inputFocused") }
func InputSelectAll() page.ElementCall { return page.Core.OnElement("inputSelectAll") }
func InputState() page.ElementCall     { return page.Core.OnElement("inputState") }
func InputValue() page.ElementCall     { return page.Core.OnElement("inputValue") }

// input.js

func InputAim(options any) page.ElementCall         { return page.Core.OnElement("inputAim", options) }
func InputFrameBox() page.ElementCall               { return page.Core.OnElement("inputFrameBox") }
func InputIsPart(hit page.Element) page.ElementCall { return page.Core.OnElement("inputIsPart", hit) }
func InputRefAt(point any) page.Call                { return page.Core.Call("inputRefAt", point) }
func InputScrollTo() page.ElementCall               { return page.Core.OnElement("inputScrollTo") }
func InputThroughFrame(point any) page.ElementCall {
	return page.Core.OnElement("inputThroughFrame", point)
}

// input_trap.js

func InputHovered() page.Call { return page.Core.Call("inputHovered") }
func InputMissed() page.Call  { return page.Core.Call("inputMissed") }

// lasting.js

func LastingSelector() page.ElementCall { return page.Core.OnElement("lastingSelector") }
func LastingTarget() page.ElementCall   { return page.Core.OnElement("lastingTarget") }

// lead.js

func LeadsOf(formRef string, refs, labels []string) page.Call {
	return page.Core.Call("leadsOf", formRef, refs, labels)
}

// locality.js

func LocalityMeasure() page.Call { return page.Core.Call("localityMeasure") }

// mask.js

func MaskBoxes(spans [][2]int, shooting bool) page.Call {
	return page.Core.Call("maskBoxes", spans, shooting)
}
func MaskText() page.Call { return page.Core.Call("maskText") }

// overflow.js

func OverflowCulprit() page.Call { return page.Core.Call("overflowCulprit") }

// record.js

func RecordHolds(ref string) page.ElementCall { return page.Core.OnElement("recordHolds", ref) }

// render.js

func RenderDocument(limit int) page.Call { return page.Core.Call("renderDocument", limit) }

// reread.js

func RereadFetch(address string, headers map[string]string, limit int64, maxLength int) page.Call {
	return page.Core.Call("rereadFetch", address, headers, limit, maxLength)
}

// runtime.js

func RuntimeAdopt(header any, el proto.RuntimeRemoteObjectID) page.Call {
	return page.Core.Call("runtimeAdopt", header, el)
}
func RuntimeCall(header any, script, name, json string) page.Call {
	return page.Core.Call("runtimeCall", header, script, name, json)
}
func RuntimeHandle(header any, ref string) page.Call {
	return page.Core.Call("runtimeHandle", header, ref)
}

// scroll.js

func ScrollPages(el page.Element, across, down float64) page.Call {
	return page.Core.Call("scrollPages", el, across, down)
}

// secret.js

func SecretClaim(origin string) page.ElementCall { return page.Core.OnElement("secretClaim", origin) }
func SecretHeld() page.Call                      { return page.Core.Call("secretHeld") }
func SecretInsert(origin, text string) page.ElementCall {
	return page.Core.OnElement("secretInsert", origin, text)
}
func SecretOrigin() page.Call                 { return page.Core.Call("secretOrigin") }
func SecretSetVeil(pieces []string) page.Call { return page.Core.Call("secretSetVeil", pieces) }

// secret_field.js

func SecretValues() page.Call { return page.Core.Call("secretValues") }

// settle.js

func SettleUnderWay(waited, left int64) page.Call {
	return page.Core.Call("settleUnderWay", waited, left)
}
func SettleWait(id int64, options SettleOptions) page.Call {
	return page.Core.Call("settleWait", id, options)
}

// shadow.js

func ShadowNextSuspect() page.Call { return page.Core.Call("shadowNextSuspect") }

// snapshot.js

func SnapTake(root page.Element, glance bool) page.Call {
	return page.Core.Call("snapTake", root, glance)
}

// storage.js

func StorageFieldsChanged() page.Call   { return page.Core.Call("storageFieldsChanged") }
func StorageHasDatabases() page.Call    { return page.Core.Call("storageHasDatabases") }
func StorageRead(kind string) page.Call { return page.Core.Call("storageRead", kind) }
func StorageWrite(kind string, items [][2]string) page.Call {
	return page.Core.Call("storageWrite", kind, items)
}

// target.js

func TargetMatches(query any, limit int) page.Call {
	return page.Core.Call("targetMatches", query, limit)
}
func TargetShown() page.ElementCall         { return page.Core.OnElement("targetShown") }
func TargetTextShown(text string) page.Call { return page.Core.Call("targetTextShown", text) }

// view.js

func ViewBoxOf() page.ElementCall { return page.Core.OnElement("viewBoxOf") }
func ViewMeasure() page.Call      { return page.Core.Call("viewMeasure") }
func ViewTargets(handled []string, limit int) page.Call {
	return page.Core.Call("viewTargets", handled, limit)
}
func ViewTimings() page.Call { return page.Core.Call("viewTimings") }

// visible.js

func IsVisible() page.ElementCall { return page.Core.OnElement("isVisible") }

// watch.js

func WatchBegin(id int64, text bool, open []int64) page.Call {
	return page.Core.Call("watchBegin", id, text, open)
}
func WatchEndUpTo(last int64) page.Call { return page.Core.Call("watchEndUpTo", last) }
