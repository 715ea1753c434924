namespace Sparkloom
{
    /// <summary>An sRGB colour and an opacity, each from 0 to 1.</summary>
    public readonly struct Rgba
    {
        /// <summary>From its channels.</summary>
        public Rgba(float r, float g, float b, float a = 1) => (R, G, B, A) = (r, g, b, a);

        /// <summary>Red.</summary>
        public float R { get; }

        /// <summary>Green.</summary>
        public float G { get; }

        /// <summary>Blue.</summary>
        public float B { get; }

        /// <summary>Opacity.</summary>
        public float A { get; }
    }
}
