#nullable enable
using System;
using System.Linq;
using System.Reflection;

namespace Shadowtick
{
    internal static unsafe class Plain<T> where T : unmanaged
    {
        private static readonly bool Floats = HoldsFloats(typeof(T));

        /// <summary>The bytes of one value. A double is as long as a Fixed, and would pass for one if it were not refused.</summary>
        internal static uint Size => Floats
            ? throw new ShadowtickException(Status.Invalid, $"{typeof(T).Name} holds floating point: use Fixed")
            : (uint)sizeof(T);

        private static bool HoldsFloats(Type type) => type.IsPrimitive
            ? type == typeof(float) || type == typeof(double)
            : type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Any(field => HoldsFloats(field.FieldType));
    }
}
