using System.Runtime.InteropServices;

namespace Sparkloom
{
    /// <summary>A step of a budget: once the world is this full, only a fraction of new particles spawn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BudgetStep
    {
        /// <summary>Makes a step from two fractions, each from 0 to 1.</summary>
        public BudgetStep(float fullness, float births) => (Fullness, Births) = (fullness, births);

        /// <summary>The fraction of the budget that is in use.</summary>
        public float Fullness { get; }

        /// <summary>The fraction of new particles that spawn.</summary>
        public float Births { get; }
    }
}
