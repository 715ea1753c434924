//! Colours, sizes and fonts, named for their role. No panel holds a colour of its own.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, vec2,
};
use sparkloom_core::model::Rgb;

/// Behind the panels, and the bars at the window's top and bottom.
pub(crate) const CHROME: Color32 = Color32::from_rgb(0x12, 0x13, 0x17);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1b, 0x1d, 0x23);
/// Cards, menus and buttons, which stand above a panel.
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x24, 0x27, 0x2f);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(0x31, 0x35, 0x40);
/// Fields and graphs, which sink into a panel.
pub(crate) const WELL: Color32 = Color32::from_rgb(0x11, 0x12, 0x17);
pub(crate) const LINE: Color32 = Color32::from_rgb(0x2c, 0x2f, 0x39);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe4, 0xe6, 0xec);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x9e, 0xa4, 0xb3);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0x6c, 0x73, 0x84);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x86, 0xa5, 0xff);
/// Behind what is selected.
pub(crate) const SELECTED: Color32 = Color32::from_rgb(0x2a, 0x34, 0x55);
pub(crate) const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x4e);
pub(crate) const DANGER: Color32 = Color32::from_rgb(0xff, 0x85, 0x85);
/// Keyframes.
pub(crate) const KEY: Color32 = Color32::from_rgb(0xff, 0xb2, 0x6b);
/// Values that differ between the selected parts.
pub(crate) const MIXED: Color32 = Color32::from_rgb(0xc9, 0xa8, 0xff);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x6f, 0xd3, 0xa0);
/// Outlines that must show on any picture.
pub(crate) const BRIGHT: Color32 = Color32::WHITE;
pub(crate) const DARK: Color32 = Color32::BLACK;
pub(crate) const SHADE: Color32 = Color32::from_black_alpha(140);
/// Mid-grey, so that it shows on dark and light backdrops alike.
pub(crate) const GRID: Color32 = Color32::from_gray(128);
pub(crate) const CHECKERS: [Color32; 2] = [Color32::from_gray(0x38), Color32::from_gray(0x4a)];
/// The x, y and z axes.
pub(crate) const AXES: [Color32; 3] = [DANGER, GOOD, ACCENT];
/// For telling curves apart.
pub(crate) const CURVES: [Color32; 8] = [
    ACCENT,
    KEY,
    GOOD,
    MIXED,
    DANGER,
    Color32::from_rgb(0x6c, 0xd9, 0xe8),
    Color32::from_rgb(0xe6, 0xdc, 0x6a),
    TEXT,
];
/// What effects play on until the user chooses otherwise.
pub(crate) const BACKDROP: Rgb = Rgb([0x0d, 0x0e, 0x12]);

/// The height of a field or a button.
pub(crate) const ROW: f32 = 24.0;
pub(crate) const GAP: f32 = 4.0;
pub(crate) const RADIUS: u8 = 5;

const STRONG_FAMILY: &str = "strong";
const ICON_FAMILY: &str = "icons";

pub(crate) fn body() -> FontId {
    FontId::proportional(12.5)
}

pub(crate) fn small() -> FontId {
    FontId::proportional(11.0)
}

pub(crate) fn strong() -> FontId {
    FontId::new(12.5, FontFamily::Name(STRONG_FAMILY.into()))
}

/// For headings in capitals.
pub(crate) fn caption() -> FontId {
    FontId::new(10.5, FontFamily::Name(STRONG_FAMILY.into()))
}

pub(crate) fn heading() -> FontId {
    FontId::new(15.0, FontFamily::Name(STRONG_FAMILY.into()))
}

pub(crate) fn icon(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICON_FAMILY.into()))
}

pub(crate) fn color32(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A panel's fill, with margins to the sides and above and below.
pub(crate) fn panel(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(style);
    // A typed value is then committed before the click that follows can take its field away.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let faces: [(FontFamily, &'static [u8]); 3] = [
        (FontFamily::Proportional, include_bytes!(concat!(env!("ASSETS"), "/fonts/Inter-Regular.otf"))),
        (
            FontFamily::Name(STRONG_FAMILY.into()),
            include_bytes!(concat!(env!("ASSETS"), "/fonts/Inter-SemiBold.otf")),
        ),
        (FontFamily::Name(ICON_FAMILY.into()), lucide_icons::LUCIDE_FONT_BYTES),
    ];
    for (family, bytes) in faces {
        fonts.font_data.insert(family.to_string(), Arc::new(FontData::from_static(bytes)));
        let names = std::iter::once(family.to_string()).chain(fallbacks.clone()).collect();
        fonts.families.insert(family, names);
    }
    fonts
}

fn style(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Small, small()),
        (TextStyle::Heading, heading()),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.45;
    #[cfg(debug_assertions)]
    {
        // Rows come and go by design, as features are added.
        style.debug.warn_if_rect_changes_id = false;
    }

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(9.0, 3.0);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(16);
    spacing.tooltip_width = 300.0;
    spacing.scroll.bar_width = 7.0;
    // A row must be where it seems to be as soon as the wheel stops.
    spacing.scroll.kinetic.rubber_band = false;
    spacing.scroll.dormant_handle_opacity = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, WELL);
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (WARNING, DANGER, ACCENT);
    visuals.weak_text_color = Some(FAINT);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: SHADE };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.4);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    // A blinking cursor would repaint a window that is otherwise at rest.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, SELECTED),
        (&mut widgets.open, HOVERED),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.0, TEXT));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(RADIUS), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}
