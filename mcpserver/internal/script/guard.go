package script

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The functions that [rewrite] puts into a script. No script can spell these names.
const (
	guardBinary  = "$binary"  // (operator, x, y): checks and computes x operator y
	guardOperand = "$operand" // (operator, x, y): checks x operator= y, and returns y
	guardWhole   = "$whole"   // (x): checks that x can be hashed or spread, and returns it
	guardCopy    = "$copy"    // (x): accounts for a slice, and returns it
	guardMethod  = "$method"  // (x): returns x, guarded if it is a built-in method
	guardShow    = "$show"    // (x): prints x unless it is None
)

// guards returns the guard functions, and Starlark's own functions with a check in front of each.
func (m *machine) guards() starlark.StringDict {
	globals := starlark.StringDict{}
	for name, value := range starlark.Universe {
		if builtin, ok := value.(*starlark.Builtin); ok {
			globals[name] = m.guarded(builtin)
		}
	}
	define := func(name string, guard func(*starlark.Thread, starlark.Tuple) (starlark.Value, error)) {
		globals[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return guard(thread, args)
		})
	}
	define(guardBinary, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		op, err := m.checkOperator(args)
		if err != nil {
			return nil, err
		}
		if op >= syntax.LT && op <= syntax.NEQ {
			holds, err := starlark.Compare(op, args[1], args[2])
			return starlark.Bool(holds), err
		}
		return starlark.Binary(op, args[1], args[2])
	})
	define(guardOperand, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		_, err := m.checkOperator(args)
		return args[2], err
	})
	define(guardWhole, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		return args[0], m.memory.reserve(weight(args[0]))
	})
	define(guardCopy, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		return args[0], m.memory.charge(size(args[0]))
	})
	define(guardMethod, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		return m.guardIfMethod(args[0]), nil
	})
	printer := globals["print"]
	define(guardShow, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if args[0] == starlark.None || m.test != nil {
			return starlark.None, nil
		}
		return starlark.Call(thread, printer, args, nil)
	})
	return globals
}

func (m *machine) guardIfMethod(v starlark.Value) starlark.Value {
	if method, ok := v.(*starlark.Builtin); ok && method.Receiver() != nil {
		return m.guarded(method)
	}
	return v
}

func (m *machine) guarded(builtin *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(builtin.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if builtin.Name() == "int" && len(args) > 0 && size(args[0]) > maxIntBits/3 {
			return nil, errInt
		}
		if err := m.memory.reserve(callCost(builtin, args, kwargs)); err != nil {
			return nil, err
		}
		if name := builtin.Name(); name == "sorted" || name == "min" || name == "max" {
			kwargs = m.guardKey(kwargs)
			if name == "sorted" && len(args) > 1 {
				args = append(starlark.Tuple{args[0], m.weighed(args[1])}, args[2:]...)
			}
		}
		result, err := builtin.CallInternal(thread, args, kwargs)
		return m.guardIfMethod(result), err // getattr returns methods
	})
}

// guardKey checks what a key function returns, since that is compared in place of the elements.
func (m *machine) guardKey(kwargs []starlark.Tuple) []starlark.Tuple {
	guarded := make([]starlark.Tuple, len(kwargs))
	for i, pair := range kwargs {
		guarded[i] = starlark.Tuple{pair[0], m.weighed(pair[1])}
	}
	return guarded
}

func (m *machine) weighed(function starlark.Value) starlark.Value {
	if _, ok := function.(starlark.Callable); !ok {
		return function
	}
	total := 0
	return starlark.NewBuiltin("key", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		key, err := starlark.Call(thread, function, args, nil)
		if err != nil {
			return nil, err
		}
		if total += weight(key); total > maxValueBytes {
			return nil, errValue
		}
		return key, nil
	})
}

