package bench

import (
	"strings"
	"testing"
)

func TestAnAnswerWarnsWhenTheBudgetAdmitsASystemThatIsAlwaysLate(t *testing.T) {
	for stalled, want := range map[float64]string{0.05: "100% of its windows are late", 0.001: "with a delay of"} {
		series := Series{Narrowest: 20, Trials: []Trial{{Width: 20, Ticks: 1000, Blocks: 50, Stalled: stalled}}}
		if got := series.answer(1000); !strings.Contains(got, want) {
			t.Errorf("with %v stalled the answer is %q, want %q", stalled, got, want)
		}
	}
}
