//! `cargo xtask dotnet`: lints and builds the .NET binding and the manual's samples, and runs its tests.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::cache::conda;
use crate::shell;

/// The major version of the SDK whose analyzers the binding is held to. `Check.props` names it too.
const SDK_VERSION: u32 = 10;
/// A sample that uses one of these needs an engine that no check has.
const ENGINES: [&str; 2] = ["using Microsoft.Xna", "using UnityEngine"];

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
        command.args(arguments).current_dir(&tests).envs([
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
            ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
            ("DOTNET_NOLOGO", "1"),
            // The SDK then needs no ICU.
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("MSBUILDDISABLENODEREUSE", "1"),
        ]);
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
    shell::run(dotnet(&[]).arg(built.join("Tests.dll")).arg(root).arg(program))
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

/// Writes each of the manual's samples that needs no engine as a file of its own.
fn write_samples(manual: &Path, folder: &Path) -> Result<()> {
    let page = fs::read_to_string(manual).with_context(|| format!("cannot read {}", manual.display()))?;
    let samples: Vec<_> = (page.split("```csharp\n").skip(1))
        .filter_map(|rest| Some(rest.split_once("```")?.0))
        .filter(|sample| !ENGINES.iter().any(|engine| sample.contains(engine)))
        .collect();
    ensure!(!samples.is_empty(), "{} has no samples to compile", manual.display());
    shell::clear(folder)?;
    fs::create_dir_all(folder)?;
    for (index, sample) in samples.iter().enumerate() {
        // The analyzers pass over a `.g.cs` file, and so would the checks for null if they were not asked for.
        fs::write(folder.join(format!("Sample{}.g.cs", index + 1)), format!("#nullable enable\n{sample}"))?;
    }
    Ok(())
}
