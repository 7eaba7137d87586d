#nullable enable
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>Changes the world. A callback's writer is good only on its thread, until it returns.</summary>
    public unsafe class Writer : View
    {
        internal Writer(ulong handle) : base(handle) { }

        public Entity Spawn()
        {
            Entity entity;
            Check(st_spawn(Handle, &entity));
            return entity;
        }

        public void Despawn(Entity entity) => Check(st_despawn(Handle, entity));

        /// <summary>T must be the defined type: for a number write <c>(Fixed)5</c>, since 5L would be taken as raw bits.</summary>
        public void Set<T>(string name, Entity entity, T value) where T : unmanaged => Write(Operation.Set, name, entity, value);
        public void Set(string name, Entity entity, string value) => Write(Operation.Set, name, new[] { entity }, Value.Encode(value));
        public void Add<T>(string name, Entity entity, T value) where T : unmanaged => Write(Operation.Add, name, entity, value);
        public void Remove(string name, Entity entity) => Check(st_write(Handle, (uint)Operation.Remove, name, &entity, 1, null, 0));
        public void Remove(string link, Entity entity, Entity linked) => Write(Operation.Remove, link, entity, linked);
        /// <summary>Skips a batch whole unless the value is still this one when its turn comes.</summary>
        public void Require<T>(string name, Entity entity, T value) where T : unmanaged => Write(Operation.Require, name, entity, value);
        public void RequireAlive(Entity entity) => Check(st_require_alive(Handle, entity));

        private void Write<T>(Operation operation, string name, Entity entity, T value) where T : unmanaged =>
            Check(st_write(Handle, (uint)operation, name, &entity, 1, &value, Plain<T>.Size));

        /// <summary>Changes many entities, with one value for each.</summary>
        public void Write<T>(Operation operation, string name, Entity[] entities, T[] values) where T : unmanaged
        {
            fixed (Entity* e = entities)
            fixed (T* p = values) Check(st_write(Handle, (uint)operation, name, e, Count(entities), p, Size(values)));
        }

        public void WriteJson(Operation operation, string name, Entity entity, string json = "") =>
            Check(st_write_json(Handle, (uint)operation, name, entity, json));

        /// <summary>Starts a ticklite, which ends with its owner, and returns its id.</summary>
        public ulong Start<T>(string kind, T fields, Entity owner = default, Timing timing = default) where T : unmanaged
        {
            ulong id;
            Check(st_start(Handle, kind, owner, &timing, &fields, Ticklite.Fields<T>.Size, &id));
            return id;
        }

        public ulong StartJson(string kind, string json = "{}", Entity owner = default, Timing timing = default)
        {
            ulong id;
            Check(st_start_json(Handle, kind, owner, &timing, json, &id));
            return id;
        }

        public bool Cancel(ulong ticklite) => Found(st_cancel(Handle, ticklite));
        public void Emit(string cue, Entity subject) => Check(st_emit(Handle, cue, subject, null, 0));
        public void Emit<T>(string cue, Entity subject, T value) where T : unmanaged => Check(st_emit(Handle, cue, subject, &value, Plain<T>.Size));

        /// <summary>Emits a cue whose value is encoded already, as one with a string or a list must be.</summary>
        public void Emit(string cue, Entity subject, byte[] value)
        {
            fixed (byte* p = value) Check(st_emit(Handle, cue, subject, p, Count(value)));
        }

        public void Hurt(Entity target, Entity source, Fixed amount) => Check(st_hurt(Handle, target, source, amount));
        public void Pierce(Entity target, Entity source, Fixed amount) => Check(st_pierce(Handle, target, source, amount));
        public bool Fire(Entity entity) => Found(st_fire(Handle, entity));
        public void Reload(Entity entity) => Check(st_reload(Handle, entity));
        public void AddMover(Entity entity, string json = "{}") => Check(st_add_mover(Handle, entity, json));

        public Entity Launch(Body body, string json, Timing timing = default)
        {
            Entity entity;
            Check(st_launch(Handle, &body, &timing, json, &entity));
            return entity;
        }

        public void AddBody(Entity entity, Body body, params Shape[] shapes)
        {
            fixed (Shape* p = shapes) Check(st_add_body(Handle, entity, &body, p, Count(shapes)));
        }

        public void RemoveBody(Entity entity) => Check(st_remove_body(Handle, entity));
        public void AddShape(Entity entity, Shape shape) => Check(st_add_shape(Handle, entity, &shape));
        public void RemoveShape(Entity entity, uint number) => Check(st_remove_shape(Handle, entity, number));
        public void AddJoint(Entity entity, Joint joint) => Check(st_add_joint(Handle, entity, &joint));
        public void RemoveJoint(Entity entity) => Check(st_remove_joint(Handle, entity));
        public void Push(PhysicsInput input) => Check(st_push(Handle, &input, 1));

        public void Push(PhysicsInput[] inputs)
        {
            fixed (PhysicsInput* p = inputs) Check(st_push(Handle, p, Count(inputs)));
        }
    }
}
