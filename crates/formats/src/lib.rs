//! Other tools' particle files, in and out.
