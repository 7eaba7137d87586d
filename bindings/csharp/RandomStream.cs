#nullable enable
using static Shadowtick.Api;
using static Shadowtick.Calls;

namespace Shadowtick
{
    /// <summary>A stream of random numbers. Copy it to repeat them.</summary>
    public unsafe partial struct RandomStream
    {
        public static RandomStream Start(ulong seed, long tick, ulong id)
        {
            RandomStream random;
            Check(st_random_start(seed, tick, id, &random));
            return random;
        }

        public ulong Bits()
        {
            ulong bits;
            fixed (RandomStream* self = &this) Check(st_random_bits(self, &bits));
            return bits;
        }

        /// <summary>Draws an integer from low up to, but not including, high.</summary>
        public long NextInteger(long low, long high)
        {
            long value;
            fixed (RandomStream* self = &this) Check(st_random_between(self, low, high, &value));
            return value;
        }

        /// <summary>Draws a number from low up to, but not including, high.</summary>
        public Fixed NextFixed(Fixed low, Fixed high) => Fixed.FromRaw(NextInteger(low.Raw, high.Raw));
    }
}
