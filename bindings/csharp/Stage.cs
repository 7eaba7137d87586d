#nullable enable
using System;
using System.Text;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>What a render thread sees. Call Frame, and then read the rest.</summary>
    public sealed unsafe class Stage : IDisposable
    {
        private readonly ulong handle;

        internal Stage(ulong handle) => this.handle = handle;

        public void Dispose() => Gone(st_stage_destroy(handle));

        /// <summary>now is from any steady clock, such as a Stopwatch.</summary>
        public Frame Frame(TimeSpan now)
        {
            Frame frame;
            Check(st_stage_frame(handle, Nanoseconds(now), &frame));
            return frame;
        }

        public void Cut() => Check(st_stage_cut(handle));
        /// <summary>Asks for the events of an attribute or, for null, of entities coming and going.</summary>
        public void Watch(string? name = null) => Check(st_stage_watch(handle, name));

        /// <summary>Fills an array, which is replaced if it is short, and returns the count.</summary>
        public int Transforms(ref BodyTransform[] into)
        {
            uint count;
            Status status;
            do
            {
                fixed (BodyTransform* p = into) status = st_stage_transforms(handle, p, Count(into), &count);
            } while (Grew(status, ref into, count));
            return (int)count;
        }

        public Contact[] Contacts() => ReadAll<Contact>((p, room, count) => st_stage_contacts(handle, (Contact*)p, room, count));

        /// <summary>Takes the next event, with its new value or its cue's.</summary>
        public bool NextEvent(out StageEvent next, out Value value)
        {
            StageEvent taken = default;
            byte[]? bytes = Read<byte>((p, room, size) =>
            {
                StageEvent local = default;
                Status status = st_stage_event(handle, &local, p, room, size);
                taken = local;
                return status;
            });
            (next, value) = (taken, bytes == null ? default : new Value(bytes));
            return bytes != null;
        }
    }

    public partial struct Frame
    {
        /// <summary>The view of Tick, which is good until the next frame.</summary>
        public readonly View View => new View(RawView);
    }

    public unsafe partial struct StageEvent
    {
        public readonly string Name
        {
            get
            {
                StageEvent copy = this;
                int length = 0;
                while (copy.RawName[length] != 0) length++;
                return Encoding.UTF8.GetString(copy.RawName, length);
            }
        }
    }
}
