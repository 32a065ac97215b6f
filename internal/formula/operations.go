package formula

import (
	"errors"
	"math"
	"math/big"
	"slices"
)

// An operator of one operand ignores b.
type operator func(a, b value) (value, error)

const functions = "floor, ceil, abs, min, max, sqrt, ln, log2, log(x, base), fib and harmonic"

func operation(name string, operands int) operator {
	switch operands {
	case 1:
		if f := unary(name); f != nil {
			return func(a, _ value) (value, error) { return f(a) }
		}
	case 2:
		return binary(name)
	}
	return nil
}

func unary(name string) func(value) (value, error) {
	switch name {
	case "+":
		return func(v value) (value, error) { return v, nil }
	case "-":
		return func(v value) (value, error) { return v.neg(), nil }
	case "!", "not":
		return func(v value) (value, error) { return comparison(0)(v, whole(0)) }
	case "floor":
		return value.floor
	case "ceil":
		return value.ceil
	case "abs":
		return func(v value) (value, error) { return binary("max")(v, v.neg()) }
	case "sqrt":
		return root
	case "ln":
		return naturalLog
	case "log2":
		return func(v value) (value, error) { return logarithm(v, whole(2)) }
	case "fib":
		return fibonacci
	case "harmonic":
		return harmonic
	}
	return nil
}

func binary(name string) operator {
	switch name {
	case "+":
		return corners((*big.Rat).Add)
	case "-":
		return corners((*big.Rat).Sub)
	case "*":
		return corners((*big.Rat).Mul)
	case "/":
		return divide
	case "%":
		return remainder
	case "^", "**":
		return power
	case "log":
		return logarithm
	case "min":
		return corners(func(_, x, y *big.Rat) *big.Rat { return slices.MinFunc([]*big.Rat{x, y}, (*big.Rat).Cmp) })
	case "max":
		return corners(func(_, x, y *big.Rat) *big.Rat { return slices.MaxFunc([]*big.Rat{x, y}, (*big.Rat).Cmp) })
	case "==":
		return comparison(0)
	case "!=":
		return comparison(-1, 1)
	case "<":
		return comparison(-1)
	case "<=":
		return comparison(-1, 0)
	case ">":
		return comparison(1)
	case ">=":
		return comparison(0, 1)
	}
	return nil
}

// comparison is true when the sign of a-b is one of signs.
func comparison(signs ...int) operator {
	return func(a, b value) (value, error) {
		difference, err := corners((*big.Rat).Sub)(a, b)
		if err != nil {
			return a, err
		}
		sign, err := difference.sign()
		return truth(slices.Contains(signs, sign)), err
	}
}

var errZero = errors.New("division by zero")

func divide(a, b value) (value, error) {
	if sign, _ := b.sign(); sign == 0 {
		return a, errZero
	}
	return corners((*big.Rat).Quo)(a, b)
}

func remainder(a, b value) (value, error) {
	x, errA := a.integer(1 << 62)
	y, errB := b.integer(1 << 62)
	if err := errors.Join(errA, errB); err != nil {
		return a, errors.New("% needs whole numbers")
	}
	if y == 0 {
		return a, errZero
	}
	return whole((x%y + y) % y), nil
}

func power(base, exponent value) (value, error) {
	k, err := exponent.integer(maxBits)
	if err != nil {
		return base, err
	}
	if k < 0 {
		k = -k
		base, err = divide(whole(1), base)
	}
	result, multiply := whole(1), corners((*big.Rat).Mul)
	for ; k > 0 && err == nil; k /= 2 {
		if k%2 == 1 {
			result, err = multiply(result, base)
		}
		if k > 1 && err == nil {
			base, err = multiply(base, base)
		}
	}
	return result, err
}

func root(v value) (value, error) {
	if v.exact() && v.lo.Sign() >= 0 {
		r := new(big.Rat).SetFrac(new(big.Int).Sqrt(v.lo.Num()), new(big.Int).Sqrt(v.lo.Denom()))
		if new(big.Rat).Mul(r, r).Cmp(v.lo) == 0 {
			return exactly(r), nil
		}
	}
	return enclose(v, math.Sqrt)
}

func naturalLog(v value) (value, error) {
	if one, err := v.integer(1); err == nil && one == 1 {
		return whole(0), nil
	}
	return enclose(v, math.Log)
}

// logarithm is exact when v is a whole power of the base.
func logarithm(v, base value) (value, error) {
	top, err := naturalLog(v)
	if err != nil {
		return v, err
	}
	bottom, err := naturalLog(base)
	if err != nil {
		return v, err
	}
	near, err := divide(top, bottom)
	if err != nil {
		return v, err
	}
	guess, _ := near.lo.Float64()
	k := whole(int(math.Round(guess)))
	if p, err := power(base, k); err == nil && v.exact() && p.exact() && p.lo.Cmp(v.lo) == 0 {
		return k, nil
	}
	return near, nil
}

// fibonacci has fib(1) = fib(2) = 1.
func fibonacci(v value) (value, error) {
	k, err := v.integer(maxBits)
	if err == nil && k < 0 {
		err = errors.New("fib needs a value of 0 or more")
	}
	a, b := big.NewInt(0), big.NewInt(1)
	for range k {
		a, b = b, a.Add(a, b)
	}
	return exactly(new(big.Rat).SetInt(a)), err
}

// harmonic is 1 + 1/2 + ... + 1/v: exact up to 1000, and then by its expansion,
// whose error is below 1/(120 v^4).
func harmonic(v value) (value, error) {
	k, err := v.integer(1 << 50)
	if err != nil {
		return v, err
	}
	if k > 1000 {
		const gamma = 0.57721566490153286
		return enclose(v, func(n float64) float64 { return math.Log(n) + gamma + 1/(2*n) - 1/(12*n*n) })
	}
	sum := new(big.Rat)
	for i := range int64(k) {
		sum.Add(sum, big.NewRat(1, i+1))
	}
	return exactly(sum), nil
}
