#nullable enable
using System;
using System.Text;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>The bytes of a value whose type the reader names, such as an event's or an order's.</summary>
    public readonly unsafe struct Value
    {
        private const int Prefix = sizeof(uint);
        private readonly byte[]? bytes;

        internal Value(byte[] bytes) => this.bytes = bytes;

        public byte[] ToBytes() => bytes ?? Array.Empty<byte>();

        public T As<T>() where T : unmanaged
        {
            Expect<T>(Count(bytes), Plain<T>.Size);
            fixed (byte* p = bytes) return *(T*)p;
        }

        /// <summary>Reads a list, such as the targets of a link.</summary>
        public T[] AsList<T>() where T : unmanaged
        {
            fixed (byte* p = bytes)
            {
                uint count = Count(bytes) < Prefix ? 0 : *(uint*)p;
                Expect<T[]>(Count(bytes), Prefix + count * (long)Plain<T>.Size);
                return Copy<T>(p + Prefix, count);
            }
        }

        public string AsString() => Encoding.UTF8.GetString(AsList<byte>());

        internal static byte[] Encode(string text)
        {
            var encoded = new byte[Prefix + Encoding.UTF8.GetByteCount(text)];
            fixed (byte* p = encoded) *(int*)p = Encoding.UTF8.GetBytes(text, 0, text.Length, encoded, Prefix);
            return encoded;
        }

        internal static void Expect<T>(long size, long wanted)
        {
            if (size != wanted)
            {
                throw new ShadowtickException(Status.Invalid, $"there are {size} bytes where {typeof(T).Name} needs {wanted}: read the type that was defined");
            }
        }
    }
}
