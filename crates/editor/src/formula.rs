//! What can be typed into a number field: a value, a sum, a change to the value that is there, or a range.

use sparkloom_core::model::Range;

use crate::numbers::round_to_digits;

/// What may stand between the ends of a range, besides a minus sign.
const SEPARATORS: [&str; 6] = ["–", "—", "..", "to", "~", ";"];

/// A new value, or a way to get one from the old.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Formula {
    Set(f64),
    Add(f64),
    Multiply(f64),
}

impl Formula {
    /// Reads `12`, `360/7`, `*2`, `/3`, `+10` or `-=10`. A plain `-10` is a negative number.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let operand = |signs: &[char]| Some(text.strip_prefix(signs)?.trim_start_matches('='));
        let formula = if let Some(factor) = operand(&['*', 'x', '×']) {
            Self::Multiply(evaluate(factor)?)
        } else if let Some(divisor) = operand(&['/']) {
            Self::Multiply(Some(evaluate(divisor)?.recip()).filter(|factor| factor.is_finite())?)
        } else if let Some(added) = operand(&['+']) {
            Self::Add(evaluate(added)?)
        } else if let Some(taken) = text.strip_prefix("-=") {
            Self::Add(-evaluate(taken)?)
        } else {
            Self::Set(evaluate(text)?)
        };
        Some(formula)
    }

    pub(crate) fn apply(self, value: f64) -> f64 {
        match self {
            Self::Set(new) => new,
            Self::Add(added) => round_to_digits(value + added, 9),
            Self::Multiply(factor) => round_to_digits(value * factor, 6),
        }
    }
}

/// A formula for each end of a range. One number is a range whose ends are equal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct NumberEdit(pub(crate) [Formula; 2]);

impl NumberEdit {
    /// Reads `20 – 40`, `20-40` or `20 40` as a range, and anything else as one formula for both ends.
    pub(crate) fn parse_range(text: &str) -> Option<Self> {
        let text = text.trim();
        let is_binary =
            |at: &usize| text[..*at].trim_end().ends_with(|last: char| last.is_ascii_digit() || last == ')');
        let minus = text
            .match_indices('-')
            .map(|(at, _)| at)
            .filter(is_binary)
            .map(|at| (&text[..at], &text[at + 1..]));
        // The space in `1 000` groups digits.
        let is_grouped = |to: &str| to.len() == 3 && to.starts_with('0') && !to.contains('.');
        let spaced = text
            .split_once(' ')
            .filter(|(_, to)| !is_grouped(to))
            .filter(|(from, to)| from.parse::<f64>().and(to.trim().parse::<f64>()).is_ok());
        let mut splits =
            SEPARATORS.iter().filter_map(|separator| text.split_once(separator)).chain(spaced).chain(minus);
        let ends =
            splits.find_map(|(from, to)| Some(Self([evaluate(from)?, evaluate(to)?].map(Formula::Set))));
        ends.or_else(|| Formula::parse(text).map(Self::from))
    }

    pub(crate) fn apply(self, range: Range) -> Range {
        Range::new(self.0[0].apply(range.from), self.0[1].apply(range.to))
    }

    /// Whether its result owes nothing to the old value.
    pub(crate) fn is_absolute(self) -> bool {
        matches!(self.0, [Formula::Set(_), Formula::Set(_)])
    }
}

impl From<Formula> for NumberEdit {
    fn from(formula: Formula) -> Self {
        Self([formula; 2])
    }
}

/// Spaces may group digits. A sum is cut to six digits, so that files stay readable.
fn evaluate(text: &str) -> Option<f64> {
    let text = text.replace(' ', "");
    let sum = || exmex::eval_str::<f64>(&text).ok().map(|sum| round_to_digits(sum, 6));
    text.parse().ok().or_else(sum).filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_sets_or_changes_a_number() {
        let of_eight = |text| Formula::parse(text).map(|formula| formula.apply(8.0));
        let good = [
            ("12", 12.0),
            ("-10", -10.0),
            ("1e-3", 0.001),
            ("1 000", 1000.0),
            ("360/7", 51.4286),
            ("10-2-3", 5.0),
            ("(1 + 2) * -4", -12.0),
            ("*2", 16.0),
            ("x1.5", 12.0),
            ("/3", 2.66667),
            ("+10", 18.0),
            ("+= 0.1", 8.1),
            ("-=10", -2.0),
        ];
        for (text, wanted) in good {
            assert_eq!(of_eight(text), Some(wanted), "{text}");
        }
        for text in ["", "*", "/0", "1/0", "2+", "((", ")", "x", "two", "炎", "nan", "1e999"] {
            assert_eq!(of_eight(text), None, "{text}");
        }
    }

    #[test]
    fn a_range_takes_two_ends_one_number_or_a_change_to_both() {
        let cases = [
            ("20 – 40", [20.0, 40.0]),
            ("20-40", [20.0, 40.0]),
            ("20 40", [20.0, 40.0]),
            ("1 000", [1000.0, 1000.0]),
            ("-1 0.5", [-1.0, 0.5]),
            ("-90 90", [-90.0, 90.0]),
            ("-90--10", [-90.0, -10.0]),
            ("0..360/8", [0.0, 45.0]),
            ("1e-3", [0.001, 0.001]),
            ("-5", [-5.0, -5.0]),
            ("2 * 3", [6.0, 6.0]),
            ("*2", [2.0, 6.0]),
            ("+ 10", [11.0, 13.0]),
        ];
        for (text, [from, to]) in cases {
            let edit = NumberEdit::parse_range(text).expect(text);
            assert_eq!(edit.apply(Range::new(1.0, 3.0)), Range::new(from, to), "{text}");
        }
    }
}
