package visible

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/content/internal/css"
)

// offScreen is how far, in pixels, a box must be moved to count as out of sight.
const offScreen = 999

// collapsed reports whether the style takes the box out of the layout, as a closed panel's does.
func collapsed(s *css.Style) bool {
	v := &s.Values
	clips := strings.HasPrefix(v[css.Overflow], "hidden") || v[css.Overflow] == "clip"
	return v[css.Display] == "none" || clips && (atMost(v[css.Height], 1) || atMost(v[css.Width], 1))
}

// slidesOpen reports whether the box's height is animated, as that of an accordion's panel is.
func slidesOpen(s *css.Style) bool {
	return strings.Contains(s.Values[css.Motion]+s.Values[css.Animation], "height") && s.Values[css.Position] != "absolute"
}

// outOfSight reports whether the box is laid out but transparent, clipped away or off the screen.
func outOfSight(s *css.Style) bool {
	v := &s.Values
	// A transparent box with a transition or an offset is waiting to fade in.
	if entering := s.Moves() || v[css.Transform] != ""; isTransparent(s) && !entering {
		return true
	}
	if p := v[css.Position]; p == "absolute" || p == "fixed" || p == "relative" {
		if far(v[css.Left]) || far(v[css.Top]) || far(v[css.Right]) || beyond(v[css.Left]) {
			return true
		}
	}
	if far(v[css.MarginLeft]) || atMost(v[css.TextIndent], -offScreen) {
		return true
	}
	switch name, args := call(v[css.Clip]); name {
	case "rect":
		if len(args) == 4 && atMost(args[1], 1) && atMost(args[2], 1) {
			return true
		}
	case "inset":
		if len(args) == 1 && (args[0] == "50%" || args[0] == "100%") {
			return true
		}
	}
	return !s.Moves() && (transformsAway(v[css.Transform]) || atMost(v[css.Scale], 0))
}

func isTransparent(s *css.Style) bool {
	faint := func(share string) bool { return share == "0%" || !strings.HasSuffix(share, "%") && atMost(share, 0.05) }
	filter, args := call(s.Values[css.Filter])
	return faint(s.Values[css.Opacity]) || filter == "opacity" && slices.ContainsFunc(args, faint)
}

func transformsAway(transform string) bool {
	name, args := call(transform)
	if len(args) == 0 {
		return false
	}
	return strings.HasPrefix(name, "scale") && atMost(args[0], 0) || strings.HasPrefix(name, "translate") && far(args[0])
}

func atMost(value string, limit float64) bool {
	px, ok := css.Pixels(value)
	return ok && px <= limit
}

// far leaves out percentages up to a box's own size, by which carousels and columns are placed.
func far(value string) bool {
	if strings.HasSuffix(value, "%") {
		return atMost(value, -5*offScreen)
	}
	return atMost(value, -offScreen)
}

func beyond(value string) bool {
	px, ok := css.Pixels(value)
	return ok && px >= 9*offScreen
}

// call splits "rect(0, 0, 0, 0)" into its name and arguments.
func call(value string) (string, []string) {
	name, rest, ok := strings.Cut(value, "(")
	if !ok {
		return "", nil
	}
	rest, _, _ = strings.Cut(rest, ")")
	return name, strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || r == ' ' || r == '/' })
}

const (
	transparent = "transparent"
	white       = "#ffffff"
)

// color returns one spelling for a plain colour, and "" for anything else.
func color(value string) string {
	switch name, args := call(value); {
	case value == "white":
		return white
	case value == "black":
		return "#000000"
	case strings.HasPrefix(name, "rgb") && len(args) == 4 && atMost(args[3], 0.05):
		return transparent
	case strings.HasPrefix(name, "rgb") && (len(args) == 3 || len(args) == 4 && args[3] == "1"):
		hex := "#"
		for _, arg := range args[:3] {
			channel, err := strconv.Atoi(arg)
			if err != nil {
				return ""
			}
			hex += fmt.Sprintf("%02x", channel)
		}
		return hex
	case name != "", strings.Contains(value, " "), takenFromElsewhere(value):
		return ""
	case len(value) == 4 && value[0] == '#':
		return string([]byte{'#', value[1], value[1], value[2], value[2], value[3], value[3]})
	}
	return value
}

func takenFromElsewhere(value string) bool {
	return value == "inherit" || value == "initial" || value == "unset" || value == "currentcolor"
}

// ink is the inherited part of an element's style.
type ink struct {
	invisible, tiny bool
	color, paper    string // "" if unknown
}

func (k ink) unreadable() bool {
	blendsIn := k.color == transparent || k.color != "" && k.color == k.paper
	return k.invisible || k.tiny || blendsIn
}

// under returns the ink inside an element. Unless the page's styles are all known, an outside
// sheet may reset size and colours on any element, so these are not inherited.
func (k ink) under(s *css.Style, allKnown bool) ink {
	v := &s.Values
	if !allKnown {
		k = ink{invisible: k.invisible}
	}
	if v[css.Visibility] != "" {
		k.invisible = (v[css.Visibility] == "hidden" || v[css.Visibility] == "collapse") && !s.Moves()
	}
	if v[css.FontSize] != "" {
		k.tiny = atMost(v[css.FontSize], 1.5)
	}
	if v[css.Color] != "" {
		k.color = color(v[css.Color])
	}
	if paper := color(v[css.Background]); v[css.Background] != "" && paper != transparent && paper != "none" {
		k.paper = paper
	} else if v[css.Position] == "absolute" || v[css.Position] == "fixed" {
		k.paper = "" // it may lie over a picture
	}
	if v[css.BackgroundClip] == "text" {
		k.color = ""
	}
	return k
}
