package browser

import (
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// key is one key of a US keyboard, or a character that it lacks.
type key struct {
	name, code, text string
	keyCode          int
	modifier         int  // its bit, if it is a modifier
	shifted          bool // typed with Shift
}

func namedKey(k input.Key) key {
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
	k := namedKey(input.Key(r))
	k.text, k.shifted = string(r), unicode.IsUpper(r) || strings.ContainsRune(`~!@#$%^&*()_+{}|:"<>?`, r)
	return k
}

// lookUpKey takes a character, a DOM key name in any case, or a usual short name.
func lookUpKey(name string) (key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && r != utf8.RuneError {
		return characterKey(r), true
	}
	name = strings.ToLower(name)
	if number, err := strconv.Atoi(strings.TrimPrefix(name, "f")); err == nil && name[0] == 'f' && number >= 1 && number <= 12 {
		label := "F" + strconv.Itoa(number)
		return key{name: label, code: label, keyCode: 111 + number}, true
	}
	if r, ok := map[string]rune{"enter": '\n', "return": '\n', "tab": '\t', "space": ' ', "plus": '+'}[name]; ok {
		return characterKey(r), true
	}
	shortcut := input.ControlLeft
	if runtime.GOOS == "darwin" {
		shortcut = input.MetaLeft
	}
	k, ok := map[string]input.Key{
		"escape": input.Escape, "esc": input.Escape, "backspace": input.Backspace, "delete": input.Delete, "del": input.Delete,
		"insert": input.Insert, "home": input.Home, "end": input.End, "pageup": input.PageUp, "pagedown": input.PageDown,
		"up": input.ArrowUp, "down": input.ArrowDown, "left": input.ArrowLeft, "right": input.ArrowRight,
		"contextmenu": input.ContextMenu, "shift": input.ShiftLeft, "alt": input.AltLeft, "option": input.AltLeft,
		"control": input.ControlLeft, "ctrl": input.ControlLeft, "meta": input.MetaLeft, "cmd": input.MetaLeft,
		"command": input.MetaLeft, "controlormeta": shortcut, "mod": shortcut,
	}[strings.TrimPrefix(name, "arrow")]
	if !ok {
		return key{}, false
	}
	return namedKey(k), true
}

// parseChord splits "Control+Shift+a" into its keys; all but the last are modifiers.
func parseChord(chord string) ([]key, error) {
	var keys []key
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

// chordEvents presses the keys in order and releases them in reverse.
func chordEvents(keys []key) []proto.Request {
	var down, up []proto.Request
	modifiers := 0
	for _, k := range keys {
		released := modifiers
		modifiers |= k.modifier
		shortcut := modifiers&^input.ModifierShift != 0
		letter := len(k.name) == 1 && unicode.IsLetter(rune(k.name[0]))
		switch {
		case letter && modifiers&input.ModifierShift != 0:
			k = characterKey(unicode.ToUpper(rune(k.name[0])))
		case letter && shortcut: // Control+A means the key, not the capital
			k = characterKey(unicode.ToLower(rune(k.name[0])))
		}
		event := proto.InputDispatchKeyEvent{
			Type: proto.InputDispatchKeyEventTypeRawKeyDown, Key: k.name, Code: k.code, WindowsVirtualKeyCode: k.keyCode, Modifiers: modifiers,
		}
		if k.shifted {
			event.Modifiers |= input.ModifierShift
		}
		release := event
		if release.Type = proto.InputDispatchKeyEventTypeKeyUp; k.modifier != 0 {
			release.Modifiers = released
		}
		if k.text != "" && !shortcut {
			event.Type, event.Text, event.UnmodifiedText = proto.InputDispatchKeyEventTypeKeyDown, k.text, k.text
		}
		// On macOS these shortcuts belong to the menu bar, which synthetic keys do not reach.
		if command := map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo"}[k.name]; command != "" && modifiers == input.ModifierMeta {
			event.Commands = []string{command}
		}
		down, up = append(down, event), append([]proto.Request{release}, up...)
	}
	return append(down, up...)
}
