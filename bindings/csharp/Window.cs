#nullable enable
using System;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>An outside system's turn: read it from any threads, fill batches, and submit it.</summary>
    public sealed unsafe class Window : View, IDisposable
    {
        private bool submitted;

        internal Window(ulong handle, WindowInfo info) : base(handle) => Info = info;

        public WindowInfo Info { get; }

        /// <summary>Gives what became of the last block's requests, as JSON.</summary>
        public string Report() => ReadText((p, room, size) => st_window_report(Handle, p, room, size))!;
        public byte[] Recall() => ReadAll<byte>((p, room, size) => st_window_recall(Handle, p, room, size));

        public void Remember(byte[] memory)
        {
            fixed (byte* p = memory) Check(st_window_remember(Handle, p, Count(memory)));
        }

        public RandomStream Random(Entity source = default)
        {
            RandomStream random;
            Check(st_window_random(Handle, source, &random));
            return random;
        }

        /// <summary>Opens a batch of requests. Submit closes those that are still open.</summary>
        public Batch Batch(Entity source = default)
        {
            ulong batch;
            Check(st_batch_open(Handle, source, &batch));
            return new Batch(batch);
        }

        /// <summary>Returns false if the window was no longer wanted. With a failure, the step fails with that message.</summary>
        public bool Submit(string? failure = null)
        {
            Status status = st_window_submit(Handle, failure);
            submitted |= status != Status.InCallback;
            return Found(status);
        }

        /// <summary>Fails a window that was not submitted, so that half a decision is never issued.</summary>
        public void Dispose()
        {
            if (!submitted) _ = st_window_submit(Handle, "the window was disposed of before Submit");
            submitted = true;
        }
    }

    /// <summary>A window's requests from one source.</summary>
    public sealed class Batch : Writer
    {
        internal Batch(ulong handle) : base(handle) { }

        /// <summary>Hands the batch in early. Returns false if the window is no longer wanted.</summary>
        public bool Close()
        {
            Status status = st_batch_close(Handle);
            return status != Status.WrongState && Found(status);
        }
    }
}
