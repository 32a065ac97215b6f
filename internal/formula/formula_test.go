package formula_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/internal/formula"
)

func round(text string, n int) ([2]int, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return [2]int{}, err
	}
	below, above, err := f.Round(func(string) int { return n })
	return [2]int{below, above}, err
}

func TestArithmeticIsExact(t *testing.T) {
	for _, c := range []struct {
		text         string
		n            int
		below, above int
	}{
		{"n*(n + 3)/2", 5, 20, 20},
		{"n/3*3", 1, 1, 1},
		{"0.1*n + 0.2*n", 10, 3, 3},
		{"-n/2", 3, -2, -1},
		{"floor(log2(n))", 1<<29 - 1, 28, 28},
		{"floor(log2(n))", 1 << 29, 29, 29},
		{"ceil(log2(n))", 1<<29 + 1, 30, 30},
		{"log2(n)", 1, 0, 0},
		{"2 + floor(log(n/2, 3))", 486, 7, 7},
		{"1.44*n*log2(n)", 1024, 14745, 14746},
		{"1.4405*n*log2(n)", 89, 830, 831},
		{"n^3/n^2 + 2**-1", 1 << 40, 1 << 40, 1<<40 + 1},
		{"n^4", 1 << 40, 1 << 62, 1 << 62},
		{"sqrt(n)", 49, 7, 7},
		{"(4 - sqrt(5))*n", 1000, 1763, 1764},
		{"60*harmonic(n)", 6, 147, 147},
		{"n*harmonic(n)", 1024, 7689, 7690},
		{"fib(n)", 11, 89, 89},
		{"n % 2 == 1 && !(n < 3) ? max(n, 7) : abs(-1)", 5, 7, 7},
		{"(n > 1 && n) + (0 || n)", 5, 2, 2},
		{"n == 0 || 1/n > 0", 0, 1, 1},
		{"2·n − ⌊n/2⌋ + n²", 5, 33, 33},
	} {
		got, err := round(c.text, c.n)
		require.NoError(t, err, c.text)
		assert.Equal(t, [2]int{c.below, c.above}, got, c.text)
	}
}

func TestWhatCannotBeEvaluatedIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"2m-n+1":                         `write "2*m-n+1"`,
		"2(n-1)":                         `write "2*(n-1)"`,
		"2*n // 4":                       "floor(a/b)",
		"n(n-1)":                         "a product needs *",
		"log(n)":                         "log(x, base)",
		"n +":                            "cannot read",
		"":                               "cannot read",
		`"text"`:                         "not arithmetic",
		"1/(n-5)":                        "division by zero",
		"log2(n-5)":                      "positive",
		"9^9^9":                          "too large",
		"(9^60000)^60000":                "too large",
		"sqrt(2)*sqrt(2)":                "too close",
		strings.Repeat("(", 5000) + "n)": "at most 1000",
	} {
		_, err := round(text, 5)
		require.ErrorContains(t, err, want, text)
	}
}
