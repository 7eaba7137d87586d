// Package hazards breaks each rule for simulation code, to prove that the check fires.
package hazards

import (
	"math/rand/v2"
	"time"
)

// Sum is different every time.
func Sum(weights map[int64]int64) (sum int64) {
	for key := range weights {
		sum = sum*2 + key
	}
	sum += time.Now().Unix()
	sum += rand.Int64()
	return int64(float64(sum) / 3)
}
