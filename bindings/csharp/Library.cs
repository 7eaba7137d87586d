#nullable enable
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>The native library as a whole. Start with <c>new Game()</c>.</summary>
    public static unsafe class Library
    {
        /// <summary>Throws unless the library has the ABI that this binding needs. Every new Game calls it.</summary>
        public static void CheckVersion()
        {
            uint version = st_abi_version();
            int major = (int)(version >> 16), minor = (int)(version & 0xffff);
            if (major != ST_ABI_MAJOR || minor < ST_ABI_MINOR)
            {
                throw new ShadowtickException(Status.Invalid,
                    $"the library has ABI {major}.{minor} and the binding needs {ST_ABI_MAJOR}.{ST_ABI_MINOR}: take both from one release");
            }
        }

        /// <summary>Destroys everything and lets go of every callback. Call it before an editor reloads scripts.</summary>
        public static void Shutdown()
        {
            Rulebook[] ended = Rulebook.Living();
            Check(st_shutdown());
            foreach (Rulebook rulebook in ended) rulebook.Free();
        }

        /// <summary>Takes the oldest warning, or returns null.</summary>
        public static string? NextWarning() => ReadText(st_next_warning);
    }
}
