#nullable enable
using System;

namespace Shadowtick
{
    /// <summary>An entity's id. The default is none, which is also the entity of a global.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        public Entity(ulong raw) => Raw = raw;

        public ulong Raw { get; }
        public static Entity None => default;

        public static bool operator ==(Entity a, Entity b) => a.Raw == b.Raw;
        public static bool operator !=(Entity a, Entity b) => a.Raw != b.Raw;

        public bool Equals(Entity other) => this == other;
        public override bool Equals(object? obj) => obj is Entity other && this == other;
        public override int GetHashCode() => Raw.GetHashCode();

        /// <summary>Gives the id as JSON has it, as in 12v1.</summary>
        public override string ToString() => Raw == 0 ? "none" : $"{Raw >> 32}v{Raw & uint.MaxValue}";
    }
}
