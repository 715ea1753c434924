using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>What a picture shows.</summary>
    public readonly unsafe struct View
    {
        private View(in SparkloomView native) => Native = native;

        internal SparkloomView Native { get; }

        /// <summary>A 2D view.</summary>
        /// <param name="width">The picture's width in pixels.</param>
        /// <param name="height">Its height in pixels.</param>
        /// <param name="center">The point of the world at its centre.</param>
        /// <param name="zoom">Pixels to a unit of the world.</param>
        public static View Flat(float width, float height, Vec3 center = default, float zoom = 1)
        {
            SparkloomView view = default;
            (view.pixels[0], view.pixels[1]) = (width, height);
            (view.center[0], view.center[1]) = (center.X, center.Y);
            (view.size[0], view.size[1]) = (width / zoom, height / zoom);
            return new View(view);
        }

        /// <summary>A 3D view, from two matrices of 16 numbers, in each of which a translation is at 12, 13 and 14.</summary>
        /// <param name="width">The picture's width in pixels.</param>
        /// <param name="height">Its height in pixels.</param>
        /// <param name="viewFromWorld">
        /// A rotation and a translation, after which the camera looks along -z with +y up.
        /// </param>
        /// <param name="clipFromView">The projection.</param>
        public static View FromMatrices(
            float width, float height, ReadOnlySpan<float> viewFromWorld, ReadOnlySpan<float> clipFromView)
        {
            var view = new SparkloomView { has_matrices = 1 };
            (view.pixels[0], view.pixels[1]) = (width, height);
            Write(viewFromWorld, view.view_from_world, nameof(viewFromWorld));
            Write(clipFromView, view.clip_from_view, nameof(clipFromView));
            return new View(view);
        }

        private static void Write(ReadOnlySpan<float> matrix, float* to, string name)
        {
            if (matrix.Length != 16)
            {
                throw new ArgumentException($"a matrix has 16 numbers, not {matrix.Length}", name);
            }

            matrix.CopyTo(new Span<float>(to, 16));
        }
    }
}
