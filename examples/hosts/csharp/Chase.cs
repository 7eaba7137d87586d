// C# plays examples/hosts/chase.json, as examples/hosts/go does.
//
//   .ci/csharp build && LD_LIBRARY_PATH=build .ci/csharp run Chase examples/hosts/chase.json 600
using System;
using Shadowtick;

internal static class Chase
{
    private const int Sight = 10, PreyLayer = 2;

    // Sends each hunter at the nearest prey, or at the middle if it sees none.
    private static void Think(Window window)
    {
        Entity[] hunters = window.Holders("effort");
        Fixed[] spent = window.Column<Fixed>("effort", hunters);
        Body[] bodies = window.Bodies(hunters);
        Query[] queries = Array.ConvertAll(bodies, body =>
            new Query { Kind = QueryKind.Nearest, From = body.Position, Radius = Sight, Layers = PreyLayer });
        var prey = new Hit[hunters.Length];
        foreach (Hit hit in window.Ask(queries)) prey[hit.Query] = hit;
        for (int i = 0; i < hunters.Length; i++)
        {
            RandomStream random = window.Random(hunters[i]);
            Vec velocity = prey[i].Point - bodies[i].Position + new Vec(random.NextFixed(-1, 1), random.NextFixed(-1, 1));
            Batch batch = window.Batch(hunters[i]);
            batch.Set("effort", hunters[i], spent[i] + prey[i].Distance);
            batch.Push(new PhysicsInput { Entity = hunters[i], Kind = InputKind.SetVelocity, Value = velocity });
        }
    }

    private static int Main(string[] args)
    {
        if (args.Length != 2 || !long.TryParse(args[1], out long ticks))
        {
            Console.Error.WriteLine("usage: Chase SCENE TICKS");
            return 2;
        }
        using var game = new Game();
        game.DefineAttribute("effort", "number");
        game.DefineSystem("ai");
        game.SceneFile(args[0]);
        using World world = game.CreateWorld();
        while (world.StepTo(ticks) == Status.Serve) world.Serve("ai", Think);
        Console.WriteLine($"{{\"tick\": {world.Tick}, \"hash\": \"{world.Hash.ToString("x16", null)}\"}}");
        return 0;
    }
}
