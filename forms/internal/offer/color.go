package offer

import (
	"errors"
	"fmt"
	"strings"
)

var basicColors = map[string]string{
	"black": "000000", "white": "ffffff", "red": "ff0000", "green": "008000", "blue": "0000ff", "yellow": "ffff00",
	"orange": "ffa500", "purple": "800080", "gray": "808080", "grey": "808080",
}

// Color returns a hexadecimal, rgb() or basic named colour as a native input takes it.
func Color(text string) (string, error) {
	text = strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(text, " ", "")), "#")
	var r, g, b uint8
	if _, err := fmt.Sscanf(text+"\n", "rgb(%d,%d,%d)\n", &r, &g, &b); err == nil {
		return fmt.Sprintf("#%02x%02x%02x", r, g, b), nil
	}
	if hex, ok := basicColors[text]; ok {
		text = hex
	} else if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	if len(text) != 6 || strings.Trim(text, "0123456789abcdef") != "" {
		return "", errors.New("it takes a colour, such as #ff8800")
	}
	return "#" + text, nil
}
