package main

// execFlag is the flag of every command that can simulate a scene.
type execFlag struct {
	AllowExec bool `help:"Let the scene's systems run their commands and dial their URLs."`
}

// permit lets a game run its programs, or refuses one that would need to.
func (f execFlag) permit(g *game) error {
	if g.scene == nil {
		return nil
	}
	if f.AllowExec {
		g.scene = g.scene.AllowExec(g.folder)
		g.config.Systems = g.scene.Config().Systems
	}
	return g.scene.CheckExec(g.config.Follower)
}
