#nullable enable
using System;
using System.Threading;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>One running game. A call that steps throws again whatever a callback threw.</summary>
    public sealed unsafe class World : IDisposable
    {
        private readonly Rulebook rulebook;
        private readonly ulong handle;
        private readonly bool owned;
        private int disposed;

        internal World(Rulebook rulebook, ulong handle, bool owned) => (this.rulebook, this.handle, this.owned) = (rulebook, handle, owned);

        /// <summary>Where a replay ends; null for any other world.</summary>
        public long? LastTick { get; internal set; }
        public long Tick => Progress().Tick;
        public ulong Hash => Progress().Hash;

        /// <summary>Also ends its views, windows and stages. A session's world ends only with the session.</summary>
        public void Dispose()
        {
            if (!owned) return;
            Gone(st_world_destroy(handle));
            if (Interlocked.Exchange(ref disposed, 1) == 0) rulebook.Release();
        }

        public Progress Progress()
        {
            Progress progress;
            Check(st_world_progress(handle, &progress));
            return progress;
        }

        public string Describe() => ReadText((p, room, size) => st_world_describe(handle, p, room, size))!;

        public void Hold(uint player, Held held) => Check(st_world_hold(handle, player, &held));
        public void Order(uint player, string command) => Check(st_world_order(handle, player, command, null, 0));
        public void Order<T>(uint player, string command, T value) where T : unmanaged => Check(st_world_order(handle, player, command, &value, Plain<T>.Size));
        public void OrderJson(uint player, string command, string json) => Check(st_world_order_json(handle, player, command, json));

        /// <summary>Returns Ok, Serve if a window waits for this thread, or Nothing past a replay's end.</summary>
        public Status StepTo(long tick) => rulebook.Check(st_world_step_to(handle, tick));

        /// <summary>Takes the steps that are due, and never waits. After Serve or Stalled, call it again with no time.</summary>
        public Status Advance(TimeSpan elapsed) => rulebook.Check(st_world_advance(handle, Nanoseconds(elapsed)));

        /// <summary>Starts the busy worker, up to a tick or for ever.</summary>
        public void Start(long last = 0) => Check(st_world_start(handle, last));
        public void Scale(Fixed scale) => Check(st_world_scale(handle, scale));
        /// <summary>Stops the busy worker, and throws what had stopped it, if anything had.</summary>
        public void Stop() => rulebook.Check(st_world_stop(handle));

        public void Rollback(long tick) => rulebook.Check(st_world_rollback(handle, tick));
        public byte[] Save(long tick = -1) => ReadAll<byte>((p, room, size) => st_world_save(handle, tick, p, room, size));

        public void Load(byte[] save)
        {
            fixed (byte* p = save) rulebook.Check(st_world_load(handle, p, Count(save)));
        }

        public void StartRecording() => Check(st_record_start(handle));
        public byte[] FinishRecording() => ReadAll<byte>((p, room, size) => st_record_finish(handle, p, room, size));
        /// <summary>Goes to a replay's last keyframe at or before a tick.</summary>
        public void Rewind(long tick) => rulebook.Check(st_replay_rewind(handle, tick));

        /// <summary>Pins a tick in the history; -1 is the latest.</summary>
        public PinnedView Pin(long tick = -1)
        {
            ulong view;
            Check(st_world_pin(handle, tick, &view));
            return new PinnedView(view);
        }

        /// <summary>Takes the system's open window, which must be submitted, or returns null.</summary>
        public Window? Poll(string system, uint waitMs = 0)
        {
            ulong window;
            WindowInfo info;
            return Found(st_window_poll(handle, system, waitMs, &window, &info)) ? new Window(window, info) : null;
        }

        /// <summary>Polls, thinks and submits. Returns false if no window was open. If think throws, so does this, and the window fails.</summary>
        public bool Serve(string system, Action<Window> think, uint waitMs = 0)
        {
            using Window? window = Poll(system, waitMs);
            if (window == null) return false;
            think(window);
            window.Submit();
            return true;
        }

        public Stage CreateStage()
        {
            ulong stage;
            Check(st_stage_create(handle, &stage));
            return new Stage(stage);
        }
    }
}
