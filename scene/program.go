package scene

import (
	"context"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
)

// AllowExec returns a copy of the scene whose systems may run their commands, in a
// folder, and dial their URLs. They then have all the user's rights, so allow only
// a scene that you trust. The folder is usually the file's; "" is the current one.
func (s *Scene) AllowExec(folder string) *Scene {
	allowed := *s
	allowed.allowed, allowed.folder = true, folder
	return &allowed
}

// CheckExec returns the errors that the scene's systems would give in their first
// windows for want of AllowExec, or nil. A follower does not run the owned ones.
func (s *Scene) CheckExec(follower bool) error {
	var refusals []error
	for _, listed := range s.systems {
		if err := s.refuse(listed); err != nil && (!follower || listed.Mode != harvester.Owned) {
			refusals = append(refusals, fmt.Errorf("system %q: %w", listed.Name, err))
		}
	}
	return errors.Join(refusals...)
}

func (s *Scene) refuse(listed system) error {
	const remedy = "if you trust the scene, pass --allow-exec, or in Go call Scene.AllowExec"
	switch {
	case s.allowed:
	case listed.command != nil:
		return fmt.Errorf("it would run the command %q: %s", listed.command, remedy)
	case listed.url != "":
		return fmt.Errorf("it would connect to %q: %s", listed.url, remedy)
	}
	return nil
}

// build gives a refused program the same rules as an allowed one, so that a
// follower's config is the same either way.
func (s *Scene) build(listed system) harvester.System {
	if listed.command == nil && listed.url == "" {
		return listed.System
	}
	if err := s.refuse(listed); err != nil {
		listed.Run = func(context.Context, *harvester.Window) error { return err }
		return listed.System
	}
	return process.System(process.Config{
		Name: listed.Name, Width: listed.Width, Lag: listed.Lag, Offset: listed.Offset,
		Mode: listed.Mode, Late: listed.Late, MaxAge: listed.MaxAge, Timeout: listed.Timeout,
		Command: listed.command, Dir: s.folder, URL: listed.url,
	})
}
