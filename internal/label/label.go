// Package label holds the attribute that scene.Name exports. It is apart from
// package scene so that a game which only names entities links no network code.
package label

import "github.com/shadowtick/shadowtick/attributes"

// Name is what an entity is called.
var Name = attributes.Define[string]("name")
