#nullable enable
using System;

namespace Shadowtick
{
    public partial struct Vec : IEquatable<Vec>
    {
        public Vec(Fixed x, Fixed y) => (X, Y) = (x, y);

        public readonly Fixed Length() => Fixed.Hypot(X, Y);

        public static Vec operator +(Vec a, Vec b) => new Vec(a.X + b.X, a.Y + b.Y);
        public static Vec operator -(Vec a, Vec b) => new Vec(a.X - b.X, a.Y - b.Y);
        public static Vec operator -(Vec a) => new Vec(-a.X, -a.Y);
        public static Vec operator *(Vec a, Fixed scale) => new Vec(a.X * scale, a.Y * scale);
        public static Vec operator /(Vec a, Fixed scale) => new Vec(a.X / scale, a.Y / scale);
        public static bool operator ==(Vec a, Vec b) => a.X == b.X && a.Y == b.Y;
        public static bool operator !=(Vec a, Vec b) => !(a == b);

        public readonly bool Equals(Vec other) => this == other;
        public override readonly bool Equals(object? obj) => obj is Vec other && this == other;
        public override readonly int GetHashCode() => (X, Y).GetHashCode();
        public override readonly string ToString() => $"({X}, {Y})";
    }
}
