//! A graph over a life, whose keys are dragged in place.

use egui::{Align2, CursorIcon, Mesh, Popup, Pos2, Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{Ease, Key, Keys, Range, Track};

use super::curve_keys::{EditedCurve, TangentArms, Tangents, hundredths};
use super::{
    MenuItem, Number, format_number, interact, menu_ui, paint_well, strip, take_right_click, title_case,
};
use crate::numbers::round_to_digits;
use crate::theme;

const SAMPLES: u32 = 64;

/// In points.
const TANGENT_LENGTH: f32 = 22.0;

/// A key's t, value and ease.
type Stop = (f64, f64, Ease);

/// Ready-made curves, by name.
pub(crate) const CURVE_PRESETS: &[(&str, &[Stop])] = &[
    ("Fade in", &[(0.0, 0.0, Ease::Linear), (0.3, 1.0, Ease::Out)]),
    ("Fade out", &[(0.0, 1.0, Ease::Linear), (1.0, 0.0, Ease::In)]),
    ("Fade in and out", &[(0.0, 0.0, Ease::Linear), (0.2, 1.0, Ease::Out), (1.0, 0.0, Ease::InOut)]),
    ("Flash", &[(0.0, 1.0, Ease::Linear), (1.0, 0.0, Ease::OutCubic)]),
    ("Pop", &[(0.0, 0.0, Ease::Linear), (0.25, 1.0, Ease::OutBack), (1.0, 0.0, Ease::InCubic)]),
    ("Smooth hill", &[(0.0, 0.0, Ease::Linear), (0.35, 1.0, Ease::Smooth), (1.0, 0.0, Ease::Smooth)]),
    ("Swell", &[(0.0, 0.0, Ease::Linear), (1.0, 1.0, Ease::OutCubic)]),
    (
        "Twinkle",
        &[
            (0.0, 0.0, Ease::Linear),
            (0.2, 1.0, Ease::InOut),
            (0.45, 0.3, Ease::InOut),
            (0.7, 1.0, Ease::InOut),
            (1.0, 0.0, Ease::InOut),
        ],
    ),
];

/// A graph of keys, or of the track whose curve they are.
pub(crate) struct Curve<'a> {
    pub(crate) name: &'a str,
    pub(crate) unit: &'a str,
    /// What a dragged key's graphed value stays within.
    pub(crate) limits: [f64; 2],
    /// What the keys multiply, so that the graph shows the values that particles really take.
    pub(crate) base: Track,
}

/// Where values lie in a graph's rectangle.
#[derive(Clone, Copy)]
struct Axes {
    rect: Rect,
    low: f64,
    high: f64,
}

impl Axes {
    fn place(self, t: f64, value: f64) -> Pos2 {
        self.rect.lerp_inside(vec2(t as f32, ((self.high - value) / (self.high - self.low)) as f32))
    }

    fn read(self, at: Pos2) -> (f64, f64) {
        let share = (at - self.rect.min) / self.rect.size();
        let value = self.high - f64::from(share.y) * (self.high - self.low);
        // Dragging below the graph rests on zero, which is what is nearly always meant.
        let value = if self.low == 0.0 { value.max(0.0) } else { value };
        (hundredths(f64::from(share.x)).clamp(0.0, 1.0), value)
    }
}

