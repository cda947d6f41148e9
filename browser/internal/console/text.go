package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// callText joins a console call's arguments, filling in a leading format string.
func callText(args []*proto.RuntimeRemoteObject) string {
	var parts []string
	for _, arg := range args {
		parts = append(parts, objectText(arg))
	}
	if len(args) < 2 || args[0].Type != proto.RuntimeRemoteObjectTypeString {
		return strings.Join(parts, " ")
	}
	var out strings.Builder
	format, rest := parts[0], parts[1:]
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) || len(rest) == 0 || !strings.ContainsRune("sdifoOc", rune(format[i+1])) {
			out.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' {
			out.WriteString(rest[0])
		}
		rest = rest[1:]
	}
	return strings.Join(append([]string{out.String()}, rest...), " ")
}

func objectText(o *proto.RuntimeRemoteObject) string {
	switch {
	case o.Type == proto.RuntimeRemoteObjectTypeString:
		return o.Value.Str()
	case o.Type == proto.RuntimeRemoteObjectTypeUndefined:
		return "undefined"
	case o.Preview == nil || o.Subtype != "" && o.Subtype != proto.RuntimeRemoteObjectSubtypeArray:
		return withoutHookFrames(cmp.Or(o.Description, o.Value.JSON("", "")))
	}
	var parts []string
	for _, property := range o.Preview.Properties {
		if o.Subtype == "" {
			parts = append(parts, property.Name+": "+property.Value)
		} else {
			parts = append(parts, property.Value)
		}
	}
	if o.Preview.Overflow {
		parts = append(parts, "…")
	}
	if o.Subtype == "" {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// withoutHookFrames cuts the frames of our timer hook off a stack trace.
func withoutHookFrames(stack string) string {
	lines := strings.Split(stack, "\n")
	if hook := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "    at readback") }); hook > 1 {
		return strings.Join(lines[:hook-1], "\n")
	}
	return stack
}

// ExceptionText is what a console would print for an exception.
func ExceptionText(details *proto.RuntimeExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return objectText(details.Exception)
}
