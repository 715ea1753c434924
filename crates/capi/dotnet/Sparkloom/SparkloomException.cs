using System;
using Sparkloom.Native;

namespace Sparkloom
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorKind
    {
        /// <summary>The native library is missing, or is too old for this binding.</summary>
        Library = 0,

        /// <summary>A handle was never set, or the object that it referred to is gone.</summary>
        Stale = (int)SparkloomStatus.Stale,

        /// <summary>A number is out of range, or a name is unknown.</summary>
        BadArgument = (int)SparkloomStatus.BadArgument,

        /// <summary>An effect or an image could not be read, or files cannot be watched.</summary>
        BadFile = (int)SparkloomStatus.BadFile,

        /// <summary>There is a bug in Sparkloom. The world in which it happened can only be disposed of.</summary>
        Bug = (int)SparkloomStatus.Bug,
    }

    /// <summary>A call that Sparkloom refused. The message about a bad file names the file and the line.</summary>
    public sealed class SparkloomException : Exception
    {
        internal SparkloomException(ErrorKind kind, string message, Exception? cause = null)
            : base(message, cause) => Kind = kind;

        /// <summary>Why it failed.</summary>
        public ErrorKind Kind { get; }

        /// <summary>The failure of this thread's latest call.</summary>
        internal static unsafe SparkloomException Latest() =>
            new((ErrorKind)Api.sparkloom_status(), Utf8.Decode(Api.sparkloom_error()));

        internal static SparkloomException Unset(string noun) => new(ErrorKind.Stale, $"the {noun} was never set");
    }
}
