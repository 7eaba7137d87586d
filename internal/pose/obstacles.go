package pose

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// FewObstacles is how many shapes round a mover are found without allocating.
const FewObstacles = 48

// Obstacle is a shape in a mover's way.
type Obstacle struct {
	Body  entity.ID
	Shape uint16
	Layer uint32
	Hull  *geom.Hull
}

// Obstacles is a list that is returned by value, since a slice or a callback that
// passed through [Source] would move to the heap.
type Obstacles struct {
	Count int
	few   [FewObstacles]Obstacle
	more  []Obstacle
}

// Add appends an obstacle.
func (l *Obstacles) Add(o Obstacle) {
	if l.Count < len(l.few) {
		l.few[l.Count] = o
	} else {
		l.more = append(l.more, o)
	}
	l.Count++
}

// At returns the obstacle at an index below Count.
func (l *Obstacles) At(i int) Obstacle {
	if i < len(l.few) {
		return l.few[i]
	}
	return l.more[i-len(l.few)]
}
