// Package physics holds the bodies of a simulation, steps them, and answers
// queries about them.
//
// A body is an entity that was given to [AddBody]. Every function that takes a
// [Writer] acts at once from a ticklite's Apply, and becomes a request in a
// batch. Adding and removing bodies and shapes shows in later queries of the
// same step. Inputs, such as [ApplyImpulse] and [SetPosition], wait for the
// physics step and then take effect in the order issued. A write to an entity
// that is dead or has no body is skipped.
//
// [AddJoint] ties two bodies together. Bodies that come to rest fall asleep, and
// cost nothing until something reaches them. Fast ones are swept, so that they
// do not pass through walls.
//
// All reading goes through a [Space], which the Physics method of a ticklite's
// view or of a pinned view returns.
//
// Units are metres, kilograms, seconds and radians, with y up and angles
// anticlockwise.
package physics
