#nullable enable
using System;
using System.Text;
using System.Threading;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>The rules, from which any number of worlds are made. shadowtick.h has the contract of each call.</summary>
    public sealed unsafe class Game : IDisposable
    {
        private readonly ulong handle;
        private readonly Rulebook rulebook;
        private int disposed;

        public Game()
        {
            Library.CheckVersion();
            fixed (ulong* p = &handle) Check(st_game_create(p));
            rulebook = new Rulebook().Retain();
        }

        /// <summary>Worlds that were made of the game live on.</summary>
        public void Dispose()
        {
            Gone(st_game_destroy(handle));
            if (Interlocked.Exchange(ref disposed, 1) == 0) rulebook.Release();
        }

        public void DefineAttribute(string name, string type, uint lookback = 0) => Check(st_define_attribute(handle, name, type, lookback));
        public void DefineGlobal(string name, string type, uint lookback = 0) => Check(st_define_global(handle, name, type, lookback));
        public void DefineCommand(string name, string type = "") => Check(st_define_command(handle, name, type));
        public void DefineCue(string name, string type = "") => Check(st_define_cue(handle, name, type));
        public void DefineSystem(string name, SystemDef def = default) => Check(st_define_system(handle, name, &def));

        /// <summary>T has a Fixed, long, Vec or Entity for each of the fields, in their order.</summary>
        public void DefineTicklite<T>(string name, string fields, Calculation<T>? calculate = null, Effect<T>? apply = null,
            Effect<T>? expire = null, Timing timing = default, Phase phase = Phase.Normal) where T : unmanaged
        {
            int methods = (calculate == null ? 0 : ST_CALCULATE) | (apply == null ? 0 : ST_APPLY) | (expire == null ? 0 : ST_EXPIRE);
            var def = new TickliteDef { Timing = timing, Phase = phase, RawMethods = (uint)methods };
            Check(st_define_ticklite(handle, name, fields, &def, Rulebook.Ticklite, rulebook.Keep(Ticklite.Code(fields, calculate, apply, expire))));
        }

        /// <summary>Handles a stock event, such as "stock.died".</summary>
        public void DefineHandler(string name, Action<Writer, StockEvent> handler) => Check(st_define_handler(handle, name, Rulebook.Handler,
            rulebook.Keep((_, writer, happened, _, _) => handler(new Writer(writer), *(StockEvent*)happened))));

        /// <summary>Helps to make state 0, after the scene.</summary>
        public void Setup(Action<Writer> setup) =>
            Check(st_game_setup(handle, Rulebook.Setup, rulebook.Keep((_, writer, _, _, _) => setup(new Writer(writer)))));

        public void Rules(Rules rules) => Check(st_game_rules(handle, &rules));
        public void SceneFile(string path, bool allowExec = false) => Check(st_game_scene_file(handle, path, allowExec ? 1u : 0u));

        public void Scene(string text, string name = "scene")
        {
            byte[] data = Encoding.UTF8.GetBytes(text);
            fixed (byte* p = data) Check(st_game_scene(handle, name, p, Count(data)));
        }

        /// <summary>Callbacks stay on the calling thread unless anyThread is set, which the busy worker needs if there are any.</summary>
        public World CreateWorld(Options options = default, bool anyThread = false) => Make(() =>
        {
            Options local = Threaded(options, anyThread);
            ulong world;
            rulebook.Check(st_world_create(handle, &local, &world));
            return new World(rulebook, world, owned: true);
        });

        /// <summary>Makes a world that plays a replay up to its LastTick, and checks each tick against it.</summary>
        public World OpenReplay(byte[] replay, Options options = default, bool anyThread = false) => Make(() =>
        {
            Options local = Threaded(options, anyThread);
            ulong world;
            long last;
            fixed (byte* p = replay) rulebook.Check(st_replay_open(handle, &local, p, Count(replay), &world, &last));
            return new World(rulebook, world, owned: true) { LastTick = last };
        });

        /// <summary>Joins a room at a relay, or makes it. With no url you carry the packets: see Session.Receive.</summary>
        public Session Join(string? url, string name, Room room = default, string? token = null, bool anyThread = false) => Make(() =>
        {
            Room local = room;
            local.Options = Threaded(room.Options, anyThread);
            ulong session;
            rulebook.Check(st_session_join(handle, url, name, token, &local, &session));
            return new Session(rulebook, session);
        });

        private static Options Threaded(Options options, bool anyThread)
        {
            options.RawCallbacksOnCaller = anyThread ? 0u : 1u;
            return options;
        }

        // Retains first, since another thread may dispose of the game while its setup runs.
        private T Make<T>(Func<T> make)
        {
            rulebook.Retain();
            try
            {
                return make();
            }
            catch
            {
                rulebook.Release();
                throw;
            }
        }
    }
}