impl Curve<'_> {
    /// Shows the graph; true if the keys changed. With `tangents`, each end of a smooth segment has a handle.
    pub(crate) fn ui(&self, ui: &Ui, rect: Rect, keys: &mut Keys, tangents: Option<&mut Tangents>) -> bool {
        let own_tangents = tangents.as_deref().cloned().unwrap_or_default();
        let mut curve = EditedCurve { keys: keys.clone(), tangents: own_tangents.clone() };
        let response = interact(ui, rect, self.name, Role::Figure, Sense::click());
        let response = response.on_hover_text(
            "Drag a key. Double-click to add one; right-click one to type, ease or remove it.",
        );
        let track = Track { curve: Some(keys.clone()), tangents: own_tangents.clone(), ..self.base.clone() };
        let axes = self.axes(ui, rect, &track);
        paint_well(ui, rect, false);
        self.paint(ui, axes, &track);
        if let Some(at) = response.interact_pointer_pos()
            && response.double_clicked()
            && keys.0.len() < limits::LIST_ITEMS
        {
            let (t, value) = axes.read(at);
            curve.insert(t, self.factor(t, value).unwrap_or(keys.at(t)));
        }
        for index in (0..curve.keys.0.len()).filter(|_| tangents.is_some()) {
            let Key { t, value, .. } = curve.keys.0[index];
            let base = self.base.mean_at(t);
            let arms = TangentArms {
                center: axes.place(t, value * base),
                length: TANGENT_LENGTH,
                steepness: (base / (axes.high - axes.low)) as f32 / axes.rect.aspect_ratio(),
                within: axes.rect.expand(7.0),
            };
            curve.tangents_ui(ui, &format!("{} key {}", self.name, index + 1), index, arms);
        }
        if let Some(index) =
            (0..curve.keys.0.len()).filter(|index| self.key_ui(ui, axes, &mut curve, *index)).last()
        {
            curve.remove(index);
        }
        let is_changed = curve.keys != *keys || curve.tangents != own_tangents;
        *keys = curve.keys;
        if let Some(tangents) = tangents {
            *tangents = curve.tangents;
        }
        is_changed
    }

    /// The graph's scale, which holds still while anything in it is dragged.
    fn axes(&self, ui: &Ui, rect: Rect, track: &Track) -> Axes {
        let reach = (0..=SAMPLES).map(|step| track.at(f64::from(step) / f64::from(SAMPLES)));
        let (low, high) =
            reach.fold((0.0_f64, 0.0_f64), |(low, high), at| (low.min(at.min()), high.max(at.max())));
        let high = high.max(self.base.bounds().max());
        let fresh = (low, if high > low { high } else { low + 1.0 });
        let id = ui.scope_id().with((self.name, "axes"));
        let is_held = ui.input(|input| input.pointer.press_origin().is_some_and(|at| rect.contains(at)));
        let (low, high) = ui.data_mut(|data| {
            let kept = data.get_temp_mut_or(id, fresh);
            *kept = if is_held { *kept } else { fresh };
            *kept
        });
        Axes { rect: rect.shrink2(vec2(9.0, 9.0)), low, high }
    }

    /// The key's value that puts the graph at `value`; none where the base is 0.
    fn factor(&self, t: f64, value: f64) -> Option<f64> {
        let base = self.base.mean_at(t);
        (base != 0.0).then(|| hundredths(value.clamp(self.limits[0], self.limits[1]) / base))
    }

    fn paint(&self, ui: &Ui, axes: Axes, track: &Track) {
        let painter = ui.painter_at(axes.rect.expand(8.0));
        for quarter in 1..4 {
            let x = axes.place(f64::from(quarter) / 4.0, 0.0).x;
            painter.vline(x, axes.rect.y_range(), (1.0, theme::PANEL));
        }
        painter.hline(axes.rect.x_range(), axes.place(0.0, 0.0).y, (1.0, theme::LINE));
        let times = || (0..=SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES));
        let under = |t: f64| Range::new(0.0, track.mean_at(t));
        let bands: [(&dyn Fn(f64) -> Range, f32); 2] = [(&under, 0.07), (&|t| track.at(t), 0.16)];
        for (band, opacity) in bands {
            let mut mesh = Mesh::default();
            for (step, t) in (0..).zip(times()) {
                for value in [band(t).from, band(t).to] {
                    mesh.colored_vertex(axes.place(t, value), theme::ACCENT.gamma_multiply(opacity));
                }
                if step > 0 {
                    mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
                    mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
                }
            }
            painter.add(mesh);
        }
        painter.line(times().map(|t| axes.place(t, track.mean_at(t))).collect(), (1.5, theme::ACCENT));
        // In whichever top corner the line leaves emptier.
        let corner =
            if track.mean_at(0.1) < track.mean_at(0.9) { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        let top = format!("{} {}", format_number(round_to_digits(axes.high, 3)), self.unit);
        painter.text(
            corner.pos_in_rect(&axes.rect.expand2(vec2(-6.0, 4.0))),
            corner,
            top,
            theme::small(),
            theme::FAINT,
        );
    }

    /// One key's handle; true if the key is to be removed.
    fn key_ui(&self, ui: &Ui, axes: Axes, curve: &mut EditedCurve, index: usize) -> bool {
        let keys = &mut curve.keys;
        let shown = |key: Key| key.value * self.base.mean_at(key.t);
        let key = keys.0[index];
        let center = axes.rect.expand(4.0).clamp(axes.place(key.t, shown(key)));
        let name = format!("{} key {}", self.name, index + 1);
        let handle = interact(
            ui,
            Rect::from_center_size(center, vec2(16.0, 16.0)),
            &name,
            Role::Slider,
            Sense::click_and_drag(),
        );
        if let Some(at) =
            handle.interact_pointer_pos().filter(|_| handle.dragged_by(egui::PointerButton::Primary))
        {
            let (t, value) = axes.read(at);
            let [earliest, latest] = time_bounds(keys, index);
            let t = t.clamp(earliest, latest);
            keys.0[index] = Key { t, value: self.factor(t, value).unwrap_or(key.value), ..key };
        }
        let is_hot = handle.hovered() || handle.dragged() || handle.has_focus();
        let (radius, fill) = if is_hot { (5.0, theme::BRIGHT) } else { (3.5, theme::WELL) };
        ui.painter().circle(center, radius, fill, (1.5, theme::ACCENT));
        if is_hot {
            let text = format!(
                "{:.0}%  ·  {} {}",
                key.t * 100.0,
                format_number(round_to_digits(shown(key), 3)),
                self.unit
            );
            let galley = ui.painter().layout_no_wrap(text, theme::small(), theme::TEXT);
            let side =
                if center.y < axes.rect.center().y { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
            let place = side.align_size_within_rect(galley.size(), axes.rect.expand(3.0));
            ui.painter().rect_filled(place.expand2(vec2(6.0, 2.0)), theme::RADIUS, theme::RAISED);
            ui.painter().galley(place.min, galley, theme::TEXT);
        }
        let mut is_removed = false;
        // Or the setting's own menu would open too.
        take_right_click(ui, handle.rect);
        menu_ui(Popup::context_menu(&handle.on_hover_cursor(CursorIcon::Grab)), 150.0, |ui| {
            self.key_fields_ui(ui, &mut curve.keys, index);
            ui.separator();
            is_removed = MenuItem {
                enabled: curve.keys.0.len() > 1,
                ..MenuItem::new("Remove key").icon(Icon::Trash2)
            }
            .chosen(ui);
            if index > 0 {
                ui.separator();
                if let Some(ease) = ease_items_ui(ui, Some(key.ease)) {
                    curve.set_ease(index, ease);
                }
            }
        });
        is_removed
    }

    /// Fields for a key's time, and for the value that the graph shows there.
    fn key_fields_ui(&self, ui: &mut Ui, keys: &mut Keys, index: usize) {
        let cell = |ui: &mut Ui| strip(ui, theme::ROW + 4.0).shrink(2.0);
        let ([earliest, latest], key) = (time_bounds(keys, index), &mut keys.0[index]);
        let (time, rect) = (Number { prefix: "Time", ..Number::within([0.0, 100.0], "%") }, cell(ui));
        let mut percent = round_to_digits(key.t * 100.0, 9);
        if time.ui(ui, rect, "Key time", &mut percent).changed() {
            key.t = round_to_digits(percent / 100.0, 9).clamp(earliest, latest);
        }
        let (base, rect) = (self.base.mean_at(key.t), cell(ui));
        let slider = [0.0, base.abs()];
        let value = Number { prefix: "Value", slider, ..Number::within(self.limits, self.unit) };
        let mut shown = round_to_digits(key.value * base, 5);
        if value.ui(ui, rect, "Key value", &mut shown).changed() && base != 0.0 {
            key.value = round_to_digits(shown / base, 6);
        }
    }
}

/// The times between which a key stays in order.
fn time_bounds(keys: &Keys, index: usize) -> [f64; 2] {
    let earliest = index.checked_sub(1).map_or(0.0, |earlier| keys.0[earlier].t);
    [earliest, keys.0.get(index + 1).map_or(1.0, |later| later.t)]
}

/// A menu's rows for the named eases, each with a sketch of itself. Gives the one that is chosen.
pub(crate) fn ease_items_ui(ui: &mut Ui, present: Option<Ease>) -> Option<Ease> {
    let item = |ease: &Ease| {
        let corner = ui.cursor().min + vec2(ui.available_width() - 36.0, 5.0);
        let is_chosen = MenuItem::new(&title_case(ease.name())).ticked(present == Some(*ease)).chosen(ui);
        let axes = Axes { rect: Rect::from_min_size(corner, vec2(28.0, 14.0)), low: 0.0, high: 1.0 };
        let points = (0..=16).map(|step| f64::from(step) / 16.0).map(|t| axes.place(t, ease.at(t)));
        ui.painter().line(points.collect(), (1.2, theme::ACCENT));
        is_chosen
    };
    Ease::ALL.iter().copied().filter(item).last()
}
