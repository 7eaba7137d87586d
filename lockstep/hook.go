package lockstep

import (
	"time"

	"github.com/shadowtick/shadowtick/internal/hook"
)

func init() {
	hook.ListRooms = func(reliable bool, now time.Duration) any { return list(reliable, now) }
}
