using System;
using Sparkloom.Native;

namespace Sparkloom
{
    // Keeping within a budget.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Sets the most particles that are alive at once. Higher priorities are served first. Births ease to 65, 35
        /// and 15% at 20, 40 and 65% full, unless it is <paramref name="hard"/>.
        /// </summary>
        public void SetBudget(int particles, bool hard = false)
        {
            var budget = new SparkloomBudget { particles = Size(particles, nameof(particles)), hard = Convert.ToByte(hard) };
            Check(Api.sparkloom_set_budget(Handle, &budget));
        }

        /// <summary>
        /// Sets a budget whose births ease by these steps, in order of fullness. With none, it is hard.
        /// </summary>
        public void SetBudget(int particles, ReadOnlySpan<BudgetStep> easing)
        {
            fixed (BudgetStep* steps = easing)
            {
                var budget = new SparkloomBudget
                {
                    particles = Size(particles, nameof(particles)),
                    easing = (SparkloomEasing*)steps,
                    easing_count = (nuint)easing.Length,
                    hard = Convert.ToByte(easing.IsEmpty),
                };
                Check(Api.sparkloom_set_budget(Handle, &budget));
            }
        }

        /// <summary>Lifts the limit on particles.</summary>
        public void ClearBudget() => Check(Api.sparkloom_set_budget(Handle, null));

        /// <summary>
        /// Thins effects for a weak device: at quality q, from 0 to 1, a share q of births happen and lives are (1 + q)
        /// / 2 as long.
        /// </summary>
        public void SetQuality(float quality) => Check(Api.sparkloom_set_quality(Handle, quality));

        /// <summary>Sets a box outside which particles vanish. An axis of no size is unbounded.</summary>
        public void SetKillBounds(Vec3 min, Vec3 max)
        {
            SparkloomBounds bounds = default;
            min.Write(bounds.min);
            max.Write(bounds.max);
            Check(Api.sparkloom_set_kill_bounds(Handle, &bounds));
        }

        /// <summary>Lets particles go anywhere.</summary>
        public void ClearKillBounds() => Check(Api.sparkloom_set_kill_bounds(Handle, null));

        /// <summary>
        /// Sets the most seconds that one update plays, so that a hitch is not followed by another. It starts at 0.1.
        /// </summary>
        public void SetLongestFrame(double seconds) => Check(Api.sparkloom_set_longest_frame(Handle, seconds));

        /// <summary>
        /// Shares the work on large emitters and crowds among this many threads, with the same result.
        /// </summary>
        public void SetThreads(int threads) => Check(Api.sparkloom_set_threads(Handle, Size(threads, nameof(threads))));

        private static nuint Size(int count, string name) =>
            count >= 0 ? (nuint)count : throw new ArgumentOutOfRangeException(name, count, "must not be negative");
    }
}
