//! The classes' pages in Godot's own help viewer.

use std::ffi::c_char;

use godot::sys;

const EFFECT: &str = include_str!("../help/effect.xml");
/// Both nodes' page. `{D}` stands for 2 or 3, and a line that starts with `2D` or `3D` is for that node alone.
const NODE: &str = include_str!("../help/node.xml");

pub(crate) fn register() {
    for page in [EFFECT.to_owned(), node_page('2'), node_page('3')] {
        load(&page);
    }
}

fn node_page(dimensions: char) -> String {
    let lines = NODE.lines().filter_map(|line| match line.split_at_checked(2) {
        Some((only @ ("2D" | "3D"), rest)) => only.starts_with(dimensions).then_some(rest),
        _ => Some(line),
    });
    lines.collect::<Vec<_>>().join("\n").replace("{D}", &dimensions.to_string())
}

/// The function came with Godot 4.3, after the API level that this is built for. So it is looked up by its name.
#[expect(unsafe_code, reason = "it calls Godot's C interface")]
fn load(page: &str) {
    type Load = unsafe extern "C" fn(*const c_char, i64);
    // SAFETY: Godot has initialised the library, and is calling on its main thread. The type is the one that its header
    // gives this name, and Godot copies the text before it returns.
    unsafe {
        if let Some(found) = sys::get_ffi_ptr_by_cstr(b"editor_help_load_xml_from_utf8_chars_and_len\0") {
            std::mem::transmute::<unsafe extern "C" fn(), Load>(found)(
                page.as_ptr().cast(),
                page.len() as i64,
            );
        }
    }
}
