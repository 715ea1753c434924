using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>What an input holds. Later libraries may add cases.</summary>
    public enum InputKind
    {
        /// <summary>A number, for <see cref="EffectInstance.SetNumber"/>.</summary>
        Number = (int)SparkloomInputKind.Number,

        /// <summary>A colour, for <see cref="EffectInstance.SetColor"/>.</summary>
        Color = (int)SparkloomInputKind.Color,

        /// <summary>A position, for <see cref="EffectInstance.SetPoint"/>.</summary>
        Point = (int)SparkloomInputKind.Point,
    }

    /// <summary>A named value that a game sets while an effect plays.</summary>
    public readonly struct EffectInput
    {
        internal EffectInput(string name, InputKind kind) => (Name, Kind) = (name, kind);

        /// <summary>What the effect calls it.</summary>
        public string Name { get; }

        /// <summary>What it holds.</summary>
        public InputKind Kind { get; }
    }
}
