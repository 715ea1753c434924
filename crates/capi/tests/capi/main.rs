//! The header, and the libraries as a C program uses them.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod dotnet;
mod love;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"];

fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Where cargo has put the libraries: beside this test.
fn libraries() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// The C programs that use the library. `released.c` only states what the header must keep.
fn programs() -> Vec<PathBuf> {
    let files = fs::read_dir("tests/capi").unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|ending| ending == "c") && !file.ends_with("released.c"))
        .collect();
    assert!(programs.iter().any(|program| program.ends_with("user.c")));
    programs
}

fn compile(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new("cc");
    command.args(STRICT).args(["-std=c11", "-g"]).arg(program).arg("-o").arg(folder.join("program"));
    command
}

fn declarations(config: cbindgen::Config) -> String {
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

fn assert_current(path: &str, text: &str) {
    if env::var_os("SPARKLOOM_BLESS").is_some() {
        // Other tests may be reading it.
        let draft = Path::new(path).with_extension("new");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "{path} is stale; run `cargo xtask generate`");
}

#[test]
fn the_generated_header_is_current() {
    assert_current(
        "include/sparkloom.h",
        &declarations(cbindgen::Config::from_file("cbindgen.toml").unwrap()),
    );
}

#[test]
fn the_generated_lua_declarations_are_current() {
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    // LuaJIT has no preprocessor.
    (config.header, config.autogen_warning, config.include_guard) = (None, None, None);
    (config.cpp_compat, config.documentation, config.sys_includes) = (false, false, Vec::new());
    config.export.exclude.push("INTERFACE_VERSION".to_owned());
    let text = format!(
        "-- Generated from crates/capi/src by `cargo xtask generate`.\n\n\
         return {{ version = {}, declarations = [[\n{}]] }}\n",
        sparkloom_capi::INTERFACE_VERSION,
        declarations(config).trim_start()
    );
    assert_current("love/sparkloom/header.lua", &text);
}

#[test]
fn the_header_is_also_c99_and_cpp() {
    for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11")] {
        run(Command::new(compiler).args(STRICT).args([
            standard,
            "-fsyntax-only",
            "-x",
            language,
            "include/sparkloom.h",
        ]));
    }
}

#[test]
fn the_header_keeps_all_that_was_released() {
    run(Command::new("cc").args(STRICT).args(["-std=c11", "-fsyntax-only", "tests/capi/released.c"]));
}

#[test]
fn the_c_programs_call_every_function() {
    let calls = |path: &Path| -> BTreeSet<String> {
        let text = fs::read_to_string(path).unwrap();
        let names = text.split("sparkloom_").skip(1).filter_map(|rest| Some(rest.split_once('(')?.0));
        names.filter(|name| !name.contains([' ', '`'])).map(str::to_owned).collect()
    };
    let declared = calls(Path::new("include/sparkloom.h"));
    assert!(declared.contains("world_new"));
    assert_eq!(programs().iter().flat_map(|program| calls(program)).collect::<BTreeSet<_>>(), declared);
}

#[test]
fn c_programs_work_with_the_static_library() {
    for program in programs() {
        let folder = tempfile::tempdir().unwrap();
        let library = libraries().join("libsparkloom_capi.a");
        run(compile(&program, folder.path()).arg(library).args(["-lm", "-lpthread", "-ldl"]));
        run(Command::new(folder.path().join("program")).current_dir(&folder));
    }
}

#[test]
fn c_programs_work_with_the_shared_library_and_are_clean_under_valgrind() {
    for program in programs() {
        let folder = tempfile::tempdir().unwrap();
        run(compile(&program, folder.path()).arg("-L").arg(libraries()).args(["-lsparkloom_capi", "-lm"]));
        run(Command::new("valgrind")
            .args([
                "--quiet",
                "--error-exitcode=9",
                "--leak-check=full",
                "--errors-for-leak-kinds=definite,indirect",
            ])
            .arg("./program")
            .env("LD_LIBRARY_PATH", libraries())
            .current_dir(&folder));
    }
}
