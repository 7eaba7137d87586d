package save

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Rule has a Name, such as "rate" or "attribute health", and a Value in words.
type Rule = state.Rule

// Rules is everything, other than code, that two simulations must share in order
// to agree: the schema, the settings that affect results, the solver and its
// revision, and the game's own version. It is in name order.
type Rules []Rule

// Get returns the value of a rule, and whether there is one of that name.
func (r Rules) Get(name string) (string, bool) {
	if i, ok := slices.BinarySearchFunc(r, name, func(rule Rule, name string) int { return cmp.Compare(rule.Name, name) }); ok {
		return r[i].Value, true
	}
	return "", false
}

// Fingerprint returns a hash of the rules.
func (r Rules) Fingerprint() uint64 {
	var text []byte
	for _, rule := range r {
		text = archive.AppendBytes(archive.AppendBytes(text, rule.Name), rule.Value)
	}
	return xxh3.Hash(text)
}

// Changes lists how later rules differ from these, a line each.
func (r Rules) Changes(later Rules) (changes []string) {
	for _, old := range r {
		if now, ok := later.Get(old.Name); !ok {
			changes = append(changes, old.Name+" is gone")
		} else if now != old.Value {
			changes = append(changes, fmt.Sprintf("%s was %.200q and is now %.200q", old.Name, old.Value, now))
		}
	}
	for _, rule := range later {
		if _, ok := r.Get(rule.Name); !ok {
			changes = append(changes, rule.Name+" is new")
		}
	}
	return changes
}

// Check returns nil if a simulation has these rules, and otherwise an error that
// names each difference.
func (r Rules) Check(simulation Rules) error {
	changes := r.Changes(simulation)
	if len(changes) == 0 {
		return nil
	}
	remedy := "use the version of the game, and the settings, that it was made with"
	if len(changes) == 1 && strings.HasPrefix(changes[0], "float fingerprint was") {
		remedy = "this build treats floats differently; use the portable solver, or make every build with -gcflags=all=-d=fmahash=qn"
	}
	const shown = 20
	if len(changes) > shown {
		changes = append(changes[:shown], fmt.Sprintf("and %d more", len(changes)-shown))
	}
	return fmt.Errorf("the rules differ (%s): %s", strings.Join(changes, "; "), remedy)
}
