#nullable enable
using System;
using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;
using static Shadowtick.Api;

namespace Shadowtick
{
    /// <summary>A ticklite's Calculate. It may change only its own fields.</summary>
    public delegate void Calculation<T>(ref T self, View view, ref Instance it) where T : unmanaged;

    /// <summary>A ticklite's Apply or Expire. In Apply, set <c>it.End</c> to finish.</summary>
    public delegate void Effect<T>(ref T self, Writer writer, ref Instance it) where T : unmanaged;

    /// <summary>Runs a batch of ticklites in place, in the library's memory.</summary>
    internal static unsafe class Ticklite
    {
        internal static Rulebook.Code Code<T>(string fields, Calculation<T>? calculate, Effect<T>? apply, Effect<T>? expire) where T : unmanaged
        {
            long size = SizeOf(fields);
            if (size != Fields<T>.Size)
            {
                throw new ShadowtickException(Status.Invalid,
                    $"the fields \"{fields}\" take {size} bytes, unlike {typeof(T).Name}: give it one Fixed, long, Vec or Entity for each");
            }
            return (method, access, items, states, count) =>
            {
                var writer = new Writer(access);
                Effect<T>? effect = method == ST_APPLY ? apply : expire;
                T none = default;
                for (uint i = 0; i < count; i++)
                {
                    T* self = size == 0 ? &none : (T*)states + i;
                    if (method == ST_CALCULATE) calculate?.Invoke(ref *self, writer, ref ((Instance*)items)[i]);
                    else effect?.Invoke(ref *self, writer, ref ((Instance*)items)[i]);
                }
            };
        }

        internal static class Fields<T> where T : unmanaged
        {
            // sizeof gives 1 for a struct with no fields.
            private static readonly bool None =
                typeof(T).GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Length == 0;

            internal static uint Size => None ? 0 : Plain<T>.Size;
        }

        // The library judges the syntax.
        private static long SizeOf(string fields)
        {
            long size = 0;
            foreach (Match field in Regex.Matches(fields, @"(\w+)\s+\w+\s*(?:\[\s*\+?([0-9]{1,9})\s*\])?"))
            {
                long length = field.Groups[2].Success ? long.Parse(field.Groups[2].Value, CultureInfo.InvariantCulture) : 1;
                size += length * (field.Groups[1].Value == "vec" ? sizeof(Vec) : sizeof(long));
            }
            return size;
        }
    }
}
