// Tests the binding as a game would use it.
using System;
using System.Linq;
using System.Threading;
using Shadowtick;

internal static class Binding
{
    private struct Counter
    {
        public long Step;
        public Vec Where;
    }

    private struct Empty { }

    private static void Main()
    {
        foreach (Action test in new Action[] { Numbers, Values, History, Exceptions, OtherThreads, Windows, Stages, Sessions, Lifetimes })
        {
            test();
            Console.WriteLine("ok " + test.Method.Name);
        }
    }

    private static void Equal<T>(T got, T want)
    {
        if (!Equals(got, want)) throw new InvalidOperationException($"got {got}, want {want}");
    }

    private static T Throws<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T thrown) { return thrown; }
        throw new InvalidOperationException("nothing was thrown");
    }

    private static void Fails(Status status, string text, Action call)
    {
        ShadowtickException thrown = Throws<ShadowtickException>(call);
        if (thrown.Status != status || !thrown.Message.Contains(text)) throw new InvalidOperationException($"got {thrown.Status}", thrown);
    }

    // Three ticklites add a random number and the player's buttons to a global.
    private static Game Counting(Action? inspect = null)
    {
        var game = new Game();
        game.DefineGlobal("sum", "integer");
        game.DefineTicklite("count", "integer step, vec where",
            calculate: (ref Counter self, View view, ref Instance it) =>
            {
                self.Step += it.Random.NextInteger(1, 100) + (long)view.Held(0).Buttons;
                inspect?.Invoke();
            },
            apply: (ref Counter self, Writer writer, ref Instance it) =>
            {
                Equal(self.Where, new Vec(1, 2));
                writer.Add("sum", Entity.None, self.Step);
            });
        game.Setup(writer =>
        {
            for (int i = 0; i < 3; i++) writer.Start("count", new Counter { Where = new Vec(1, 2) });
        });
        return game;
    }

    private static void Numbers()
    {
        Equal(Fixed.Parse("1.5") * 3 / 2 - 4, Fixed.Ratio(-7, 4));
        Equal($"{Fixed.Ratio(-7, 4)} {(int)Fixed.Ratio(-7, 4)}", "-1.75 -1");
        Equal((Fixed.MaxValue + 1, Fixed.MinValue - 1, -Fixed.MinValue), (Fixed.MaxValue, Fixed.MinValue, Fixed.MaxValue));
        Equal((Fixed.MinValue - Fixed.FromRaw(1), Fixed.MinValue + Fixed.FromRaw(-1)), (Fixed.MinValue, Fixed.MinValue));
        Equal((Fixed.MaxValue * 2, Fixed.MinValue * 2), (Fixed.MaxValue, Fixed.MinValue));
        Equal((new Vec(4, 6) - new Vec(1, 2)).Length(), 5);
        Equal((double)Fixed.Sqrt((Fixed)2.25), 1.5);
        Fails(Status.Invalid, "één", () => Fixed.Parse("één"));
    }

    private static void Values()
    {
        using var game = new Game();
        string text = new string('é', 5000);
        var ids = new Entity[2000];
        string log = "";
        game.DefineAttribute("text", "string");
        game.DefineAttribute("friend", "id");
        game.DefineCommand("go", "vec to");
        game.Scene("{\"define\": {\"tags\": {\"state\": [\"wet\"]}, \"links\": [\"guards\"]}}");
        game.DefineTicklite<Empty>("once", "", phase: Phase.Late,
            apply: (ref Empty self, Writer writer, ref Instance it) =>
            {
                foreach (var (player, value) in writer.Orders("go")) log += $"{player} {value.As<Vec>()} ";
                it.End = true;
            },
            expire: (ref Empty self, Writer writer, ref Instance it) => log += it.Ending);
        Fails(Status.Invalid, "40 bytes", () => game.DefineTicklite<Counter>("wrong", "integer step, vec path[2]"));
        game.Setup(writer =>
        {
            for (int i = 0; i < ids.Length; i++) ids[i] = writer.Spawn();
            writer.Write(Operation.Set, "friend", ids, ids);
            writer.Set("text", ids[0], text);
            writer.Set("state/wet", ids[0], true);
            writer.Add("guards", ids[0], ids[7]);
            writer.Start("once", default(Empty));
        });
        using World world = game.CreateWorld();
        world.Order(0, "go", new Vec(3, 4));
        world.StepTo(3);
        Equal(log, "0 (3, 4) Finished");
        using PinnedView view = world.Pin();
        Equal(view.Column<Entity>("friend", view.Entities()).SequenceEqual(ids), true);
        Equal(view.Get("text", ids[0])?.AsString(), text);
        Equal(view.Get("text", ids[1]), null);
        Equal(view.Get<bool>("state/wet", ids[0]), true);
        Equal(view.Get("guards", ids[0])?.AsList<Entity>().Single(), ids[7]);
        Equal(view.GetJson("friend", ids[9]), $"\"{ids[9]}\"");
        Fails(Status.Invalid, "Vec needs 16", () => view.Get<Vec>("friend", ids[0]));
        Fails(Status.Invalid, "Boolean", () => view.Column<bool>("friend", ids));
        Fails(Status.Invalid, "helth", () => view.Holders("helth"));
        view.Dispose();
        Fails(Status.BadHandle, "view", () => view.Entities());
    }

    private static void History()
    {
        int thread = Environment.CurrentManagedThreadId;
        using Game game = Counting(() => Equal(Environment.CurrentManagedThreadId, thread));
        using World world = game.CreateWorld(), loaded = game.CreateWorld(), recorded = game.CreateWorld();
        world.StepTo(20);
        ulong hash = world.Hash;
        loaded.Load(world.Save(10));
        world.Rollback(10);
        Equal((world.Tick, world.Hash == hash), (10L, false));
        world.StepTo(20);
        loaded.StepTo(20);
        Equal((world.Hash, loaded.Hash), (hash, hash));

        recorded.StartRecording();
        recorded.Hold(0, new Held { Buttons = 5 });
        recorded.StepTo(20);
        Equal(recorded.Hash == hash, false);
        using World replay = game.OpenReplay(recorded.FinishRecording());
        Equal((replay.StepTo(21), replay.LastTick, replay.Hash), (Status.Nothing, 20L, recorded.Hash));
    }

    private static void Exceptions()
    {
        Action? fault = null;
        var cheese = new FormatException("out of cheese");
        using Game game = Counting(() => fault?.Invoke());
        using World world = game.CreateWorld(), twin = game.CreateWorld();
        world.StepTo(3);
        fault = () => throw cheese;
        Equal(Throws<FormatException>(() => world.StepTo(9)), cheese);
        fault = () => Equal(cheese.InnerException!.Message, ""); // a signal, for which both runtimes have handlers
        Throws<NullReferenceException>(() => world.StepTo(9));
        Fails(Status.Invalid, "floating point", () => world.Order(0, "any", (1L, 1.5)));
        fault = world.Dispose;
        Fails(Status.InCallback, "callback", () => world.StepTo(9));
        Equal(world.Tick, 3);
        fault = null;
        world.StepTo(9);
        twin.StepTo(9);
        Equal(world.Hash, twin.Hash);
        Fails(Status.WrongState, "", () => world.Start());
        game.Setup(_ => throw cheese);
        Equal(Throws<FormatException>(() => game.CreateWorld()), cheese);
    }

    private static void OtherThreads()
    {
        using Game game = Counting(() => Equal(new FormatException().InnerException!.Message, ""));
        using World world = game.CreateWorld(anyThread: true);
        world.Start();
        Equal(SpinWait.SpinUntil(() => !world.Progress().Running, 30_000), true);
        Throws<NullReferenceException>(world.Stop);
    }

    private static void Windows()
    {
        using var game = new Game();
        game.DefineSystem("ai", new SystemDef { Width = 2 });
        using World world = game.CreateWorld();
        byte[] memory = Array.Empty<byte>();
        while (world.StepTo(10) == Status.Serve)
        {
            world.Serve("ai", window =>
            {
                memory = window.Recall();
                window.Remember(new byte[] { 7 });
            });
        }
        Equal(memory.Single(), 7);
        Equal(world.StepTo(20), Status.Serve);
        Throws<FormatException>(() => world.Serve("ai", _ => throw new FormatException()));
        Fails(Status.Failed, "before Submit", () => world.StepTo(20));
    }

    private static void Stages()
    {
        using var game = new Game();
        Entity ball = default;
        game.DefineAttribute("heat", "number");
        game.Setup(writer =>
        {
            ball = writer.Spawn();
            writer.AddBody(ball, new Body { Position = new Vec(2, 3), Type = BodyType.Kinematic }, Shape.Circle(1), Shape.Box(1, 2));
            writer.Set("heat", ball, (Fixed)5);
        });
        using World world = game.CreateWorld();
        using Stage stage = world.CreateStage();
        stage.Watch("heat");
        world.Advance(TimeSpan.FromMilliseconds(100));
        Equal(world.Tick, world.Progress().Rate / 10);
        Equal(stage.Frame(TimeSpan.Zero).View.Shapes(ball)[0].Kind, ShapeKind.Circle);
        BodyTransform[] drawn = Array.Empty<BodyTransform>();
        Equal((stage.Transforms(ref drawn), drawn[0].Entity, drawn[0].X, drawn[0].Y), (1, ball, 2.0, 3.0));
        Equal((stage.NextEvent(out StageEvent next, out Value value), next.Kind, next.Name, value.As<Fixed>()), (true, EventKind.ValueAdded, "heat", 5));
        Equal(stage.NextEvent(out _, out _), false);
    }

    private static void Sessions()
    {
        using Game game = Counting();
        using Session session = game.Join(null, "den");
        session.Advance(TimeSpan.FromMilliseconds(20));
        Equal((session.Status().Phase, session.Status().Seat, session.World), (SessionPhase.Connecting, -1, null));
        Equal(session.NextPacket()?.Length is > 0 and <= Session.MaxPacket, true);
    }

    private static (World, WeakReference) Orphan()
    {
        var captured = new object();
        using Game game = Counting(() => GC.KeepAlive(captured));
        return (game.CreateWorld(), new WeakReference(captured));
    }

    private static void Lifetimes()
    {
        foreach (Action<World> end in new Action<World>[] { world => world.Dispose(), _ => Library.Shutdown() })
        {
            var (world, callback) = Orphan();
            GC.Collect();
            Equal((world.StepTo(2), callback.IsAlive), (Status.Ok, true));
            end(world);
            GC.Collect();
            Equal(callback.IsAlive, false);
            Fails(Status.BadHandle, "world", () => world.StepTo(3));
            world.Dispose();
        }
    }
}
