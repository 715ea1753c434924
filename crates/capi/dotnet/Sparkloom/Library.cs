using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>The native library as a whole.</summary>
    internal static class Library
    {
        /// <summary>Throws unless the library can be loaded, and has every function that the binding calls.</summary>
        internal static void Require()
        {
            uint version = Version();
            if (version < Api.INTERFACE_VERSION)
            {
                throw new SparkloomException(
                    ErrorKind.Library,
                    $"the sparkloom_capi library has interface version {version}, and this binding needs " +
                    $"{Api.INTERFACE_VERSION} or later; use the library that came with the binding");
            }
        }

        private static uint Version()
        {
            try
            {
                return Api.sparkloom_interface_version();
            }
            catch (EntryPointNotFoundException)
            {
                // The function came with version 2.
                return 1;
            }
            catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
            {
                throw new SparkloomException(
                    ErrorKind.Library,
                    "the sparkloom_capi library cannot be loaded; put sparkloom_capi.dll, libsparkloom_capi.so or " +
                    "libsparkloom_capi.dylib, built for this processor, beside the program",
                    cause);
            }
        }
    }
}
