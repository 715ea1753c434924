//! Edits that keep a text file readable. Random bytes seldom do, and so seldom reach the simulation.

use fastrand::Rng;
use sparkloom_core::presets;

/// Numbers at the edges of limits, of `f32` and of common sense.
const EDGES: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "0.001",
    "0.016666",
    "1e-7",
    "1e-30",
    "1e-44",
    "60",
    "64",
    "90",
    "180",
    "256",
    "360",
    "3600",
    "8192",
    "99999",
    "1e7",
    "-1e7",
    "4294967295",
    "3e38",
];

/// The file with one number or one line changed; or, a quarter of the time, nothing.
pub fn mutate(file: &[u8], seed: u32) -> Option<String> {
    let (text, random) = (str::from_utf8(file).ok()?, &mut Rng::with_seed(seed.into()));
    match random.u8(..4) {
        0 | 1 => change_number(text, random),
        2 => change_line(text, random),
        _ => None,
    }
}

fn change_number(text: &str, random: &mut Rng) -> Option<String> {
    let is_numeric = |c: char| c.is_ascii_digit() || ".-e".contains(c);
    let starts = text.match_indices([' ', '"', '>', '[']).map(|(index, _)| index + 1);
    let is_number = |&start: &usize| text[start..].starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let start = random.choice(starts.filter(is_number).collect::<Vec<_>>())?;
    Some([&text[..start], random.choice(EDGES)?, text[start..].trim_start_matches(is_numeric)].concat())
}

/// Takes a line out, or puts in one of a preset's. Those have a field a line, indented by its depth.
fn change_line(text: &str, random: &mut Rng) -> Option<String> {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let at = random.choice(0..lines.len())?;
    if text.contains("\"emitters\"") && random.u8(..4) > 0 {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let fields =
            random.choice(presets::ALL)?.json.lines().filter(|line| indent(line) == indent(&lines[at]));
        let field = random.choice(fields.collect::<Vec<_>>())?;
        lines.insert(at, format!("{},", field.trim_end_matches(',')));
    } else {
        lines.remove(at);
    }
    Some(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use sparkloom_core::Effect;

    use super::*;

    #[test]
    fn many_mutations_of_a_preset_are_other_effects() {
        let fire = &presets::ALL[0];
        let mutants = (0..200).filter_map(|seed| mutate(fire.json.as_bytes(), seed));
        let effects = mutants.filter_map(|text| Effect::from_json(text).ok());
        assert!(effects.filter(|loaded| loaded.effect != fire.effect()).count() > 50);
    }
}
