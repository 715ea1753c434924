//! The formula of a `movePath`. Pixi runs it as script; here it is only ever parsed, as arithmetic.

use std::f64::consts;

use sparkloom_core::limits;

use crate::error::{Parsed, fault};
use crate::import::text;

const LONGEST: usize = 4000;

/// Arithmetic in one variable, `x`.
#[derive(Debug)]
pub(super) enum Formula {
    X,
    Number(f64),
    One(fn(f64) -> f64, Box<Self>),
    /// The first operand, then each operation in turn: flat, so that a long sum is not deep.
    Chain(Box<Self>, Vec<(Operation, Self)>),
}

type Operation = fn(f64, f64) -> f64;

impl Formula {
    pub(super) fn parse(source: &str) -> Parsed<Self> {
        if source.len() > LONGEST {
            fault!("the formula is longer than the limit of {LONGEST} characters");
        }
        let mut parser = Parser { rest: source, depth: 0 };
        let formula = parser.sum()?;
        if parser.rest.trim().is_empty() { Ok(formula) } else { parser.stuck() }
    }

    pub(super) fn at(&self, x: f64) -> f64 {
        match self {
            Self::X => x,
            Self::Number(number) => *number,
            Self::One(function, operand) => function(operand.at(x)),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.at(x), |so_far, (operation, operand)| operation(so_far, operand.at(x)))
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn stuck<T>(&self) -> Parsed<T> {
        fault!("the formula is not plain arithmetic at {:?}", text::excerpt(self.rest))
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, rest) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        self.rest = rest;
        taken
    }

    fn chain(
        &mut self,
        operations: &[(&str, Operation)],
        operand: fn(&mut Self) -> Parsed<Formula>,
    ) -> Parsed<Formula> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(&(_, operation)) = operations.iter().find(|(symbol, _)| self.take(symbol)) {
            rest.push((operation, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Formula::Chain(Box::new(first), rest) })
    }

    fn sum(&mut self) -> Parsed<Formula> {
        self.chain(&[("+", |a, b| a + b), ("-", |a, b| a - b)], Self::product)
    }

    fn product(&mut self) -> Parsed<Formula> {
        self.chain(&[("*", |a, b| a * b), ("/", |a, b| a / b)], Self::signed)
    }

    fn signed(&mut self) -> Parsed<Formula> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            fault!("the formula is nested deeper than the limit of {}", limits::NESTING);
        }
        let formula = if self.take("-") {
            Formula::One(|x| -x, Box::new(self.signed()?))
        } else if self.take("+") {
            self.signed()?
        } else {
            let base = self.atom()?;
            if self.take("**") {
                Formula::Chain(Box::new(base), vec![(f64::powf, self.signed()?)])
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(formula)
    }

    fn closed(&mut self, formula: Formula) -> Parsed<Formula> {
        if self.take(")") { Ok(formula) } else { self.stuck() }
    }

    fn atom(&mut self) -> Parsed<Formula> {
        if self.take("(") {
            let inner = self.sum()?;
            return self.closed(inner);
        }
        self.take("Math.");
        let before = self.rest;
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || c == '.' || c == '_');
        if word == "x" {
            return Ok(Formula::X);
        }
        if let Some(number) = constant(word).or(word.parse().ok()) {
            return Ok(Formula::Number(number));
        }
        let call = match (function(word), operation(word)) {
            (Some(function), _) if self.take("(") => Formula::One(function, Box::new(self.sum()?)),
            (_, Some(operation)) if self.take("(") => self.chain(&[(",", operation)], Self::sum)?,
            _ => {
                self.rest = before;
                return self.stuck();
            }
        };
        self.closed(call)
    }
}

fn constant(name: &str) -> Option<f64> {
    Some(match name {
        "E" => consts::E,
        "PI" => consts::PI,
        "LN2" => consts::LN_2,
        "LN10" => consts::LN_10,
        "LOG2E" => consts::LOG2_E,
        "LOG10E" => consts::LOG10_E,
        "SQRT2" => consts::SQRT_2,
        "SQRT1_2" => consts::FRAC_1_SQRT_2,
        _ => return None,
    })
}

fn function(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "abs" => f64::abs,
        "acos" => f64::acos,
        "acosh" => f64::acosh,
        "asin" => f64::asin,
        "asinh" => f64::asinh,
        "atan" => f64::atan,
        "atanh" => f64::atanh,
        "cbrt" => f64::cbrt,
        "ceil" => f64::ceil,
        "cos" => f64::cos,
        "cosh" => f64::cosh,
        "exp" => f64::exp,
        "expm1" => f64::exp_m1,
        "floor" => f64::floor,
        "fround" => |x| x,
        "log" => f64::ln,
        "log1p" => f64::ln_1p,
        "log10" => f64::log10,
        "log2" => f64::log2,
        "round" => |x| (x + 0.5).floor(),
        "sign" => |x| if x == 0.0 { 0.0 } else { x.signum() },
        "sin" => f64::sin,
        "sinh" => f64::sinh,
        "sqrt" => f64::sqrt,
        "tan" => f64::tan,
        "tanh" => f64::tanh,
        _ => return None,
    })
}

fn operation(name: &str) -> Option<Operation> {
    Some(match name {
        "atan2" => f64::atan2,
        "hypot" => f64::hypot,
        "max" => f64::max,
        "min" => f64::min,
        "pow" => f64::powf,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_has_its_usual_meaning() {
        let cases = [
            ("1 + 2*x - 8/4/2", 6.0),
            ("-x**2", -9.0),
            ("pow(x, 2) + max(1, 5, x)", 14.0),
            ("cos(PI)*.5", -0.5),
        ];
        for (source, expected) in cases {
            assert_eq!(Formula::parse(source).unwrap().at(3.0), expected, "{source}");
        }
    }

    #[test]
    fn script_is_refused() {
        let deep = "(".repeat(1000);
        for source in ["alert(1)", "x; process.exit()", "sin(x", "", "random()", "x y", &deep] {
            assert!(Formula::parse(source).is_err(), "{source}");
        }
    }
}
