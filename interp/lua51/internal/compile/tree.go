package compile

import lua "github.com/yuin/gopher-lua"

// local is one declared variable. Every use of it in the tree points here.
type local struct {
	name     string
	owner    *function
	offset   int // of its declaration in the source
	constant bool
	used     bool
	captured bool // an inner function refers to it
	register int  // set by the generator
	debug    *lua.DbgLocalInfo
}

// expr is one of the expression types below, or a *local or *function.
type expr interface{ isExpr() }

type (
	literal struct{ value lua.LValue }
	vararg  struct{}
	global  struct {
		name string
		line int
	}
	// single is a call, ... or variable in parentheses: one value, and not assignable.
	single struct{ inner expr }
	index  struct {
		object, key expr
		line        int
	}
	call struct {
		callee expr   // the receiver, when there is a method
		method string // empty for a plain call
		args   []expr
		line   int
	}
	unary struct {
		op      string
		operand expr
		line    int
	}
	binary struct {
		op          string
		left, right expr
		line        int
	}
	constructor struct{ fields []field }
	function    struct {
		params         []*local
		isVararg       bool
		usesVararg     bool
		arg            *local // Lua 5.0's table of extra arguments; nil in a main chunk
		body           []stmt
		line, lastLine int
		source         string // from the bracket before the parameters to the last end, or all of a main chunk
	}
)

type field struct {
	key, value expr // no key for a list item
	line       int
}

func (*local) isExpr()       {}
func (*literal) isExpr()     {}
func (*vararg) isExpr()      {}
func (*global) isExpr()      {}
func (*single) isExpr()      {}
func (*index) isExpr()       {}
func (*call) isExpr()        {}
func (*unary) isExpr()       {}
func (*binary) isExpr()      {}
func (*constructor) isExpr() {}
func (*function) isExpr()    {}

// stmt is one of the statement types below, or a *call.
type stmt interface{ generate(g *generator) }

type (
	declaration struct {
		locals []*local
		values []expr
		line   int
	}
	localFunction struct {
		name *local
		body *function
	}
	assignment struct {
		targets, values []expr
		line            int
	}
	doBlock     struct{ body []stmt }
	conditional struct {
		clauses   []clause
		otherwise []stmt
	}
	whileLoop  clause
	repeatLoop clause
	numericFor struct {
		variable *local
		bounds   [3]expr // first, last, step
		body     []stmt
		line     int
	}
	genericFor struct {
		variables []*local
		values    []expr
		body      []stmt
		line      int
	}
	returnStmt struct {
		values []expr
		line   int
	}
	breakStmt struct{}
	gotoStmt  struct {
		target       *label
		line, offset int
	}
	label struct {
		name      string
		line      int
		innermost *local // the last variable of its function that is in scope at it, if any
		pc        int    // set by the generator; -1 until then
		arrivals  jumps  // that wait for it
	}
)

type clause struct {
	condition expr
	body      []stmt
}

// spreads reports whether e gives all its values when it ends a list.
func spreads(e expr) bool {
	switch e.(type) {
	case *call, *vararg:
		return true
	}
	return false
}

func text(s string) *literal { return &literal{lua.LString(s)} }
