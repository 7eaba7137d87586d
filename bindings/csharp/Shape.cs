#nullable enable
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>Start from one of the static methods, which fill in the defaults.</summary>
    public unsafe partial struct Shape
    {
        public static Shape Circle(Fixed radius, Vec centre = default) => Make(ShapeKind.Circle, radius, centre);
        public static Shape Box(Fixed width, Fixed height) => Make(ShapeKind.Box, 0, new Vec(width, height));
        public static Shape Capsule(Vec a, Vec b, Fixed radius) => Make(ShapeKind.Capsule, radius, a, b);
        public static Shape Segment(Vec a, Vec b) => Make(ShapeKind.Segment, 0, a, b);
        public static Shape Polygon(params Vec[] points) => Make(ShapeKind.Polygon, 0, points);

        private static Shape Make(ShapeKind kind, Fixed radius, params Vec[] points)
        {
            Shape shape;
            fixed (Vec* p = points) Check(st_shape_make((uint)kind, p, Count(points), radius, &shape));
            return shape;
        }
    }
}
