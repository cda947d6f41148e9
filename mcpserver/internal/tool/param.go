package tool

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// Type is an argument's type, named as in JSON Schema.
type Type string

// The types that every client takes.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
	Array   Type = "array"
	Object  Type = "object"
)

// Param describes one argument of a tool, or one part of an argument.
type Param struct {
	Name       string
	Type       Type
	Desc, Help string
	Required   bool
	// Rare arguments are accepted but left out of the catalog.
	Rare bool
	// Free arguments decode themselves from any JSON. They are advertised as
	// strings, because some clients reject unions and free-form maps.
	Free     bool
	Enum     []string
	Min, Max *float64
	Item     *Param
	Fields   []Param
}

var tabParam = Param{Name: "tab", Type: String, Help: "A tab's id. The default is the current tab."}

// Params describes the tool's arguments, in the order declared.
func (t Tool) Params() []Param {
	params := fieldsOf(t.request)
	if t.Tab != NoTab {
		params = append(params, tabParam)
	}
	return params
}

func fieldsOf(request reflect.Type) []Param {
	var params []Param
	for field := range request.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			params = append(params, fieldsOf(field.Type)...)
			continue
		}
		if !field.IsExported() || name == "-" {
			continue
		}
		param := paramOf(field.Type)
		param.Name, param.Required = name, !strings.Contains(options, "omit")
		param.Desc, param.Help = field.Tag.Get("desc"), field.Tag.Get("help")
		param.Rare = field.Tag.Get("rare") == "true"
		param.Min, param.Max = bound(field.Tag.Get("min")), bound(field.Tag.Get("max"))
		if enum := field.Tag.Get("enum"); enum != "" && param.Item != nil {
			param.Item.Enum = strings.Split(enum, ",")
		} else if enum != "" {
			param.Enum = strings.Split(enum, ",")
		}
		params = append(params, param)
	}
	return params
}

func bound(tag string) *float64 {
	value, err := strconv.ParseFloat(tag, 64)
	if err != nil {
		return nil
	}
	return &value
}

func paramOf(t reflect.Type) Param {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Map, t.Kind() == reflect.Interface,
		reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return Param{Type: String, Free: true}
	case zero.CanInt(), zero.CanUint():
		return Param{Type: Integer}
	case zero.CanFloat():
		return Param{Type: Number}
	case t.Kind() == reflect.Bool:
		return Param{Type: Boolean}
	case t.Kind() == reflect.Slice:
		item := paramOf(t.Elem())
		return Param{Type: Array, Item: &item}
	case t.Kind() == reflect.Struct:
		return Param{Type: Object, Fields: fieldsOf(t)}
	}
	return Param{Type: String}
}

// Explanation says all that is known about an argument, for help on request.
func (p Param) Explanation() string {
	var parts []string
	for _, part := range []string{cmp.Or(p.Help, p.Desc), strings.Join(p.Enum, " | "), p.Range()} {
		if part != "" {
			parts = append(parts, strings.TrimSuffix(part, "."))
		}
	}
	return strings.Join(parts, ". ")
}

// Shape writes an argument's type briefly, such as [{label, value}].
func (p Param) Shape() string {
	switch {
	case p.Free:
		return "JSON"
	case p.Type == Array:
		return "[" + p.Item.Shape() + "]"
	case p.Type == Object:
		fields := make([]string, len(p.Fields))
		for i, field := range p.Fields {
			fields[i] = field.Name
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return string(p.Type)
}
