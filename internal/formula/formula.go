// Package formula parses the arithmetic of bounds and evaluates it exactly.
//
// Values are rationals. A logarithm or a root that is irrational becomes a
// narrow interval, and a question that the interval cannot settle is an error,
// never a guess.
package formula

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// MaxLength is the length in bytes of the longest formula.
const MaxLength = 1000

// Env gives the value of a variable. Truth is 1 and falsehood 0.
type Env func(name string) int

// A Formula is a parsed expression.
type Formula struct {
	// Names lists the variables that it uses.
	Names []string
	eval  evaluator
}

type evaluator func(Env) (value, error)

var (
	typography = strings.NewReplacer("−", "-", "–", "-", "×", "*", "·", "*", "≤", "<=", "≥", ">=", "≠", "!=", "\u00a0", " ",
		"⌊", "floor(", "⌋", ")", "⌈", "ceil(", "⌉", ")", "²", "^2", "³", "^3", "₂", "2")
	juxtaposed = regexp.MustCompile(`(\b\d+(?:\.\d+)?|\))\s*([A-Za-z(])`)
)

// Normalize replaces typographic signs, as pasted from a page, by plain ones.
func Normalize(text string) string { return strings.TrimSpace(typography.Replace(text)) }

// Parse parses an expression.
func Parse(text string) (*Formula, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("a formula has at most %d characters", MaxLength)
	}
	text = Normalize(text)
	if strings.Contains(text, "//") || strings.Contains(text, "/*") { // the parser would skip a comment
		return nil, fmt.Errorf("cannot read %q: write floor(a/b) for division that rounds down", text)
	}
	tree, err := parser.Parse(text)
	if err != nil {
		if fixed := juxtaposed.ReplaceAllString(text, "$1*$2"); fixed != text {
			if _, err := parser.Parse(fixed); err == nil {
				return nil, fmt.Errorf("%q needs * for multiplication: write %q", text, fixed)
			}
		}
		if located := new(file.Error); errors.As(err, &located) {
			err = errors.New(located.Message)
		}
		return nil, fmt.Errorf("cannot read %q: %w", text, err)
	}
	f := new(Formula)
	if f.eval, err = f.compile(tree.Node); err != nil {
		return nil, fmt.Errorf("cannot read %q: %w", text, err)
	}
	return f, nil
}

func (f *Formula) compile(node ast.Node) (evaluator, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(whole(n.Value)), nil
	case *ast.FloatNode:
		if r, ok := new(big.Rat).SetString(strconv.FormatFloat(n.Value, 'g', -1, 64)); ok {
			return constant(exactly(r)), nil
		}
	case *ast.IdentifierNode:
		if !slices.Contains(f.Names, n.Value) {
			f.Names = append(f.Names, n.Value)
		}
		return func(env Env) (value, error) { return whole(env(n.Value)), nil }, nil
	case *ast.UnaryNode:
		return f.call(n.Operator, n.Node)
	case *ast.BinaryNode:
		return f.call(n.Operator, n.Left, n.Right)
	case *ast.BuiltinNode:
		return f.call(n.Name, n.Arguments...)
	case *ast.CallNode:
		return f.call(n.Callee.String(), n.Arguments...)
	case *ast.ConditionalNode:
		return f.call("?", n.Cond, n.Exp1, n.Exp2)
	}
	return nil, fmt.Errorf("%s is not arithmetic", node)
}

func constant(v value) evaluator { return func(Env) (value, error) { return v, nil } }

func (f *Formula) call(name string, nodes ...ast.Node) (evaluator, error) {
	operands := make([]evaluator, len(nodes))
	for i, node := range nodes {
		var err error
		if operands[i], err = f.compile(node); err != nil {
			return nil, err
		}
	}
	switch yes, no := constant(whole(1)), constant(whole(0)); name {
	case "?":
		return conditional(operands[0], operands[1], operands[2]), nil
	case "&&", "and":
		return conditional(operands[0], conditional(operands[1], yes, no), no), nil
	case "||", "or":
		return conditional(operands[0], yes, conditional(operands[1], yes, no)), nil
	}
	apply := operation(name, len(operands))
	if apply == nil {
		return nil, fmt.Errorf("there is no %q of %d value(s): the functions are %s, and a product needs *", name, len(operands), functions)
	}
	return func(env Env) (_ value, err error) {
		var args [2]value
		for i, operand := range operands {
			if args[i], err = operand(env); err != nil {
				return value{}, err
			}
		}
		return apply(args[0], args[1])
	}, nil
}

func conditional(condition, then, otherwise evaluator) evaluator {
	return func(env Env) (value, error) {
		holds, err := condition.holds(env)
		switch {
		case err != nil:
			return value{}, err
		case holds:
			return then(env)
		}
		return otherwise(env)
	}
}

func (e evaluator) holds(env Env) (bool, error) {
	v, err := e(env)
	if err != nil {
		return false, err
	}
	sign, err := v.sign()
	return sign != 0, err
}

// Holds evaluates the formula as a condition.
func (f *Formula) Holds(env Env) (bool, error) { return f.eval.holds(env) }

// Round gives the nearest integers at or below and at or above the formula's
// value, clamped to ±2^62.
func (f *Formula) Round(env Env) (below, above int, err error) {
	v, err := f.eval(env)
	if err != nil {
		return 0, 0, err
	}
	if limit := big.NewRat(1<<62, 1); v.lo.Cmp(limit) > 0 {
		return 1 << 62, 1 << 62, nil
	} else if v.hi.Cmp(limit.Neg(limit)) < 0 {
		return -1 << 62, -1 << 62, nil
	}
	down, err := v.floor()
	if err != nil {
		return 0, 0, err
	}
	up, err := v.ceil()
	if err != nil {
		return 0, 0, err
	}
	return int(down.lo.Num().Int64()), int(up.lo.Num().Int64()), nil
}
