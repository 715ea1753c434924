//! The cost of the playing effect, beside a budget.

use egui::{Align2, Color32, Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::overdraw::Finding;
use sparkloom_core::plural::counted;

use crate::preview::{Budget, Cost, Preview};
use crate::settings::Settings;
use crate::theme;
use crate::widgets::{self, Button, columns, cut_left, cut_right, heading_ui, paint_icon, paint_text, strip};

const PHASES: [(&str, Color32); 4] = [
    ("Input", theme::MUTED),
    ("Simulate", theme::ACCENT),
    ("Collide", theme::WARNING),
    ("Draw", theme::GOOD),
];

/// The cost in a line, which opens and closes the meter.
pub(crate) fn summary_ui(ui: &Ui, mut rect: Rect, preview: &Preview, settings: &mut Settings) {
    let (cost, [particles, calls, milliseconds]) = (&preview.cost, settings.budget.allowed());
    let time: f64 = cost.milliseconds.iter().sum();
    // The costliest emitter is the one with most CPU time, which explains neither of these.
    let drawing = [
        ("draw calls", cost.draw_calls as f64 > calls),
        ("overdraw", preview.known_overdraw().is_some_and(|layers| layers > settings.budget.layers())),
    ];
    let exceeded = drawing.into_iter().find_map(|(budget, is_over)| is_over.then_some(budget));
    let is_over = exceeded.is_some() || cost.peak as f64 > particles || time > milliseconds;
    let emitters = &preview.plan().effect().emitters;
    let dearest =
        cost.costliest_emitter().and_then(|index| emitters.get(index)).filter(|_| emitters.len() > 1);
    let remark = match (exceeded, dearest) {
        (Some(budget), _) => format!(" · over budget: {budget}"),
        (None, Some(emitter)) => format!(" · {} costs most", emitter.name),
        (None, None) => String::new(),
    };
    let text = format!("{} · {time:.2} ms{remark}", counted(cost.live, "particle"));
    let response = widgets::interact(
        ui,
        rect,
        if settings.cost { "Hide the cost" } else { "Show the cost" },
        Role::Button,
        Sense::click(),
    );
    ui.accesskit_node_builder(response.id, |node| node.set_value(text.as_str()));
    let ink = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::MUTED };
    paint_icon(
        ui.painter(),
        cut_left(&mut rect, 14.0).center(),
        Icon::Gauge,
        13.0,
        if is_over { theme::WARNING } else { theme::GOOD },
    );
    paint_text(ui, rect, Align2::LEFT_CENTER, &text, theme::small(), ink);
    let verdict = if is_over { "Over" } else { "Within" };
    let hint = format!("{verdict} the budget. Click for the whole meter, which also measures overdraw.");
    settings.cost ^= response.on_hover_text(hint).clicked();
}

/// The whole meter.
pub(crate) fn meter_ui(ui: &mut Ui, preview: &mut Preview, settings: &mut Settings) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut header = heading_ui(ui, "Cost").with_max_x(ui.max_rect().right() - 2.0);
    settings.cost ^=
        Button::icon(Icon::X, "Close the meter").at(ui, cut_right(&mut header, theme::ROW - 4.0)).clicked();
    gauges_ui(ui, header, &preview.cost, &mut settings.budget);
    overdraw_ui(ui, preview, settings.budget);
    backend_ui(ui, preview.fallbacks().unwrap_or_default(), &mut settings.on_gpu);
}

fn gauges_ui(ui: &mut Ui, mut header: Rect, cost: &Cost, budget: &mut Budget) {
    let budgets = [Budget::Desktop, Budget::Mobile];
    let hints = budgets.map(|budget| {
        let ([particles, calls, milliseconds], layers) = (budget.allowed(), budget.layers());
        format!(
            "{particles} particles, {milliseconds} ms, {calls} draw calls and {layers} layers of overdraw."
        )
    });
    let options = [("Desktop", &*hints[0]), ("Mobile", &*hints[1])];
    if let Some(index) =
        widgets::segments_ui(ui, cut_right(&mut header, 122.0), "Budget", &options, *budget as usize)
    {
        *budget = budgets[index];
    }
    ui.add_space(4.0);
    let [particles, calls, milliseconds] = budget.allowed();
    let text = format!("{}, peak {}", cost.live, cost.peak);
    gauge_ui(ui, "Particles", &text, particles, &[(cost.peak as f64, theme::ACCENT)]);
    gauge_ui(
        ui,
        "Draw calls",
        &cost.draw_calls.to_string(),
        calls,
        &[(cost.draw_calls as f64, theme::ACCENT)],
    );
    let phases: Vec<_> =
        cost.milliseconds.into_iter().zip(PHASES).map(|(time, (_, color))| (time, color)).collect();
    gauge_ui(ui, "CPU ms", &format!("{:.2}", cost.milliseconds.iter().sum::<f64>()), milliseconds, &phases);
    for (times, phases) in cost.milliseconds.chunks(2).zip(PHASES.chunks(2)) {
        for (cell, (time, (name, color))) in
            columns(strip(ui, 15.0).shrink2(vec2(4.0, 0.0)), 2).into_iter().zip(times.iter().zip(phases))
        {
            let cell = cell.shrink2(vec2(4.0, 0.0));
            ui.painter().circle_filled(cell.left_center() + vec2(2.5, 0.0), 2.5, *color);
            paint_text(
                ui,
                cell.translate(vec2(9.0, 0.0)),
                Align2::LEFT_CENTER,
                name,
                theme::small(),
                theme::FAINT,
            );
            paint_text(ui, cell, Align2::RIGHT_CENTER, &format!("{time:.2}"), theme::small(), theme::MUTED);
            widgets::interact(ui, cell, &format!("{name}: {time:.2} ms"), Role::Label, Sense::hover());
        }
    }
}

