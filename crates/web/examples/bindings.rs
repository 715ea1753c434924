//! `bindings MODULE NAME FOLDER`: writes a built module's JavaScript bindings, for `cargo xtask web`.
//!
//! This is wasm-bindgen's own tool. Built here, it always has the version that the module was built with.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, name, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindings MODULE NAME FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
}
