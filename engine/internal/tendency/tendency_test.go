package tendency

import "testing"

func TestGradesChangeAtPowersOfTen(t *testing.T) {
	for moved, want := range map[int64]string{0: "--", 9: "--", 10: "-~", 99: "-~", 100: "-w", 999: "-w", 1000: "-W"} {
		if got := grade(0, moved, 100_000); got != want {
			t.Errorf("moving %d in 100,000 gives %s, want %s", moved, got, want)
		}
	}
}
