#nullable enable
using System;
using System.Collections.Generic;
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>Reads one tick. A read that takes <c>ref into</c> fills that array, replaces it if it is short, and returns the count.</summary>
    public unsafe class View
    {
        internal View(ulong handle) => Handle = handle;

        internal ulong Handle { get; }
        public long Tick => Stamp().Tick;
        /// <summary>0 inside a step.</summary>
        public ulong Hash => Stamp().Hash;

        private (long Tick, ulong Hash) Stamp()
        {
            long tick;
            ulong hash;
            Check(st_view_tick(Handle, &tick, &hash));
            return (tick, hash);
        }

        public string Describe() => ReadText((p, room, size) => st_view_describe(Handle, p, room, size))!;
        public Entity[] Entities() => ReadAll<Entity>((p, room, count) => st_entities(Handle, (Entity*)p, room, count));
        public Entity[] Holders(string name) => ReadAll<Entity>((p, room, count) => st_holders(Handle, name, (Entity*)p, room, count));
        public bool Alive(Entity entity) => Found(st_alive(Handle, entity));

        public Entity? Find(string name)
        {
            Entity entity;
            return Found(st_find(Handle, name, &entity)) ? entity : (Entity?)null;
        }

        /// <summary>Reads a Fixed, long, bool, Vec, Entity or a struct of them, or returns null. Only T's size is checked.</summary>
        public T? Get<T>(string name, Entity entity = default, uint ticksAgo = 0) where T : unmanaged
        {
            T value;
            uint size;
            Status status = st_get(Handle, name, entity, ticksAgo, &value, Plain<T>.Size, &size);
            if (status != Status.ShortBuffer && !Found(status)) return null;
            Value.Expect<T>(size, sizeof(T));
            return value;
        }

        /// <summary>Reads a value of any size, such as a string or a link's list.</summary>
        public Value? Get(string name, Entity entity = default, uint ticksAgo = 0) =>
            Read<byte>((p, room, size) => st_get(Handle, name, entity, ticksAgo, p, room, size)) is { } bytes ? new Value(bytes) : (Value?)null;

        public string? GetJson(string name, Entity entity = default, uint ticksAgo = 0) =>
            ReadText((p, room, size) => st_get_json(Handle, name, entity, ticksAgo, p, room, size));

        public string? ExportJson(Entity entity = default) => ReadText((p, room, size) => st_export_json(Handle, entity, p, room, size));

        /// <summary>Reads the values of many entities. One that lacks the attribute gives zero.</summary>
        public T[] Column<T>(string name, Entity[] entities) where T : unmanaged
        {
            var values = new T[Count(entities)];
            uint size;
            fixed (Entity* e = entities)
            fixed (T* p = values)
            {
                Status status = st_column(Handle, name, e, Count(entities), p, Size(values), &size);
                if (status != Status.ShortBuffer) Check(status);
            }
            Value.Expect<T[]>(size, Size(values));
            return values;
        }

        public Held Held(uint player, uint ticksAgo = 0)
        {
            Held held;
            Check(st_read_held(Handle, player, ticksAgo, &held));
            return held;
        }

        public IReadOnlyList<(uint Player, Value Value)> Orders(string command, uint ticksAgo = 0)
        {
            var orders = new List<(uint, Value)>();
            uint* player = stackalloc uint[1];
            while (Read<byte>((p, room, size) => st_read_order(Handle, command, ticksAgo, (uint)orders.Count, player, p, room, size)) is { } bytes)
            {
                orders.Add((*player, new Value(bytes)));
            }
            return orders;
        }

        public StockEvent[] StockEvents(string name, uint ticksAgo = 0) =>
            ReadAll<StockEvent>((p, room, count) => st_stock_events(Handle, name, ticksAgo, (StockEvent*)p, room, count));

        public Fixed? Modified(string name, Entity entity)
        {
            Fixed value;
            return Found(st_modified(Handle, name, entity, &value)) ? value : (Fixed?)null;
        }

        public bool CanFire(Entity entity) => Found(st_can_fire(Handle, entity));

        public Body[] Bodies() => ReadAll<Body>((p, room, count) => st_bodies(Handle, (Body*)p, room, count));

        public int Bodies(ref Body[] into)
        {
            uint count;
            Status status;
            do
            {
                fixed (Body* p = into) status = st_bodies(Handle, p, Count(into), &count);
            } while (Grew(status, ref into, count));
            return (int)count;
        }

        /// <summary>Reads the bodies of many entities. One that has none gives zeros.</summary>
        public Body[] Bodies(Entity[] entities)
        {
            var bodies = new Body[Count(entities)];
            uint count;
            fixed (Entity* e = entities)
            fixed (Body* p = bodies) Check(st_bodies_of(Handle, e, Count(entities), p, Count(bodies), &count));
            return bodies;
        }

        public Shape[] Shapes(Entity entity) => ReadAll<Shape>((p, room, count) => st_shapes_of(Handle, entity, (Shape*)p, room, count));

        public Joint? Joint(Entity entity)
        {
            Joint joint;
            return Found(st_joint_of(Handle, entity, &joint)) ? joint : (Joint?)null;
        }

        /// <summary>Answers queries in order. One that finds nothing has no hit.</summary>
        public Hit[] Ask(Query[] queries, Shape[]? shapes = null) => ReadAll<Hit>((p, room, count) =>
        {
            fixed (Query* q = queries)
            fixed (Shape* s = shapes) return st_ask(Handle, q, Count(queries), s, Count(shapes), (Hit*)p, room, count);
        });

        public Contact[] Contacts(uint ticksAgo = 0) => ReadAll<Contact>((p, room, count) => st_contacts(Handle, ticksAgo, (Contact*)p, room, count));
    }

    /// <summary>A view that keeps its tick until it is disposed of.</summary>
    public sealed class PinnedView : View, IDisposable
    {
        internal PinnedView(ulong handle) : base(handle) { }

        public void Dispose() => Gone(st_view_release(Handle));
    }
}
