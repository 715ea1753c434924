//! Parsers for the values of options.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sparkloom_core::limits;
use sparkloom_core::model::{Rgb, Vector};
use sparkloom_core::param::Choice;

type Parsed<T> = Result<T, String>;

/// A finite number.
pub(crate) fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match number {
        None => Err(format!("{text:?} is not a number")),
        Some(number) if number.abs() > limits::NUMBER => Err(format!("the limit is {}", limits::NUMBER)),
        Some(number) => Ok(number),
    }
}

/// A time from the effect's start.
pub(crate) fn seconds(text: &str) -> Parsed<f64> {
    number(text)
        .and_then(|time| if time < 0.0 { Err("a time cannot be negative".to_owned()) } else { Ok(time) })
}

/// Numbers with commas between them.
pub(crate) fn numbers(text: &str) -> Parsed<Vec<f64>> {
    text.split(',').map(number).collect()
}

/// `X,Y` or `X,Y,Z`.
pub(crate) fn vector(text: &str) -> Parsed<Vector> {
    match numbers(text)?[..] {
        [x, y] => Ok(Vector::xy(x, y)),
        [x, y, z] => Ok(Vector::new(x, y, z)),
        _ => Err("expected X,Y or X,Y,Z".to_owned()),
    }
}

/// `WxH`, or one number for a square.
pub(crate) fn size(text: &str) -> Parsed<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [width, height]
        .map(|side| side.trim().parse().ok().filter(|side| (1..=limits::IMAGE_SIDE).contains(side)))
    {
        [Some(width), Some(height)] => Ok([width, height]),
        _ => Err(format!("expected pixels such as 128x192, from 1 to the limit of {}", limits::IMAGE_SIDE)),
    }
}

pub(crate) fn color(text: &str) -> Parsed<Rgb> {
    Rgb::parse(text).ok_or_else(|| "expected a colour such as '#202028'".to_owned())
}

/// One of the model's choices, with the model's own help for each alternative.
pub(crate) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: Choice + Default + Clone + Send + Sync + 'static,
{
    let options = T::default().options();
    let values = options.iter().map(|option| PossibleValue::new(option.name).help(option.doc));
    PossibleValuesParser::new(values).map(|name| {
        let mut choice = T::default();
        choice.select(options.iter().position(|option| option.name.eq_ignore_ascii_case(&name)).unwrap_or(0));
        choice
    })
}
