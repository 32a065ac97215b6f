package formula

import (
	"errors"
	"math"
	"math/big"
	"slices"
)

// A value lies in [lo, hi]. Neither end is ever changed.
type value struct{ lo, hi *big.Rat }

var (
	errTooClose = errors.New("an irrational value is too close to an integer to be rounded safely")
	errTooLarge = errors.New("a value is too large")
)

// maxBits bounds the size of the numbers in a formula.
const maxBits = 1 << 16

func exactly(r *big.Rat) value { return value{r, r} }
func whole(n int) value        { return exactly(new(big.Rat).SetInt64(int64(n))) }
func (v value) exact() bool    { return v.lo == v.hi || v.lo.Cmp(v.hi) == 0 }

func truth(b bool) value {
	if b {
		return whole(1)
	}
	return whole(0)
}

func (v value) sign() (int, error) {
	if v.lo.Sign() != v.hi.Sign() {
		return 0, errTooClose
	}
	return v.lo.Sign(), nil
}

func (v value) neg() value { return value{new(big.Rat).Neg(v.hi), new(big.Rat).Neg(v.lo)} }

func (v value) floor() (value, error) {
	lo, hi := new(big.Int).Div(v.lo.Num(), v.lo.Denom()), new(big.Int).Div(v.hi.Num(), v.hi.Denom())
	if lo.Cmp(hi) != 0 {
		return v, errTooClose
	}
	return exactly(new(big.Rat).SetInt(lo)), nil
}

func (v value) ceil() (value, error) {
	v, err := v.neg().floor()
	return v.neg(), err
}

// integer gives v if it is a whole number of at most limit in magnitude.
func (v value) integer(limit int64) (int, error) {
	if !v.exact() || !v.lo.IsInt() {
		return 0, errors.New("a whole number is needed")
	}
	if v.lo.Num().CmpAbs(big.NewInt(limit)) > 0 {
		return 0, errTooLarge
	}
	return int(v.lo.Num().Int64()), nil
}

// corners applies an operation that is monotone in each operand.
func corners(op func(z, x, y *big.Rat) *big.Rat) operator {
	return func(a, b value) (value, error) {
		if max(a.lo.Num().BitLen(), a.lo.Denom().BitLen(), b.lo.Num().BitLen(), b.lo.Denom().BitLen()) > maxBits {
			return a, errTooLarge
		}
		first := op(new(big.Rat), a.lo, b.lo)
		if a.exact() && b.exact() {
			return exactly(first), nil
		}
		all := []*big.Rat{first, op(new(big.Rat), a.lo, b.hi), op(new(big.Rat), a.hi, b.lo), op(new(big.Rat), a.hi, b.hi)}
		return value{slices.MinFunc(all, (*big.Rat).Cmp), slices.MaxFunc(all, (*big.Rat).Cmp)}, nil
	}
}

// enclose applies an increasing function of positive numbers in floating point,
// and widens the result by far more than the error of doing so.
func enclose(v value, f func(float64) float64) (value, error) {
	lo, _ := v.lo.Float64()
	hi, _ := v.hi.Float64()
	if v.lo.Sign() <= 0 {
		return v, errors.New("a logarithm or a root needs a positive value")
	}
	if lo < 1e-300 || hi > 1e300 {
		return v, errTooLarge
	}
	lo, hi = f(lo), f(hi)
	const slack = 1e-14
	return value{new(big.Rat).SetFloat64(lo - slack*(1+math.Abs(lo))), new(big.Rat).SetFloat64(hi + slack*(1+math.Abs(hi)))}, nil
}
