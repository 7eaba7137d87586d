#nullable enable
using System;
using System.Text;
using static Shadowtick.Api;

namespace Shadowtick
{
    /// <summary>Turns statuses into exceptions, and grows buffers.</summary>
    internal static unsafe class Calls
    {
        internal delegate Status Fill(byte* buffer, uint capacity, uint* count);

        private const int ScratchBytes = 4096;
        [ThreadStatic] private static byte[]? scratch;

        internal static Status Check(Status status) => status < 0 ? throw Error(status) : status;

        internal static bool Found(Status status) => Check(status) == Status.Ok;

        internal static ShadowtickException Error(Status status)
        {
            uint size;
            _ = st_error_message(null, 0, &size);
            var text = new byte[Math.Max(size, 1)];
            fixed (byte* p = text) _ = st_error_message(p, size, &size);
            return new ShadowtickException(status, Encoding.UTF8.GetString(text, 0, text.Length - 1));
        }

        /// <summary>Checks a destruction, for which being gone already is no error.</summary>
        internal static void Gone(Status status)
        {
            if (status != Status.BadHandle) Check(status);
        }

        /// <summary>Returns true if the buffer was short, and the call is to be made again.</summary>
        internal static bool Grew<T>(Status status, ref T[] items, uint needed)
        {
            if (status != Status.ShortBuffer)
            {
                Check(status);
                return false;
            }
            items = new T[Math.Max(needed, 2L * items.Length)];
            return true;
        }

        /// <summary>Returns null for Status.Nothing. The call counts in items of T.</summary>
        internal static T[]? Read<T>(Fill fill) where T : unmanaged
        {
            byte[] buffer = scratch ??= new byte[ScratchBytes];
            while (true)
            {
                fixed (byte* p = buffer)
                {
                    uint count;
                    Status status = fill(p, (uint)(buffer.Length / sizeof(T)), &count);
                    if (status != Status.ShortBuffer) return Found(status) ? Copy<T>(p, count) : null;
                    buffer = scratch = new byte[checked(count * sizeof(T) * 5 / 4)];
                }
            }
        }

        internal static T[] ReadAll<T>(Fill fill) where T : unmanaged => Read<T>(fill) ?? Array.Empty<T>();

        internal static string? ReadText(Fill fill) => Read<byte>(fill) is { } text ? Encoding.UTF8.GetString(text, 0, text.Length - 1) : null;

        internal static T[] Copy<T>(byte* from, uint count) where T : unmanaged
        {
            var items = new T[count];
            fixed (T* to = items) Buffer.MemoryCopy(from, to, count * sizeof(T), count * sizeof(T));
            return items;
        }

        internal static uint Count<T>(T[]? items) => (uint)(items?.Length ?? 0);

        internal static uint Size<T>(T[]? items) where T : unmanaged => checked(Count(items) * Plain<T>.Size);

        internal static long Nanoseconds(TimeSpan time) => checked(time.Ticks * 100);
    }
}
