// Package geom is the integer geometry under the physics queries and the narrow phase.
//
// Every shape is a [Hull], made by [Circle], [Capsule], [Rect] or [Polygon] and put in the world by a
// [Pose]. [Overlap], [Distance], [PointDistance], [Ray.Cast] and [Cast] answer queries; [Collide] makes
// contacts for a solver. Nothing allocates or iterates to a tolerance.
//
// Shapes are closed: touching is overlapping, and a cast that starts on a surface starts inside. Touching is
// decided exactly between two circles and between hulls without radius, and otherwise to within rounding.
//
// Only differences of positions enter the arithmetic, so moving a whole scene changes no bit of an answer
// but its world points, which move by exactly as much. Rounding treats both signs alike. Lengths are good
// to about 10^-9 times (1 + the distance of the hulls' points from their poses), however long a cast is.
// Callers keep coordinates and radii within [MaxCoordinate].
package geom
