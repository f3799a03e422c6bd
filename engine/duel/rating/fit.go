package rating

import (
	"math"

	"github.com/gridsh/gridsh/engine/machine"
)

// Fit rates several players from all their games together; scores[i][j] is
// player i's score against player j. The ratings average 0.
//
// They are the maximum likelihood fit of the Bradley-Terry model, found by
// Newton's method. That fit is infinite when some group of players never
// dropped a point to the rest, and has no spread when every game was drawn. Each
// player is then given half a win and half a loss, shared among all opponents.
//
// The errors come from the sandwich estimate of covariance, H⁻¹·V·H⁻¹, where V
// is the spread actually seen: the model alone knows nothing of draws, and
// would overstate the error of a field that draws often.
func Fit(scores [][]Score) []Rating {
	n := len(scores)
	f := fit{scores: scores, strength: make([]float64, n)}
	if !bounded(scores) {
		f.prior = 0.5 / float64(n-1)
	}
	var inverse matrix
	for range 200 {
		gradient, curvature := f.derivatives()
		inverse = curvature.inverse()
		step := inverse.times(gradient)
		longest := 0.0
		for _, s := range step {
			longest = max(longest, math.Abs(s))
		}
		for i, s := range step {
			f.strength[i] += s / max(1, longest) // a full step may overshoot from afar
		}
		if longest < 1e-9 {
			break
		}
	}
	spread := f.spread()
	ratings := make([]Rating, n)
	for i, row := range inverse {
		variance := max(0, dot(row, spread.times(row)))
		ratings[i] = Rating{round(eloPerLogOdd * f.strength[i]), round(eloPerLogOdd * z95 * math.Sqrt(variance))}
	}
	return ratings
}

// bounded reports whether some game was decisive, and points flow from every
// player to every other.
func bounded(scores [][]Score) bool {
	reachesAll := func(took func(i, j int) Score) bool {
		seen, found := make([]bool, len(scores)), []int{0}
		seen[0] = true
		for k := 0; k < len(found); k++ {
			for j := range scores {
				if !seen[j] && took(found[k], j).Points() > 0 {
					seen[j], found = true, append(found, j)
				}
			}
		}
		return len(found) == len(scores)
	}
	decisive := false
	for _, row := range scores {
		for _, s := range row {
			decisive = decisive || s.Wins > 0
		}
	}
	return decisive &&
		reachesAll(func(i, j int) Score { return scores[i][j] }) &&
		reachesAll(func(i, j int) Score { return scores[j][i] })
}

type fit struct {
	scores   [][]Score
	prior    float64   // wins, and as many losses, added to every pairing
	strength []float64 // in natural log odds
}

// eachPairing visits each two players once, with the first one's results and
// expected score.
func (f *fit) eachPairing(visit func(i, j int, wins, losses, draws, expected float64)) {
	for i, row := range f.scores {
		for j, s := range row[:i] {
			visit(i, j, float64(s.Wins)+f.prior, float64(s.Losses)+f.prior, float64(s.Draws), logistic(f.strength[i]-f.strength[j]))
		}
	}
}

// derivatives returns the gradient of the log likelihood and its negated
// Hessian. Adding 1 throughout the latter makes it invertible, and keeps each
// step from moving the average.
func (f *fit) derivatives() (gradient []float64, curvature matrix) {
	gradient, curvature = make([]float64, len(f.scores)), newMatrix(len(f.scores), 1)
	f.eachPairing(func(i, j int, wins, losses, draws, p float64) {
		games := wins + losses + draws
		surplus := wins + draws/2 - games*p
		gradient[i] += surplus
		gradient[j] -= surplus
		curvature.join(i, j, games*p*(1-p))
	})
	return gradient, curvature
}

// spread returns the covariance of the gradient, as seen in the games.
func (f *fit) spread() matrix {
	m := newMatrix(len(f.scores), 0)
	f.eachPairing(func(i, j int, wins, losses, draws, p float64) {
		m.join(i, j, wins*(1-p)*(1-p)+losses*p*p+draws*(0.5-p)*(0.5-p))
	})
	return m
}

type matrix [][]float64

func newMatrix(n int, fill float64) matrix {
	machine.Claim(8 * int64(n) * int64(n))
	m := make(matrix, n)
	for i := range m {
		m[i] = make([]float64, n)
		for j := range m[i] {
			m[i][j] = fill
		}
	}
	return m
}

// join adds an edge to the Laplacian of a graph.
func (m matrix) join(i, j int, weight float64) {
	m[i][i] += weight
	m[j][j] += weight
	m[i][j] -= weight
	m[j][i] -= weight
}

func (m matrix) times(v []float64) []float64 {
	product := make([]float64, len(m))
	for i, row := range m {
		product[i] = dot(row, v)
	}
	return product
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// inverse inverts m in place by Gauss-Jordan elimination, which needs no
// pivoting since m is positive definite.
func (m matrix) inverse() matrix {
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if i == k {
				continue
			}
			factor := row[k]
			row[k] = 0
			for j := range row {
				row[j] -= factor * pivotRow[j]
			}
		}
	}
	return m
}
