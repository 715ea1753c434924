//! The manual's JSON samples and `sparkloom` commands, and a check that no other sample is left untested.

use std::fs;
use std::path::Path;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::Value;
use sparkloom_core::{Snippet, presets};

use crate::support::{Folder, Outcome, THROW};

/// The pages and languages whose samples other tests read and run. `docs/contributing.md` says which tests.
const RUN_ELSEWHERE: &[(&str, &[&str])] = &[
    ("c.md", &["c", "sh"]),
    ("dotnet.md", &["csharp"]),
    ("engines.md", &["gdscript", "js", "lua"]),
    ("games.md", &["rust"]),
    ("gpu-simulation.md", &["rust"]),
    ("guides/godot.md", &["gdscript", "sh"]),
    ("guides/native.md", &["c", "csharp", "lua", "rust", "sh", "xml"]),
    ("guides/web.md", &["html", "js", "sh"]),
    ("love.md", &["lua"]),
    ("rendering.md", &["rust"]),
    ("web.md", &["html", "js"]),
];

struct Sample {
    page: String,
    language: String,
    text: String,
}

fn samples() -> Vec<Sample> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let listed = ["", "guides/"].into_iter().flat_map(|folder| {
        let entries = fs::read_dir(docs.join(folder)).expect("the manual is there").flatten();
        entries.map(move |entry| format!("{folder}{}", entry.file_name().display()))
    });
    let mut samples = Vec::new();
    for page in listed.chain(["../README.md".to_owned()]).filter(|page| docs.join(page).is_file()) {
        let text = fs::read_to_string(docs.join(&page)).expect("a page is text");
        let mut events = Parser::new(&text);
        while let Some(event) = events.next() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
                let lines = events.by_ref().map_while(|event| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                samples.push(Sample {
                    page: page.clone(),
                    language: language.into_string(),
                    text: lines.collect(),
                });
            }
        }
    }
    samples
}

impl Sample {
    fn is_run_elsewhere(&self) -> bool {
        RUN_ELSEWHERE
            .iter()
            .any(|(page, languages)| *page == self.page && languages.contains(&&*self.language))
    }

    /// Such commands build or test the product itself, which one of its tests cannot do.
    fn starts_cargo(&self) -> bool {
        self.language == "sh" && self.text.lines().next().is_some_and(|line| line.contains("cargo "))
    }
}

/// Runs commands in a folder with every preset, and with what else the pages say that the reader has.
fn shell(script: &str) -> Outcome {
    let presets: Vec<_> =
        presets::ALL.iter().map(|preset| (format!("{}.json", preset.name), preset.json)).collect();
    let samples = samples();
    let with = |key: &str| &*samples.iter().find(|sample| sample.text.contains(key)).expect(key).text;
    let others = [
        ("burst.json", with("\"outputs\"")),
        ("effects/burst.json", with("\"outputs\"")),
        ("spell.json", with("\"then\"")),
        ("game/flare.prefab", include_str!("../../../formats/tests/fixtures/flare.prefab")),
    ];
    let files: Vec<_> = presets.iter().map(|(name, json)| (&**name, *json)).chain(others).collect();
    // A page that makes a file must not find one in its way.
    let is_made = |name: &str| script.contains(&format!("-o {name}"));
    let folder = Folder::with(&files.into_iter().filter(|(name, _)| !is_made(name)).collect::<Vec<_>>());
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &format!("sparkloom() {{ \"$PROGRAM\" \"$@\"; }}\n{script}")])
        .current_dir(folder.path(""));
    Outcome::of(shell.env("PROGRAM", env!("CARGO_BIN_EXE_sparkloom")).env("XDG_RUNTIME_DIR", folder.path("")))
}

#[test]
fn every_sample_is_of_a_kind_that_some_test_runs() {
    let samples = samples();
    for sample in samples.iter().filter(|sample| !sample.is_run_elsewhere()) {
        assert!(
            ["json", "sh", "console", "text"].contains(&&*sample.language),
            "{}:\n{}",
            sample.page,
            sample.text
        );
    }
    for (page, languages) in RUN_ELSEWHERE {
        for language in *languages {
            let is_there = samples.iter().any(|sample| sample.page == *page && sample.language == *language);
            assert!(is_there, "{page} has no {language} sample");
        }
    }
}

#[test]
fn each_json_sample_is_a_sound_effect_or_library_entry_or_what_sim_prints() {
    let rock = include_str!("../../../core/tests/models/pyramid.obj");
    for Sample { page, text, .. } in samples().into_iter().filter(|sample| sample.language == "json") {
        let folder = Folder::with(&[("sample.json", &text), ("rock.obj", rock), ("stone.json", THROW)]);
        let json: Value = serde_json::from_str(&text).expect(&page);
        if json.get("emitters").is_some() {
            assert_eq!(folder.run("check sample.json").err, "", "{page}");
            assert_ne!(folder.json("sim sample.json --time 0.25 --summary")["count"], 0, "{page}");
        } else if json.get("particles").is_some() {
            assert_eq!(folder.json("sim stone.json --time 0.5"), json, "{page}");
        } else {
            Snippet::from_json(&text).expect(&page);
        }
    }
}

#[test]
fn each_shell_sample_succeeds() {
    let is_ours =
        |sample: &Sample| sample.language == "sh" && !sample.is_run_elsewhere() && !sample.starts_cargo();
    for sample in samples().into_iter().filter(is_ours) {
        let outcome = shell(&sample.text);
        assert_eq!(outcome.status, Some(0), "{}:\n{}{}", sample.page, sample.text, outcome.err);
    }
}

#[test]
fn each_console_sample_prints_what_it_shows() {
    // Measurements differ a little between drivers.
    let words = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    for sample in samples().into_iter().filter(|sample| sample.language == "console") {
        let (command, shown) =
            sample.text.trim_start_matches("$ ").split_once('\n').expect("it shows something");
        assert_eq!(words(&shell(&format!("{command} 2>&1")).out), words(shown), "{}", sample.page);
    }
}
