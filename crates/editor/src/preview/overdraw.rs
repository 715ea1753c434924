//! The effect's overdraw, for the cost meter. It is searched for a little in each frame, and only while it is shown.

use std::time::Duration;

use sparkloom_core::Player;
use sparkloom_core::overdraw::{Finding, OverdrawSearch};

use super::{Allowance, Preview};
use crate::document::Part;

/// The most time that one frame spends on it.
const SLICE: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct OverdrawSurvey {
    /// It stands until the next search is over.
    last: Option<Finding>,
    /// Whether that is about the present plan.
    is_current: bool,
    search: Option<OverdrawSearch>,
}

impl OverdrawSurvey {
    pub(super) fn outdate(&mut self) {
        (self.is_current, self.search) = (false, None);
    }
}

impl Preview {
    /// The layers at the worst moment, if they have been measured since the last edit.
    pub(crate) fn known_overdraw(&self) -> Option<f64> {
        match self.overdraw.last.filter(|_| self.overdraw.is_current)? {
            Finding::Worst(worst) => worst.map(|worst| worst.layers),
            _ => None,
        }
    }

    /// Searches on. Gives the latest finding, and whether a newer one is on its way.
    pub(crate) fn survey_overdraw(&mut self) -> (Finding, bool) {
        let survey = &mut self.overdraw;
        if !survey.is_current {
            let search = survey.search.get_or_insert_with(|| {
                let player = self.overrides.prepared(Player::new(&self.plan), [0.0; 3]);
                OverdrawSearch::new(player, &|index| self.mute_solo.is_active(Part::Emitter(index)))
            });
            let finding = search.advance(&mut Allowance::new(SLICE));
            if finding != Finding::UnderWay {
                // A plan that was thinned for the preview would give too low a figure.
                let is_thinned = (0..self.plan.effect().emitters.len())
                    .any(|index| self.seeker.player().is_thinned(index));
                let last = Some(if is_thinned { Finding::TooLarge } else { finding });
                *survey = OverdrawSurvey { last, is_current: true, search: None };
            }
        }
        (survey.last.unwrap_or(Finding::UnderWay), !survey.is_current)
    }
}