// checkOperator takes an operator's number and its two operands.
func (m *machine) checkOperator(args starlark.Tuple) (syntax.Token, error) {
	number, _ := starlark.AsInt32(args[0])
	op, x, y := syntax.Token(number), args[1], args[2]
	a, xIsInt := x.(starlark.Int)
	b, yIsInt := y.(starlark.Int)
	if xIsInt && yIsInt {
		// Starlark itself limits a shift to 511 places.
		if op == syntax.STAR && bitLength(a)+bitLength(b) > maxIntBits || op == syntax.LTLT && bitLength(a) > maxIntBits {
			return op, errInt
		}
		return op, nil
	}
	return op, m.memory.reserve(operatorCost(op, x, y))
}

// operatorCost estimates the bytes that x op y builds or goes through.
func operatorCost(op syntax.Token, x, y starlark.Value) int {
	switch op {
	case syntax.PLUS:
		return size(x) + size(y)
	case syntax.STAR:
		if _, ok := x.(starlark.Int); ok {
			x, y = y, x
		}
		count, _ := starlark.AsInt32(y) // Starlark refuses any other count
		if _, ok := x.(starlark.Float); ok {
			return 0
		}
		return times(size(x), count)
	case syntax.PERCENT:
		if _, named := y.(*starlark.Dict); named {
			return size(x) + times(occurrences(x, "%"), weight(y))
		}
	case syntax.IN, syntax.NOT_IN:
		switch y.(type) {
		case *starlark.List, starlark.Tuple:
			if cost := times(weight(x), size(y)/elementBytes); cost <= maxValueBytes {
				return cost
			}
			return weight(y)
		}
		return weight(x)
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		if x.Type() != y.Type() || x.Type() == "range" {
			return 0
		}
		return weight(x)
	}
	return weight(x, y)
}

// callCost estimates the bytes that a built-in function or method builds or goes through.
func callCost(builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) int {
	receiver := builtin.Receiver()
	first := args[:min(len(args), 1)]
	switch builtin.Name() {
	case "len", "type", "bool", "range", "getattr", "hasattr", "append", "insert", "clear", "popitem":
		return 0
	case "get", "pop", "setdefault", "add", "discard":
		return weight(first...)
	}
	cost := weight(args...)
	for _, pair := range kwargs {
		cost += weight(pair[1])
	}
	switch builtin.Name() {
	case "index", "remove":
		return cost + weight(receiver)
	case "format":
		return size(receiver) + formatCost(receiver, cost)
	case "join":
		return cost + times(size(receiver), sizeOfFirst(args)/elementBytes)
	case "print", "fail":
		for _, separator := range kwargs {
			cost += times(len(args), size(separator[1]))
		}
	case "replace":
		if len(args) >= 2 {
			old, _ := starlark.AsString(args[0])
			cost += times(occurrences(receiver, old), size(args[1]))
		}
	case "split", "rsplit", "splitlines":
		cost += times(splitCount(builtin.Name(), receiver, first), elementBytes)
	case "strip", "lstrip", "rstrip":
		cost += times(size(receiver), sizeOfFirst(args)/256) // each character is looked for in the argument
	}
	return cost + size(receiver)
}

// formatCost allows for a field being repeated, which only one with a name or number can be.
func formatCost(format starlark.Value, arguments int) int {
	return times(1+occurrences(format, "{")-occurrences(format, "{}"), arguments)
}

func splitCount(method string, text starlark.Value, separator starlark.Tuple) int {
	if method == "splitlines" {
		return occurrences(text, "\n")
	}
	if len(separator) == 1 {
		if given, ok := starlark.AsString(separator[0]); ok {
			return occurrences(text, given)
		}
	}
	whole, _ := starlark.AsString(text)
	count := 0
	for range strings.FieldsSeq(whole) {
		count++
	}
	return count
}

func sizeOfFirst(args starlark.Tuple) int {
	if len(args) == 0 {
		return 0
	}
	return size(args[0])
}

func occurrences(text starlark.Value, part string) int {
	whole, _ := starlark.AsString(text)
	return strings.Count(whole, part)
}
