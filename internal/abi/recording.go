package abi

import (
	"fmt"

	"github.com/shadowtick/shadowtick/replay"
)

// MaxRecordingBytes bounds a recording, which is held in memory until it is taken.
const MaxRecordingBytes = 512 << 20

type recording struct {
	recorder *replay.Recorder
	data     []byte // the recorder's until ended
	limit    int
	ended    bool
}

func (r *recording) Write(data []byte) (int, error) {
	if len(data) > r.limit-len(r.data) {
		return 0, fmt.Errorf("it has reached the limit of %d bytes: finish it sooner, and start another", r.limit)
	}
	r.data = append(r.data, data...)
	return len(data), nil
}

// refuseJump says why the world cannot load a state now. r may be nil.
func (r *recording) refuseJump() error {
	if r != nil && !r.ended {
		return WrongState.Errorf("a replay cannot hold a jump to another state: call st_record_finish first")
	}
	return nil
}

// RecordStart is st_record_start.
func RecordStart(h World) error { return startRecording(h, MaxRecordingBytes) }

func startRecording(h World, limit int) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	return w.controlling(func() (err error) {
		if w.recording != nil && !w.recording.ended {
			return WrongState.Errorf("the world is being recorded already: call st_record_finish first")
		}
		r := &recording{limit: limit}
		if r.recorder, err = replay.Record(r, w.sim, replay.Options{Meta: w.meta, FinalOnly: w.inSession}); err == nil {
			w.recording = r
		}
		return Failed.Wrap(err)
	})
}

// RecordFinish is st_record_finish.
func RecordFinish(h World, out Out[byte]) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	return w.controlling(func() error {
		r := w.recording
		if r == nil {
			return WrongState.Errorf("there is no recording: call st_record_start first")
		}
		if !r.ended {
			r.ended = true
			if err := r.recorder.Close(); err != nil {
				return Failed.Errorf("the recording was cut short, and another call gives what there is of it: %w", err)
			}
		}
		if err := out.Put(r.data); err != nil {
			return err
		}
		w.recording = nil
		return nil
	})
}
