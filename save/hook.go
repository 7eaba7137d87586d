package save

import "github.com/shadowtick/shadowtick/internal/hook"

func init() {
	hook.Capture, hook.Restore = capture, (*File).restore
}
