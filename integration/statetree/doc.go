// Package statetree runs hierarchical state machines whose states are chosen as a
// behaviour tree's selector chooses.
//
// Make a [Memory] with [Define]. Build a [Tree] from [State] values with [New], or
// from a file with [Parse]. List it in sim.Config.Definitions, and its
// [Tree.System] in sim.Config.Systems. Then [Memory.Start] each agent.
//
// A tree holds no state. What an agent is doing, since when, and which events it
// has yet to handle are in an attribute, so they are hashed, saved and rolled back
// with the world. The game's own functions must likewise keep what they remember
// in attributes.
package statetree
