package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// fileChooser is a file dialog that the page opened and we kept from showing.
type fileChooser struct {
	frame    *Frame
	node     proto.DOMBackendNodeID
	multiple bool
}

func (t *Tab) onFileChooser(e *proto.PageFileChooserOpened) {
	if f := t.frames.find(e.FrameID); f != nil && e.BackendNodeID != 0 {
		t.chooser = &fileChooser{frame: f, node: e.BackendNodeID, multiple: e.Mode == proto.PageFileChooserOpenedModeSelectMultiple}
		for _, w := range t.watches {
			w.chooser = t.chooser
		}
	}
}

// SetFiles gives files to a file input, visible or not. The caller vets the paths.
func (e *Element) SetFiles(ctx context.Context, paths []string) error {
	r, err := e.ready(ctx, js.InputFileKind())
	if err != nil {
		return err
	}
	id, err := e.Frame.objectID(ctx, e)
	if err != nil {
		return err
	}
	return e.giveFiles(ctx, e.Frame, r.Multiple, proto.DOMSetFileInputFiles{Files: paths, ObjectID: id})
}

// ChooseFiles clicks the element and answers the file chooser that opens. A
// file input is given the files directly, and a drop zone has them dropped on
// it. The caller vets the paths.
func (e *Element) ChooseFiles(ctx context.Context, paths []string) error {
	t, b := e.Frame.tab, e.Frame.tab.browser
	var kind readiness
	if err := e.Call(ctx, js.InputFileKind(), &kind); err != nil {
		return err
	}
	if !kind.Final {
		return e.SetFiles(ctx, paths)
	}
	var way struct {
		Input         string
		Drops, Button bool
	}
	if err := e.Call(ctx, js.FilesWayIn(), &way); err != nil {
		return err
	}
	if way.Input != "" {
		return e.Frame.Element(way.Input).Within(e.patience).SetFiles(ctx, paths)
	}
	if way.Drops && !way.Button {
		return e.dropFiles(ctx, paths)
	}
	b.update(func() { t.chooser = nil })
	if locked(b, func() bool { return t.attended }) {
		if err := (proto.PageSetInterceptFileChooserDialog{Enabled: true}).Call(e.Frame.client(ctx)); err != nil {
			return err
		}
		defer func() { _ = proto.PageSetInterceptFileChooserDialog{}.Call(e.Frame.client(ctx)) }()
	}
	if err := e.Click(ctx, ClickOptions{}); err != nil {
		return err
	}
	var chooser *fileChooser
	if err := b.awaitFor(ctx, 3*time.Second, func() bool { chooser = t.chooser; return chooser != nil }); err != nil {
		return err
	}
	if chooser == nil && way.Drops {
		return e.dropFiles(ctx, paths)
	} else if chooser == nil {
		return e.refuse(ctx, "not something that opens a file chooser, though it was clicked")
	}
	return e.giveFiles(ctx, chooser.frame, chooser.multiple, proto.DOMSetFileInputFiles{Files: paths, BackendNodeID: chooser.node})
}

func (e *Element) giveFiles(ctx context.Context, f *Frame, multiple bool, set proto.DOMSetFileInputFiles) error {
	if len(set.Files) > 1 && !multiple {
		return e.refuse(ctx, "limited to one file")
	}
	if err := e.holdFiles(ctx, f, set.Files); err != nil {
		return err
	}
	set.Files = append([]string{}, set.Files...)
	f.tab.browser.update(func() { f.tab.inputAt = time.Now() })
	return set.Call(f.client(ctx))
}

func (e *Element) dropFiles(ctx context.Context, paths []string) error {
	if _, err := e.whenReady(ctx, func() (readiness, error) { return e.aim(ctx, aimOptions{Enabled: true}) }); err != nil {
		return err
	}
	if err := e.holdFiles(ctx, e.Frame, paths); err != nil {
		return err
	}
	e.Frame.tab.noteInput()
	return e.Call(ctx, js.FilesDrop(), nil)
}

// holdFiles has Chrome open the files in a frame, out of the page's sight. Chrome
// would give a page a file that it cannot read, and fail only when that is sent.
func (e *Element) holdFiles(ctx context.Context, f *Frame, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	var ref string
	if err := f.Call(ctx, js.FilesHolder(), &ref); err != nil {
		return err
	}
	id, err := f.objectID(ctx, f.Element(ref))
	if err != nil {
		return err
	}
	if err := (proto.DOMSetFileInputFiles{Files: paths, ObjectID: id}).Call(f.client(ctx)); err != nil {
		return err
	}
	var readable bool
	if err := f.Call(ctx, js.FilesReadable(), &readable); err != nil || readable {
		return err
	}
	return e.refuse(ctx, "left without the file, which Chrome cannot read; a snap or Flatpak sees only some folders, such as ~/Downloads")
}
