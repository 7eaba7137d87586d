package viewer

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
)

type difference struct {
	Tick    cadence.Tick      `json:"tick"`
	First   bool              `json:"first"`
	Summary string            `json:"summary"`
	Rules   []string          `json:"rules"`
	Fields  []save.Difference `json:"fields"`
}
