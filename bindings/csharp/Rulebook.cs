#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Shadowtick
{
    /// <summary>Keeps a game's callbacks while the game or any world or session of it lives, and carries their exceptions.</summary>
    internal sealed unsafe class Rulebook
    {
        internal delegate void Code(uint method, ulong access, void* items, void* states, uint count);

        // The library keeps pointers to these, so they must never be collected.
        internal static readonly TickliteFn Ticklite = RunTicklite;
        internal static readonly HandlerFn Handler = RunHandler;
        internal static readonly SetupFn Setup = RunSetup;

        private static readonly HashSet<Rulebook> living = new HashSet<Rulebook>(); // also the lock for callbacks and users
        [ThreadStatic] private static Exception? thrownHere;

        private readonly List<GCHandle> callbacks = new List<GCHandle>();
        private Exception? thrownAnywhere;
        private int users;

        internal static Rulebook[] Living()
        {
            lock (living) return living.ToArray();
        }

        internal Rulebook Retain()
        {
            lock (living)
            {
                users++;
                living.Add(this);
            }
            return this;
        }

        internal void Release()
        {
            lock (living)
            {
                if (--users == 0) Free();
            }
        }

        internal void Free()
        {
            lock (living)
            {
                foreach (GCHandle callback in callbacks) callback.Free();
                callbacks.Clear();
                living.Remove(this);
            }
        }

        /// <summary>Returns the user pointer of a callback.</summary>
        internal void* Keep(Code code)
        {
            lock (living)
            {
                if (!living.Contains(this)) throw new ShadowtickException(Status.BadHandle, "the game was destroyed: make another");
                GCHandle callback = GCHandle.Alloc(Tuple.Create(this, code));
                callbacks.Add(callback);
                return (void*)GCHandle.ToIntPtr(callback);
            }
        }

        /// <summary>Checks a call that may have run callbacks, and throws again what one of them threw.</summary>
        internal Status Check(Status status)
        {
            if (status == Status.InCallback) return Calls.Check(status);
            Exception? thrown = thrownHere;
            thrownHere = null;
            if (thrown != null) Interlocked.CompareExchange(ref thrownAnywhere, null, thrown);
            else if (status == Status.Failed) thrown = Interlocked.Exchange(ref thrownAnywhere, null);
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            return Calls.Check(status);
        }

        [MonoPInvokeCallback(typeof(TickliteFn))]
        private static int RunTicklite(void* user, uint method, ulong access, Instance* instances, void* states, uint count) =>
            Run(user, method, access, instances, states, count);

        [MonoPInvokeCallback(typeof(HandlerFn))]
        private static int RunHandler(void* user, ulong writer, StockEvent* happened) => Run(user, 0, writer, happened, null, 1);

        [MonoPInvokeCallback(typeof(SetupFn))]
        private static int RunSetup(void* user, ulong writer) => Run(user, 0, writer, null, null, 0);

        private static int Run(void* user, uint method, ulong access, void* items, void* states, uint count)
        {
            Tuple<Rulebook, Code>? callback = null;
            try
            {
                callback = (Tuple<Rulebook, Code>)GCHandle.FromIntPtr((IntPtr)user).Target!;
                callback.Item2(method, access, items, states, count);
                return 0;
            }
            catch (Exception thrown) // unwinding through the library's frames would end the process
            {
                thrownHere = thrown;
                if (callback != null) Volatile.Write(ref callback.Item1.thrownAnywhere, thrown);
                return 1;
            }
        }

        /// <summary>IL2CPP knows this attribute by its name alone.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
