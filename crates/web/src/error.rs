//! Problems and panics, as the package's own errors.

use sparkloom_core::Problem;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    pub type SparkloomError;

    #[wasm_bindgen(js_name = problemError)]
    fn problem_error(
        message: &str,
        file: Option<&str>,
        line: Option<usize>,
        column: Option<usize>,
        field: &str,
    ) -> SparkloomError;
}

impl From<Problem> for SparkloomError {
    fn from(problem: Problem) -> Self {
        let file = problem.file.as_ref().map(|file| file.to_string_lossy());
        let (line, column) = problem.place.map(|place| (place.line, place.column)).unzip();
        problem_error(&problem.to_string(), file.as_deref(), line, column, &problem.field.to_string())
    }
}

/// Without this, a panic would be only "unreachable executed".
#[wasm_bindgen(start)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("a bug in Sparkloom: {panic}"))));
}
