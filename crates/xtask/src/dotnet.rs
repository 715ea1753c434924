//! `cargo xtask dotnet`: lints and builds the .NET binding and the manual's samples, runs its tests, and follows the guide.

#[path = "../../examples/tests/examples/manual.rs"]
mod manual;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, process};

use anyhow::{Context, Result, bail, ensure};

use crate::cache::conda;
use crate::shell;

/// The major version of the SDK whose analyzers the binding is held to. `Check.props` names it too.
const SDK_VERSION: u32 = 10;
/// Keeps the SDK quiet and off the network, and lets none of its processes outlive a build.
const SDK_SETTINGS: [(&str, &str); 7] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    // The SDK then needs no ICU.
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
];

pub(crate) fn dotnet(arguments: &[OsString]) -> Result<()> {
    let (program, library) = match arguments {
        [] => (
            shell::build("sparkloom", &shell::AS_FOR_TESTS)?.swap_remove(0),
            shell::shared_library("sparkloom_capi", &shell::AS_FOR_TESTS)?,
        ),
        [program, library] => (std::path::absolute(program)?, library.into()),
        _ => bail!("dotnet takes no arguments, or the paths of a built program and shared library"),
    };
    let (root, build) = (shell::root(), shell::target_dir()?.join("dotnet"));
    let (sdk, tests) = (sdk()?, root.join("crates/capi/dotnet/tests"));
    let dotnet = |arguments: &[&str]| {
        let mut command = Command::new(&sdk);
        command.args(arguments).current_dir(&tests).envs(SDK_SETTINGS);
        // These are properties of the build. `dotnet format` takes them in no other way.
        command.env("Configuration", "Release").env("SPARKLOOM_DOTNET_BUILD", &build);
        command.env("DirectoryBuildPropsPath", tests.join("Check.props"));
        command.env("DirectoryBuildTargetsPath", tests.join("Check.targets"));
        command
    };

    write_samples(&root.join("docs/dotnet.md"), &build.join("samples"))?;
    shell::run(&mut dotnet(&["build", "Tests.csproj", "--disable-build-servers", "--verbosity=quiet"]))?;
    // The build has run the analyzers and the rules of style, which leaves only the layout of the text.
    shell::run(&mut dotnet(&["format", "whitespace", "..", "--folder", "--verify-no-changes"]))?;
    let built = build.join("bin/Tests/release");
    shell::copy_into(&library, &built)?;
    shell::run(dotnet(&[]).arg(built.join("Tests.dll")).arg(root).arg(program))?;
    // The guide's commands are for Linux.
    if cfg!(target_os = "linux") { follow_guide(&sdk, &built) } else { Ok(()) }
}

/// Follows the guide outside the checkout, with the library in the folder `libraries`. The program must print what the guide shows.
fn follow_guide(sdk: &Path, libraries: &Path) -> Result<()> {
    let guide = read(&shell::root().join("docs/guides/native.md"))?;
    let folder = env::temp_dir().join(format!("sparkloom-guide-{}", process::id()));
    fs::create_dir(&folder)?;
    let script = format!("dotnet() {{ command \"$SDK\" \"$@\"; }}\n{}", manual::script(&guide, ".NET"));
    let mut steps = manual::shell(&script, &shell::root(), libraries, &folder);
    // Cargo puts the library on this path, where the program would find it even if the project did not copy it.
    let printed = shell::read(steps.env("SDK", sdk).envs(SDK_SETTINGS).env_remove("LD_LIBRARY_PATH"));
    shell::clear(&folder)?;
    let printed = printed?;
    ensure!(manual::samples(&guide, "text").eq([&printed]), "the guide should show this output:\n{printed}");
    Ok(())
}

/// The `dotnet` program on the path if it has a recent SDK, or else conda-forge's.
fn sdk() -> Result<PathBuf> {
    let version = shell::output(Command::new("dotnet").arg("--version"));
    if version.and_then(|version| version.split('.').next()?.parse::<u32>().ok()) >= Some(SDK_VERSION) {
        return Ok("dotnet".into());
    }
    let folder = conda(&format!("dotnet-sdk-{SDK_VERSION}"), &[&format!("dotnet-sdk={SDK_VERSION}")])
        .with_context(|| {
            format!("this needs the .NET SDK {SDK_VERSION} or later; put `dotnet` on the path")
        })?;
    Ok(folder.join(if cfg!(windows) { "dotnet/dotnet.exe" } else { "lib/dotnet/dotnet" }))
}

fn read(page: &Path) -> Result<String> {
    fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))
}

/// Writes each of a page's samples as a file of its own.
fn write_samples(page: &Path, folder: &Path) -> Result<()> {
    let text = read(page)?;
    let samples: Vec<_> = manual::samples(&text, "csharp").collect();
    ensure!(!samples.is_empty(), "{} has no samples to compile", page.display());
    shell::clear(folder)?;
    fs::create_dir_all(folder)?;
    for (index, sample) in samples.iter().enumerate() {
        // The analyzers pass over a `.g.cs` file, and so would the checks for null if they were not asked for.
        fs::write(folder.join(format!("Sample{}.g.cs", index + 1)), format!("#nullable enable\n{sample}"))?;
    }
    Ok(())
}
