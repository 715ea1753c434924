//! The header, and the libraries as a C program uses them.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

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

#[test]
fn the_generated_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .generate()
        .unwrap()
        .write(&mut header);
    if env::var_os("SPARKLOOM_BLESS").is_some() {
        // Other tests may be reading it.
        fs::write("include/sparkloom.new", &header).unwrap();
        fs::rename("include/sparkloom.new", "include/sparkloom.h").unwrap();
    }
    assert!(fs::read("include/sparkloom.h").unwrap() == header, "run `cargo xtask generate`");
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
