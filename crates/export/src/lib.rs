//! Turns an effect into a folder of files.
