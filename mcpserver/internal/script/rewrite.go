package script

import (
	"strconv"

	"go.starlark.net/syntax"
)

// rewrite routes every operation that can build a large value, or take long, through a guard function, and has the
// script's last expression printed. The interpreter offers no hook for operators, so it is done to the syntax tree.
func rewrite(file *syntax.File) {
	file.Stmts = rewriteBlock(file.Stmts)
	if len(file.Stmts) == 0 {
		return
	}
	if last, ok := file.Stmts[len(file.Stmts)-1].(*syntax.ExprStmt); ok {
		last.X = guard(guardShow, last.X)
	}
}

func rewriteBlock(block []syntax.Stmt) []syntax.Stmt {
	var rewritten []syntax.Stmt
	for _, statement := range block {
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			s.LHS, s.RHS = rewriteTarget(s.LHS), rewriteExpr(s.RHS)
			if s.Op != syntax.EQ {
				rewritten = append(rewritten, guardAugmented(s)...)
			}
		case *syntax.DefStmt:
			rewriteDefaults(s.Params)
			s.Body = rewriteBlock(s.Body)
		case *syntax.ExprStmt:
			s.X = rewriteExpr(s.X)
		case *syntax.ForStmt:
			s.Vars, s.X, s.Body = rewriteTarget(s.Vars), rewriteExpr(s.X), rewriteBlock(s.Body)
		case *syntax.WhileStmt:
			s.Cond, s.Body = rewriteExpr(s.Cond), rewriteBlock(s.Body)
		case *syntax.IfStmt:
			s.Cond, s.True, s.False = rewriteExpr(s.Cond), rewriteBlock(s.True), rewriteBlock(s.False)
		case *syntax.ReturnStmt:
			s.Result = rewriteExpr(s.Result)
		}
		rewritten = append(rewritten, statement)
	}
	return rewritten
}

// guardAugmented turns x += y into x += $operand(+, x, y). It returns the statements that must come first, so that in
// a[i] += y both a and i are still evaluated once.
func guardAugmented(s *syntax.AssignStmt) (before []syntax.Stmt) {
	name := func(name string) syntax.Expr { return &syntax.Ident{NamePos: s.OpPos, Name: name} }
	for paren, ok := s.LHS.(*syntax.ParenExpr); ok; paren, ok = s.LHS.(*syntax.ParenExpr) {
		s.LHS = paren.X
	}
	var current syntax.Expr
	switch target := s.LHS.(type) {
	case *syntax.Ident:
		current = name(target.Name)
	case *syntax.IndexExpr:
		before = []syntax.Stmt{
			&syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name("$a"), RHS: target.X},
			&syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name("$i"), RHS: target.Y},
		}
		target.X, target.Y = name("$a"), name("$i")
		current = &syntax.IndexExpr{X: name("$a"), Lbrack: target.Lbrack, Y: name("$i"), Rbrack: target.Rbrack}
	default:
		// No value has a field that can be set, so the statement fails; it must not compute first.
		s.Op = syntax.EQ
		return nil
	}
	s.RHS = guardOperator(guardOperand, s.Op-syntax.PLUS_EQ+syntax.PLUS, s.OpPos, current, s.RHS)
	return before
}

// rewriteTarget rewrites what is assigned to, which must keep its shape.
func rewriteTarget(target syntax.Expr) syntax.Expr {
	switch t := target.(type) {
	case *syntax.IndexExpr:
		return rewriteExpr(t)
	case *syntax.DotExpr:
		t.X = rewriteExpr(t.X)
	case *syntax.ParenExpr:
		rewriteTarget(t.X)
	case *syntax.ListExpr:
		for _, element := range t.List {
			rewriteTarget(element)
		}
	case *syntax.TupleExpr:
		for _, element := range t.List {
			rewriteTarget(element)
		}
	}
	return target
}

func rewriteDefaults(params []syntax.Expr) {
	for _, param := range params {
		if withDefault, ok := param.(*syntax.BinaryExpr); ok {
			withDefault.Y = rewriteExpr(withDefault.Y)
		}
	}
}

func rewriteEach(list []syntax.Expr) {
	for i := range list {
		list[i] = rewriteExpr(list[i])
	}
}

func rewriteExpr(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.BinaryExpr:
		e.X, e.Y = rewriteExpr(e.X), rewriteExpr(e.Y)
		if e.Op != syntax.AND && e.Op != syntax.OR && e.Op != syntax.EQ { // EQ is a named argument
			return guardOperator(guardBinary, e.Op, e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		if e.X = rewriteExpr(e.X); e.X != nil && (e.Op == syntax.STAR || e.Op == syntax.STARSTAR) {
			e.X = guard(guardWhole, e.X)
		}
	case *syntax.CallExpr:
		e.Fn = rewriteExpr(e.Fn)
		rewriteEach(e.Args)
	case *syntax.DotExpr:
		e.X = rewriteExpr(e.X)
		return guard(guardMethod, e)
	case *syntax.IndexExpr:
		e.X, e.Y = rewriteExpr(e.X), guard(guardWhole, rewriteExpr(e.Y))
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = rewriteExpr(e.X), rewriteExpr(e.Lo), rewriteExpr(e.Hi), rewriteExpr(e.Step)
		return guard(guardCopy, e)
	case *syntax.DictEntry:
		e.Key, e.Value = guard(guardWhole, rewriteExpr(e.Key)), rewriteExpr(e.Value)
	case *syntax.DictExpr:
		rewriteEach(e.List)
	case *syntax.ListExpr:
		rewriteEach(e.List)
	case *syntax.TupleExpr:
		rewriteEach(e.List)
	case *syntax.ParenExpr:
		e.X = rewriteExpr(e.X)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = rewriteExpr(e.Cond), rewriteExpr(e.True), rewriteExpr(e.False)
	case *syntax.LambdaExpr:
		rewriteDefaults(e.Params)
		e.Body = rewriteExpr(e.Body)
	case *syntax.Comprehension:
		e.Body = rewriteExpr(e.Body)
		for _, clause := range e.Clauses {
			switch c := clause.(type) {
			case *syntax.ForClause:
				c.Vars, c.X = rewriteTarget(c.Vars), rewriteExpr(c.X)
			case *syntax.IfClause:
				c.Cond = rewriteExpr(c.Cond)
			}
		}
	}
	return expr
}

func guard(name string, operand syntax.Expr) syntax.Expr {
	return callAt(name, syntax.Start(operand), operand)
}

func guardOperator(name string, op syntax.Token, at syntax.Position, x, y syntax.Expr) syntax.Expr {
	number := &syntax.Literal{Token: syntax.INT, TokenPos: at, Raw: strconv.Itoa(int(op)), Value: int64(op)}
	return callAt(name, at, number, x, y)
}

func callAt(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}
