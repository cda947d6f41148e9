// Package input makes the events of a keyboard and a mouse. It sends none itself.
package input

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	rodinput "github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// key is one key of a US keyboard, or a character that it lacks.
type key struct {
	name, code, text string
	keyCode          int
	modifier         int  // its bit, if it is a modifier
	shifted          bool // typed with Shift
}

func namedKey(k rodinput.Key) key {
	info := k.Info()
	return key{name: info.Key, code: info.Code, keyCode: info.KeyCode, modifier: k.Modifier()}
}

func characterKey(r rune) key {
	switch {
	case r == '\n' || r == '\r':
		return key{name: "Enter", code: "Enter", text: "\r", keyCode: 13}
	case r == '\t':
		return key{name: "Tab", code: "Tab", keyCode: 9}
	case r < ' ' || r > '~':
		return key{name: string(r), text: string(r)}
	}
	k := namedKey(rodinput.Key(r))
	k.text, k.shifted = string(r), unicode.IsUpper(r) || strings.ContainsRune(`~!@#$%^&*()_+{}|:"<>?`, r)
	return k
}

// lookUpKey takes a character, a DOM key name in any case, or a usual short name.
func lookUpKey(name string) (key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && r != utf8.RuneError {
		return characterKey(r), true
	}
	name = strings.ToLower(name)
	digits, function := strings.CutPrefix(name, "f")
	if number, _ := strconv.Atoi(digits); function && number >= 1 && number <= 12 {
		label := "F" + strconv.Itoa(number)
		return key{name: label, code: label, keyCode: 111 + number}, true
	}
	if r, ok := map[string]rune{"enter": '\n', "return": '\n', "tab": '\t', "space": ' ', "plus": '+'}[name]; ok {
		return characterKey(r), true
	}
	shortcut := rodinput.ControlLeft
	if runtime.GOOS == "darwin" {
		shortcut = rodinput.MetaLeft
	}
	k, ok := map[string]rodinput.Key{
		"escape": rodinput.Escape, "esc": rodinput.Escape, "backspace": rodinput.Backspace, "delete": rodinput.Delete, "del": rodinput.Delete,
		"insert": rodinput.Insert, "home": rodinput.Home, "end": rodinput.End, "pageup": rodinput.PageUp, "pagedown": rodinput.PageDown,
		"up": rodinput.ArrowUp, "down": rodinput.ArrowDown, "left": rodinput.ArrowLeft, "right": rodinput.ArrowRight,
		"contextmenu": rodinput.ContextMenu, "shift": rodinput.ShiftLeft, "alt": rodinput.AltLeft, "option": rodinput.AltLeft,
		"control": rodinput.ControlLeft, "ctrl": rodinput.ControlLeft, "meta": rodinput.MetaLeft, "cmd": rodinput.MetaLeft,
		"command": rodinput.MetaLeft, "controlormeta": shortcut, "mod": shortcut,
	}[strings.TrimPrefix(name, "arrow")]
	if !ok {
		return key{}, false
	}
	return namedKey(k), true
}

// KeyError reports a key or modifier name that is not known.
type KeyError struct{ Key string }

func (e *KeyError) Error() string { return fmt.Sprintf("unknown key %q", e.Key) }

// Chord is a key, after the modifiers that are held down for it.
type Chord []key

// Character returns the chord that types a character.
func Character(r rune) Chord { return Chord{characterKey(r)} }

// Code names the chord's last key by its place on the keyboard, such as Enter or KeyC.
func (c Chord) Code() string { return c[len(c)-1].code }

// ParseChord splits "Control+Shift+a" into its keys; all but the last are modifiers.
func ParseChord(chord string) (Chord, error) {
	var keys Chord
	for rest := chord; ; {
		name, more := rest, false
		if cut := strings.IndexByte(rest[min(1, len(rest)):], '+'); cut >= 0 {
			name, rest, more = rest[:cut+1], rest[cut+2:], true
		}
		if trimmed := strings.TrimSpace(name); trimmed != "" {
			name = trimmed
		}
		k, ok := lookUpKey(name)
		if !ok || more && k.modifier == 0 {
			return nil, &KeyError{Key: name}
		}
		if keys = append(keys, k); !more {
			return keys, nil
		}
	}
}

// Events presses the keys in order and releases them in reverse.
func (c Chord) Events() []proto.Request {
	var down, up []proto.Request
	modifiers := 0
	for _, k := range c {
		released := modifiers
		modifiers |= k.modifier
		shortcut := modifiers&^rodinput.ModifierShift != 0
		letter := len(k.name) == 1 && unicode.IsLetter(rune(k.name[0]))
		switch {
		case letter && modifiers&rodinput.ModifierShift != 0:
			k = characterKey(unicode.ToUpper(rune(k.name[0])))
		case letter && shortcut: // Control+A means the key, not the capital
			k = characterKey(unicode.ToLower(rune(k.name[0])))
		}
		event := proto.InputDispatchKeyEvent{
			Type: proto.InputDispatchKeyEventTypeRawKeyDown, Key: k.name, Code: k.code, WindowsVirtualKeyCode: k.keyCode, Modifiers: modifiers,
		}
		if k.shifted {
			event.Modifiers |= rodinput.ModifierShift
		}
		release := event
		if release.Type = proto.InputDispatchKeyEventTypeKeyUp; k.modifier != 0 {
			release.Modifiers = released
		}
		if k.text != "" && !shortcut {
			event.Type, event.Text, event.UnmodifiedText = proto.InputDispatchKeyEventTypeKeyDown, k.text, k.text
		}
		// On macOS these shortcuts belong to the menu bar, which synthetic keys do not reach.
		if command := map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo"}[k.name]; command != "" && modifiers == rodinput.ModifierMeta {
			event.Commands = []string{command}
		}
		down, up = append(down, event), append([]proto.Request{release}, up...)
	}
	return append(down, up...)
}
