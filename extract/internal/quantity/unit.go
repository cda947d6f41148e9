package quantity

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Unit says what a [Quantity] counts. The zero value is no unit.
type Unit struct {
	// Kind is the same for units that convert into each other: "time", "data", "%", or a currency's symbol.
	Kind string
	// sizes holds what one of it may be in the kind's base unit: a kilobyte is 1,000 bytes or 1,024.
	sizes [2]float64
	// zero is where a scale of temperature begins, in the base unit.
	zero float64
}

const (
	unitHour = 3600
	unitDay  = 24 * unitHour
)

// unitTable gives each unit's symbols, in which case matters, and its names, which may take an s.
var unitTable = []struct {
	kind           string
	size, other    float64
	symbols, names string
}{
	{"%", 1, 0, "% ％ ٪", "percent prozent"},
	{"$", 1, 0, "USD", "dollar"}, {"€", 1, 0, "EUR", "euro"}, {"£", 1, 0, "GBP", ""}, {"¥", 1, 0, "JPY 円", "yen"}, {"₹", 1, 0, "INR", "rupee"},

	{"time", 1e-9, 0, "ns", "nanosecond"}, {"time", 1e-6, 0, "µs μs", "microsecond usec"}, {"time", 1e-3, 0, "ms", "millisecond msec"},
	{"time", 1, 0, "s 秒", "second sec"}, {"time", 60, 0, "min", "minute"}, {"time", unitHour, 0, "h", "hour hr"},
	{"time", unitDay, 0, "", "day"}, {"time", 7 * unitDay, 0, "", "week"},
	{"time", 30 * unitDay, 365 * unitDay / 12, "", "month"}, {"time", 365 * unitDay, 0, "", "year"},
	{"time", 3650 * unitDay, 0, "", "decade"},

	{"data", 0.125, 0, "", "bit"}, {"data", 1, 0, "B", "byte octet"},
	{"data", 1e3, 1 << 10, "kB KB kb", "kilobyte"}, {"data", 1 << 10, 0, "KiB", "kibibyte"}, {"data", 125, 0, "Kb", "kilobit kbit"},
	{"data", 1e6, 1 << 20, "MB mb", "megabyte"}, {"data", 1 << 20, 0, "MiB", "mebibyte"}, {"data", 125e3, 0, "Mb", "megabit mbit"},
	{"data", 1e9, 1 << 30, "GB gb", "gigabyte"}, {"data", 1 << 30, 0, "GiB", "gibibyte"}, {"data", 125e6, 0, "Gb", "gigabit gbit"},
	{"data", 1e12, 1 << 40, "TB tb", "terabyte"}, {"data", 1 << 40, 0, "TiB", "tebibyte"}, {"data", 1e15, 1 << 50, "PB", "petabyte"},
	{"rate", 1e3, 0, "kbps Kbps", ""}, {"rate", 1e6, 0, "Mbps", ""}, {"rate", 1e9, 0, "Gbps", ""},

	{"length", 1e-9, 0, "nm", "nanometre nanometer"}, {"length", 1e-3, 0, "mm", "millimetre millimeter"},
	{"length", 1e-2, 0, "cm", "centimetre centimeter"}, {"length", 1, 0, "m", "metre meter"}, {"length", 1e3, 0, "km", "kilometre kilometer"},
	{"length", 0.0254, 0, "", "inch inches"}, {"length", 0.3048, 0, "ft", "foot feet"}, {"length", 0.9144, 0, "yd", "yard"},
	{"length", 1609.344, 0, "mi", "mile"},

	{"mass", 1e-6, 0, "µg μg mcg", "microgram"}, {"mass", 1e-3, 0, "mg", "milligram"}, {"mass", 1, 0, "g", "gram"},
	{"mass", 1e3, 0, "kg", "kilogram kilo"}, {"mass", 1e6, 907184.74, "", "tonne ton"},
	{"mass", 28.349523125, 0, "oz", "ounce"}, {"mass", 453.59237, 0, "lb lbs", ""},
	{"volume", 1e-3, 0, "ml mL", "millilitre milliliter"}, {"volume", 1, 0, "L", "litre liter"}, {"volume", 3.785411784, 4.54609, "", "gallon"},

	{"power", 1e-3, 0, "mW", "milliwatt"}, {"power", 1, 0, "W", "watt"}, {"power", 1e3, 0, "kW", "kilowatt"},
	{"power", 1e6, 0, "MW", "megawatt"}, {"power", 1e9, 0, "GW", "gigawatt"},
	{"energy", 1, 0, "Wh", "watt-hour"}, {"energy", 1e3, 0, "kWh", "kilowatt-hour"}, {"energy", 1e6, 0, "MWh", "megawatt-hour"},
	{"energy", 1e9, 0, "GWh", "gigawatt-hour"}, {"energy", 1e12, 0, "TWh", "terawatt-hour"},
	{"frequency", 1, 0, "Hz", "hertz"}, {"frequency", 1e3, 0, "kHz", "kilohertz"}, {"frequency", 1e6, 0, "MHz", "megahertz"},
	{"frequency", 1e9, 0, "GHz", "gigahertz"},
	{"voltage", 1e-3, 0, "mV", "millivolt"}, {"voltage", 1, 0, "V", "volt"}, {"voltage", 1e3, 0, "kV", "kilovolt"},
}

type unitIndex struct{ bySymbol, byName map[string]Unit }

var unitsKnown = sync.OnceValue(func() unitIndex {
	celsius, fahrenheit := Unit{"temperature", [2]float64{1, 1}, 0}, Unit{"temperature", [2]float64{5.0 / 9, 5.0 / 9}, -160.0 / 9}
	index := unitIndex{
		bySymbol: map[string]Unit{"°C": celsius, "℃": celsius, "°F": fahrenheit, "℉": fahrenheit},
		byName:   map[string]Unit{"degrees celsius": celsius, "degrees fahrenheit": fahrenheit, "per cent": {"%", [2]float64{1, 1}, 0}},
	}
	for _, row := range unitTable {
		unit := Unit{Kind: row.kind, sizes: [2]float64{row.size, row.size}}
		if row.other != 0 {
			unit.sizes[1] = row.other
		}
		for symbol := range strings.FieldsSeq(row.symbols) {
			index.bySymbol[symbol] = unit
		}
		for name := range strings.FieldsSeq(row.names) {
			name = strings.ReplaceAll(name, "-", " ")
			index.byName[name], index.byName[name+"s"] = unit, unit
		}
	}
	return index
})

// UnitAt reads the unit or currency with which text begins, and returns its size in bytes, or 0.
func UnitAt(text string) (Unit, int) {
	first, size := utf8.DecodeRuneInString(text)
	if unicode.Is(unicode.Sc, first) {
		return Unit{Kind: string(first), sizes: [2]float64{1, 1}}, size
	}
	if isSpacedLetter(first) || first == '°' {
		size += len(leadingLetters(text[size:]))
	}
	known, word := unitsKnown(), text[:size]
	if rest := text[size:]; strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "-") {
		second := leadingLetters(rest[1:])
		if unit, ok := known.byName[strings.ToLower(word+" "+second)]; ok {
			return unit, size + 1 + len(second)
		}
	}
	if unit, ok := known.bySymbol[word]; ok {
		return unit, size
	}
	if unit, ok := known.byName[strings.ToLower(word)]; ok {
		return unit, size
	}
	return Unit{}, 0
}
