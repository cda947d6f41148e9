package cdp

import (
	"encoding/binary"
	"io"
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// displayLimit is how long a press waits for the X server.
const displayLimit = time.Second

// spareFocus keeps the next press from taking the desktop's focus.
//
// On Linux, Chrome answers every press in a page by activating its window, unless it
// believes the window to be active (ContentsWebView::DidGetUserInteraction). So its
// windows are told that they have the focus, by an event that no other program gets.
// If that fails, as it does without an X server, the press is sent all the same.
func spareFocus(pid int) {
	told := make(chan struct{})
	go func() {
		defer close(told)
		xgb.Logger.SetOutput(io.Discard)
		conn, err := xgb.NewConn()
		if err != nil {
			return
		}
		defer conn.Close()
		for _, window := range (display{conn}).browserWindows(pid) {
			event := xproto.FocusInEvent{Event: window, Detail: xproto.NotifyDetailNonlinear, Mode: xproto.NotifyModeNormal}
			xproto.SendEvent(conn, false, window, xproto.EventMaskNoEvent, string(event.Bytes()))
		}
		conn.Sync()
	}()
	select {
	case <-told:
	case <-time.After(displayLimit):
	}
}

// display is a connection to an X server.
type display struct{ conn *xgb.Conn }

// browserWindows returns the windows in which a process shows pages.
func (d display) browserWindows(pid int) []xproto.Window {
	owner, role := d.atom("_NET_WM_PID"), d.atom("WM_WINDOW_ROLE")
	return slices.DeleteFunc(d.topWindows(), func(window xproto.Window) bool {
		ours := slices.Equal(numbers[uint32](d.property(window, owner)), []uint32{uint32(pid)})
		return !ours || !slices.Contains([]string{"browser", "pop-up"}, string(d.property(window, role)))
	})
}

// topWindows returns those that the window manager lists, or all if there is none.
func (d display) topWindows() []xproto.Window {
	root := xproto.Setup(d.conn).DefaultScreen(d.conn).Root
	if managed := numbers[xproto.Window](d.property(root, d.atom("_NET_CLIENT_LIST"))); len(managed) > 0 {
		return managed
	}
	tree, err := xproto.QueryTree(d.conn, root).Reply()
	if err != nil {
		return nil
	}
	return tree.Children
}

func (d display) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.conn, true, uint16(len(name)), name).Reply()
	if err != nil {
		return xproto.AtomNone
	}
	return reply.Atom
}

// property is empty if the window has none of that name, or has closed.
func (d display) property(window xproto.Window, name xproto.Atom) []byte {
	const maxWords = 4096
	reply, err := xproto.GetProperty(d.conn, false, window, name, xproto.AtomAny, 0, maxWords).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

func numbers[N ~uint32](property []byte) (all []N) {
	for ; len(property) >= 4; property = property[4:] {
		all = append(all, N(binary.LittleEndian.Uint32(property)))
	}
	return all
}
