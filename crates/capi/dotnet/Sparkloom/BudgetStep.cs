using System.Runtime.InteropServices;

namespace Sparkloom
{
    /// <summary>Once a world is this full, only a share of births happen.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BudgetStep
    {
        /// <summary>From two shares, each from 0 to 1.</summary>
        public BudgetStep(float fullness, float births) => (Fullness, Births) = (fullness, births);

        /// <summary>The share of the budget that is in use.</summary>
        public float Fullness { get; }

        /// <summary>The share of births that happen.</summary>
        public float Births { get; }
    }
}