/// The layers at the effect's worst moment, and the emitter that paints most of them. A click goes to that moment.
fn overdraw_ui(ui: &mut Ui, preview: &mut Preview, budget: Budget) {
    let (finding, is_searching) = preview.survey_overdraw();
    if is_searching {
        ui.request_repaint();
    }
    let emitters = &preview.plan().effect().emitters;
    let worst = if let Finding::Worst(worst) = finding { worst } else { None };
    let blame = match (finding, worst.and_then(|worst| Some((worst, emitters.get(worst.emitter)?)))) {
        (_, Some((worst, emitter))) => {
            format!("At {:.2} s, {:.0}% from {}", worst.time, worst.share * 100.0, emitter.name)
        }
        (Finding::TooLarge, _) => "Too many particles to measure".to_owned(),
        _ if is_searching => "Measuring…".to_owned(),
        _ => "Nothing is drawn".to_owned(),
    };
    ui.add_space(4.0);
    let (text, layers) =
        worst.map_or(("–".to_owned(), 0.0), |worst| (format!("{:.1}", worst.layers), worst.layers));
    gauge_ui(ui, "Overdraw", &text, budget.layers(), &[(layers, theme::ACCENT)]);
    let line = strip(ui, 15.0).shrink2(vec2(8.0, 0.0));
    let response = widgets::interact(ui, line, &blame, Role::Button, Sense::click()).on_hover_text(
        "How many layers of particles cover each pixel of the effect, at the moment when it draws the \
         most. Click to pause there.",
    );
    let ink = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::MUTED };
    paint_text(ui, line, Align2::LEFT_CENTER, &blame, theme::small(), ink);
    if let Some(worst) = worst.filter(|_| response.clicked()) {
        preview.playing = false;
        preview.seek(worst.time);
    }
}

/// The choice of what simulates, and what has to stay on the CPU in spite of it.
fn backend_ui(ui: &mut Ui, fallbacks: &[String], on_gpu: &mut bool) {
    ui.add_space(6.0);
    // Above the switch: the panel grows upward, and the switch must stay under the pointer.
    if !fallbacks.is_empty() {
        let (line, reasons) = (strip(ui, 20.0).shrink2(vec2(8.0, 0.0)), fallbacks.join(".\n") + ".");
        paint_text(
            ui,
            line,
            Align2::LEFT_CENTER,
            "Some emitters stay on the CPU",
            theme::small(),
            theme::WARNING,
        );
        widgets::interact(ui, line, &reasons, Role::Label, Sense::hover()).on_hover_text(&reasons);
    }
    let mut row = strip(ui, theme::ROW).shrink2(vec2(6.0, 0.0));
    let options = [
        ("CPU", "Simulates on the CPU, as bakes and most games do."),
        (
            "GPU",
            "Simulates in compute shaders, for very many particles. The particle count is then an estimate.",
        ),
    ];
    let switch = cut_right(&mut row, 128.0);
    if let Some(index) = widgets::segments_ui(ui, switch, "Simulate on", &options, (*on_gpu).into()) {
        *on_gpu = index == 1;
    }
    paint_text(
        ui,
        row.translate(vec2(2.0, 0.0)),
        Align2::LEFT_CENTER,
        "Simulate on",
        theme::small(),
        theme::MUTED,
    );
}

/// A measure and its budget in words, over a bar of its shares.
fn gauge_ui(ui: &mut Ui, label: &str, text: &str, allowed: f64, shares: &[(f64, Color32)]) {
    let rect = strip(ui, 26.0).shrink2(vec2(8.0, 0.0));
    let total: f64 = shares.iter().map(|share| share.0).sum();
    let (ink, verdict) = if total > allowed { (theme::WARNING, "over") } else { (theme::TEXT, "within") };
    let name = format!("{label}: {text}; {verdict} the budget of {allowed}");
    widgets::interact(ui, rect, &name, Role::Label, Sense::hover());
    let line = rect.with_max_y(rect.top() + 17.0);
    paint_text(ui, line, Align2::LEFT_CENTER, label, theme::small(), theme::MUTED);
    let limit = if allowed >= 1000.0 { format!(" / {}k", allowed / 1000.0) } else { format!(" / {allowed}") };
    let taken = paint_text(ui, line, Align2::RIGHT_CENTER, &limit, theme::small(), theme::FAINT);
    paint_text(ui, line.with_max_x(taken.left()), Align2::RIGHT_CENTER, text, theme::small(), ink);
    let mut bar = Rect::from_min_size(line.left_bottom(), vec2(rect.width(), 3.0));
    ui.painter().rect_filled(bar, 2, theme::LINE);
    for (share, color) in shares {
        bar.set_width(rect.width() * (share / allowed.max(total)) as f32);
        ui.painter().rect_filled(
            bar,
            2,
            if shares.len() == 1 && total > allowed { theme::WARNING } else { *color },
        );
        bar = bar.translate(vec2(bar.width(), 0.0));
    }
}
