//! The low level of the .NET binding, which csbindgen writes from the same source as the header.

use std::{env, fs};

const GENERATED: &str = "dotnet/Sparkloom/Native.g.cs";

fn generate() -> String {
    let mut sources: Vec<_> = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()).collect();
    // `Text` is all that `foreign.rs` declares, and it must be passed as a pointer, not as a struct that holds one.
    sources.retain(|file| file.is_file() && !file.ends_with("foreign.rs"));
    sources.sort();
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("Native.cs");
    sources
        .iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_file_header("// Generated from crates/capi/src by `cargo xtask generate`.")
        .csharp_dll_name("sparkloom_capi")
        .csharp_namespace("Sparkloom.Native")
        .csharp_class_name("Api")
        .csharp_type_rename(
            |name| if name == "Text" { "byte*".to_owned() } else { format!("Sparkloom{name}") },
        )
        .csharp_generate_const_filter(|name| name == "INTERFACE_VERSION")
        // Fields hold these as numbers, so no signature leads to them.
        .always_included_types(["ColliderKind", "Falloff", "ForceKind", "Language", "OwnTexture"])
        .generate_csharp_file(&output)
        .unwrap();
    // A struct with a `bool` is not blittable: some runtimes refuse to return it, and the rest convert it field by field.
    fs::read_to_string(output).unwrap().replace("[MarshalAs(UnmanagedType.U1)] public bool", "public byte")
}

#[test]
fn the_generated_csharp_is_current() {
    let code = generate();
    if env::var_os("SPARKLOOM_BLESS").is_some() {
        fs::write(GENERATED, &code).unwrap();
    }
    assert!(fs::read_to_string(GENERATED).unwrap() == code, "run `cargo xtask generate`");
}
