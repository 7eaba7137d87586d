package statetree

import (
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
)

// MaxWeight is the most that a utility counts for in a draw, which keeps the sum
// of MaxStates of them in range.
const MaxWeight = 1_000_000 * fixed.One

type candidate[C any] struct {
	node  *node[C]
	score fixed.Q32
}

// reach returns the leaf that a transition to a state leads to, or nil. The
// ancestors that are not yet active must be enterable too.
func (k *thinker[C]) reach(target *node[C]) *node[C] {
	for _, n := range target.path[:target.depth()] {
		if !k.isActive(n) && !meets(&k.agent, n.conditions) {
			return nil
		}
	}
	return k.leafOf(target)
}

// leafOf returns the leaf that entering a state leads to, or nil.
func (k *thinker[C]) leafOf(n *node[C]) *node[C] {
	if !meets(&k.agent, n.conditions) {
		return nil
	}
	if len(n.children) == 0 {
		return n
	}
	return k.leafBelow(n)
}

func (k *thinker[C]) leafBelow(n *node[C]) *node[C] {
	if n.rule != InOrder {
		return k.leafByScore(n)
	}
	for _, child := range n.children {
		if leaf := k.leafOf(child); leaf != nil {
			return leaf
		}
	}
	return nil
}

// leafByScore asks for the utility only of children whose conditions hold.
func (k *thinker[C]) leafByScore(n *node[C]) *node[C] {
	left := k.candidates[n.depth()][:0]
	for _, child := range n.children {
		if !meets(&k.agent, child.conditions) {
			continue
		}
		score := fixed.One
		if child.utility != nil {
			score = child.utility(&k.agent)
		}
		if score > 0 || n.rule == ByUtility {
			left = append(left, candidate[C]{child, score})
		}
	}
	k.candidates[n.depth()] = left

	// Each state has its own stream, so a draw does not depend on the tasks' or on
	// those of other states.
	random := fixed.NewRand(k.key, n.hash, k.moves)
	for len(left) > 0 {
		var i int
		if n.rule == ByUtility {
			i = highest(left)
		} else {
			i = draw(left, &random)
		}
		leaf := left[i].node
		if len(leaf.children) > 0 {
			leaf = k.leafBelow(leaf)
		}
		if leaf != nil {
			return leaf
		}
		left = slices.Delete(left, i, i+1)
	}
	return nil
}

func highest[C any](candidates []candidate[C]) (best int) {
	for i, c := range candidates {
		if c.score > candidates[best].score {
			best = i
		}
	}
	return best
}

func draw[C any](candidates []candidate[C], random *fixed.Rand) int {
	var total fixed.Q32
	for _, c := range candidates {
		total += min(c.score, MaxWeight)
	}
	lot := random.Between(0, total)
	for i := 0; ; i++ {
		if lot -= min(candidates[i].score, MaxWeight); lot < 0 {
			return i
		}
	}
}
