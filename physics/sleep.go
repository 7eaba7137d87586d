package physics

import "github.com/shadowtick/shadowtick/entity"

func (w *World) wake(int)              {}
func (w *World) wakeDynamic(entity.ID) {}
