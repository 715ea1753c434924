using System;
using Sparkloom.Native;

namespace Sparkloom
{
    // Keeping within a budget.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Sets the most particles that are alive at once. Higher priorities are served first. Spawning is reduced to
        /// 65, 35 and 15% at 20, 40 and 65% full, unless <paramref name="hard"/> is true.
        /// </summary>
        public void SetBudget(int particles, bool hard = false)
        {
            var budget = new SparkloomBudget { particles = Size(particles, nameof(particles)), hard = Convert.ToByte(hard) };
            Check(Api.sparkloom_set_budget(Handle, &budget));
        }

        /// <summary>
        /// Sets a budget that reduces spawning by these steps, in order of fullness. With no steps, particles spawn at
        /// the full rate up to the limit.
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

        /// <summary>Removes the limit on particles.</summary>
        public void ClearBudget() => Check(Api.sparkloom_set_budget(Handle, null));

        /// <summary>
        /// Thins effects for a weak device: at quality q, from 0 to 1, a fraction q of the particles spawn, and
        /// lifetimes are multiplied by (1 + q) / 2.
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

        /// <summary>Removes the box outside which particles vanish.</summary>
        public void ClearKillBounds() => Check(Api.sparkloom_set_kill_bounds(Handle, null));

        /// <summary>
        /// Sets the most seconds that one update plays, so that one slow frame does not cause another. The default is
        /// 0.1.
        /// </summary>
        public void SetLongestFrame(double seconds) => Check(Api.sparkloom_set_longest_frame(Handle, seconds));

        /// <summary>
        /// Starts this many threads, which share the work on large emitters and on particles that collide with each
        /// other. The result is the same for any number.
        /// </summary>
        public void SetThreads(int threads) => Check(Api.sparkloom_set_threads(Handle, Size(threads, nameof(threads))));

        private static nuint Size(int count, string name) =>
            count >= 0 ? (nuint)count : throw new ArgumentOutOfRangeException(name, count, "must not be negative");
    }
}
