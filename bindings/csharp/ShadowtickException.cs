#nullable enable
using System;

namespace Shadowtick
{
    /// <summary>An error from the library, with its message.</summary>
    public sealed class ShadowtickException : Exception
    {
        public ShadowtickException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
