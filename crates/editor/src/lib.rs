//! The Sparkloom editor.
