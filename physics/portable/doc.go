// Package portable is a physics solver that computes in integers alone, so its
// results are the same bits on every CPU. Give [Solver] to physics.Config.
//
// # A step
//
// A step is cut into as many sub-steps as make 240 a second, but at most 16. Each
// adds its share of the forces, repeats the last impulses, solves with soft
// constraints that push overlaps apart, moves the bodies, and solves again rigidly
// to take back the speed of that push. Bounces come last. A body with no contact
// or joint skips all this, and moves once, in 32.32.
//
// Joints are solved first, in a fixed order, each as one block, and then
// in reverse. Contacts follow by colour. No two of a colour share a dynamic body,
// so they can be solved in any order, or all at once, without changing a bit. A
// contact has three rows: two normal ones, solved together, and one of friction,
// since both points lie on the same tangent.
//
// Pairs of circles and upright rectangles are collided in batches, in 32 bits, and
// all others one pair at a time. Every pass but colouring and solving is spread over
// the simulation's workers.
//
// A batch or a block holds eight lanes, and its methods do one. On CPUs with AVX2
// all eight are done at once, by assembly that is compiled from those methods and
// gives the same bits. The build tag purego leaves it out.
//
// # Numbers
//
// The contact loops multiply 32 bits by 32, sum in 64, add a half and shift.
// Every such result fits in 32 bits again, and nothing is divided. Three changes
// of unit make that possible:
//
//   - Each island (bodies that constraints join) counts speed in its own power of
//     two, chosen anew in each step. The range is ±2^26 units, and at least 8 times
//     the island's greatest speed or stored impulse. A calm island has a range of
//     32 m/s and a unit of 2^-21 m/s; at 10,000 m/s the unit is 2^-9 m/s. Whatever
//     would pass the range is clamped, and finds a wider one in the next step.
//   - Spin is multiplied by the body's size, a power of two above both its longest
//     contact arm and its radius of gyration. That makes it a speed.
//   - An impulse is multiplied by the sum of the two inverse masses, which makes it
//     a speed too. The state keeps impulses in that form, for one sub-step, in 32.32.
//
// A gap is the speed that would close it in a sub-step, within ±2^28 units. The
// rest are pure numbers:
//
//	normals, arms over size, shares of mass, row masses   2.30, at most 1
//	turning per impulse, coupling of rows, friction       12.20
//
// Joints are solved in saturating 32.32, on the same velocities.
//
// # Limits
//
// Contacts are springs of 50 Hz and joints of 45 Hz, whatever the mass, and softer
// at rates below 15. Overlaps part at no more than 3 m/s. A body sinks into a far
// lighter one that carries it: by 2 cm at 100 times the mass.
//
// There is no bounce below the speed that a body's acceleration gives in a tenth
// of a second, taken as at least 1/64 m/s and at most 1 m/s.
//
// A contact treats a body's radius of gyration as at least about 1/32 of its size,
// and a joint as at least 1/1,024 of its arm.
package portable
