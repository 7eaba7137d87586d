#nullable enable
using System;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>A 32.32 fixed-point number. Results saturate, and are the same bits on every CPU.</summary>
    public readonly unsafe struct Fixed : IEquatable<Fixed>, IComparable<Fixed>
    {
        private const long Unit = 1L << 32;

        private Fixed(long raw) => Raw = raw;

        public long Raw { get; }
        public static Fixed Zero => default;
        public static Fixed One => new Fixed(Unit);
        public static Fixed MaxValue => new Fixed(long.MaxValue);
        public static Fixed MinValue => new Fixed(-long.MaxValue);

        public static Fixed FromRaw(long raw) => new Fixed(raw);
        public static Fixed Ratio(long numerator, long denominator) => st_fixed_ratio(numerator, denominator);

        /// <summary>Reads decimal text exactly.</summary>
        public static Fixed Parse(string text)
        {
            Fixed value;
            Check(st_fixed_parse(text, &value));
            return value;
        }

        public static implicit operator Fixed(int n) => new Fixed(n * Unit);
        public static explicit operator Fixed(double value) => st_fixed_from_double(value);
        public static explicit operator double(Fixed a) => (double)a.Raw / Unit;
        public static explicit operator float(Fixed a) => (float)(double)a;
        /// <summary>Rounds toward zero.</summary>
        public static explicit operator int(Fixed a) => (int)(a.Raw / Unit);

        public static Fixed operator +(Fixed a, Fixed b)
        {
            long sum = unchecked(a.Raw + b.Raw);
            return ((a.Raw ^ sum) & (b.Raw ^ sum)) < 0 ? Limit(a) : Max(new Fixed(sum), MinValue);
        }

        public static Fixed operator -(Fixed a, Fixed b)
        {
            long difference = unchecked(a.Raw - b.Raw);
            return ((a.Raw ^ b.Raw) & (a.Raw ^ difference)) < 0 ? Limit(a) : Max(new Fixed(difference), MinValue);
        }

        private static Fixed Limit(Fixed sign) => sign.Raw < 0 ? MinValue : MaxValue;

        public static Fixed operator -(Fixed a) => Zero - a;
        public static Fixed operator *(Fixed a, Fixed b) => st_fixed_mul(a, b);
        public static Fixed operator /(Fixed a, Fixed b) => st_fixed_div(a, b);
        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;
        public static bool operator !=(Fixed a, Fixed b) => a.Raw != b.Raw;
        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;
        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;
        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;
        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        public static Fixed Abs(Fixed a) => a.Raw < 0 ? -a : a;
        public static Fixed Min(Fixed a, Fixed b) => a < b ? a : b;
        public static Fixed Max(Fixed a, Fixed b) => a > b ? a : b;
        public static Fixed Sqrt(Fixed a) => st_fixed_sqrt(a);
        public static Fixed Sin(Fixed radians) => st_fixed_sin(radians);
        public static Fixed Cos(Fixed radians) => st_fixed_cos(radians);
        public static Fixed Atan2(Fixed y, Fixed x) => st_fixed_atan2(y, x);
        public static Fixed Exp(Fixed a) => st_fixed_exp(a);
        public static Fixed Log(Fixed a) => st_fixed_log(a);
        public static Fixed Pow(Fixed a, Fixed b) => st_fixed_pow(a, b);
        public static Fixed Hypot(Fixed x, Fixed y) => st_fixed_hypot(x, y);

        public bool Equals(Fixed other) => this == other;
        public override bool Equals(object? obj) => obj is Fixed other && this == other;
        public override int GetHashCode() => Raw.GetHashCode();
        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);

        /// <summary>Gives the shortest text that parses to the same bits.</summary>
        public override string ToString()
        {
            Fixed value = this;
            return ReadText((p, room, size) => st_fixed_format(value, p, room, size))!;
        }
    }
}
