#nullable enable
using System;
using System.Threading;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>One peer of a multiplayer game.</summary>
    public sealed unsafe class Session : IDisposable
    {
        public const int MaxPacket = ST_MAX_PACKET;

        private readonly Rulebook rulebook;
        private readonly ulong handle;
        private World? world;
        private int disposed;

        internal Session(Rulebook rulebook, ulong handle) => (this.rulebook, this.handle) = (rulebook, handle);

        /// <summary>Null until the game starts. The session steps it.</summary>
        public World? World => world ??= Status().RawWorld is var started && started != 0 ? new World(rulebook, started, owned: false) : null;

        public void Dispose()
        {
            Gone(st_session_destroy(handle));
            if (Interlocked.Exchange(ref disposed, 1) == 0) rulebook.Release();
        }

        public SessionInfo Status()
        {
            SessionInfo info;
            Check(st_session_status(handle, &info));
            return info;
        }

        /// <summary>Call it each frame, and after Serve again with no time.</summary>
        public Status Advance(TimeSpan elapsed) => rulebook.Check(st_session_advance(handle, Nanoseconds(elapsed)));

        /// <summary>Passes in a packet from the relay, for a session that has no url.</summary>
        public void Receive(ArraySegment<byte> packet)
        {
            fixed (byte* p = packet.Array) rulebook.Check(st_session_receive(handle, p + packet.Offset, (uint)packet.Count));
        }

        /// <summary>Takes the next packet for the relay, or returns null.</summary>
        public byte[]? NextPacket() => Read<byte>((p, room, size) => st_session_packet(handle, p, room, size));
        /// <summary>Takes the next piece of news as JSON, or returns null.</summary>
        public string? NextEvent() => ReadText((p, room, size) => st_session_event(handle, p, room, size));

        public void Ready() => Act(ST_READY);
        public void Pause() => Act(ST_PAUSE);
        public void Resume() => Act(ST_RESUME);
        public void SetDelay(uint ticks) => Act(ST_SET_DELAY, ticks);
        public void Reconnect() => Act(ST_RECONNECT);
        public void Leave() => Act(ST_LEAVE);

        private void Act(uint action, uint value = 0) => Check(st_session_act(handle, action, value));
    }
}
