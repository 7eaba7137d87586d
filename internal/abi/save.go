package abi

import (
	"bytes"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
)

// WorldSave is st_world_save.
func WorldSave(h World, tick cadence.Tick, out Out[byte]) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	var file *save.File
	if tick == -1 {
		file, err = w.sim.Save()
	} else {
		file, err = w.sim.SaveAt(tick)
	}
	if err != nil {
		return err
	}
	file.Meta = w.meta
	var data bytes.Buffer
	if err := file.Write(&data); err != nil {
		return Failed.Wrap(err)
	}
	return out.Put(data.Bytes())
}

// WorldLoad is st_world_load.
func WorldLoad(h World, data []byte) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	if w.playback != nil {
		return errPlayback
	}
	file, err := save.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return w.controlling(func() error {
		if err := w.recording.refuseJump(); err != nil {
			return err
		}
		changes, err := w.sim.Load(file)
		if err != nil {
			return err
		}
		w.inputs.dropOrders()
		for _, change := range changes {
			logger.Warn("a save was migrated", "change", change)
		}
		return nil
	})
}
