//! The orders of a seasonal ARIMA model, and its regressors.

use lookback_series::{Window, keywords};
use serde::{Deserialize, Serialize};

use crate::{Terms, design::covers_every_season};

/// The most autoregressive and moving-average coefficients of one model.
pub const MOST_COEFFICIENTS: usize = 14;

/// Autoregressive terms, differences and moving-average terms.
pub type Order = [u8; 3];

keywords! {
    /// A factor of the model that has coefficients.
    pub enum Polynomial {
        Ar = "ar",
        Ma = "ma",
        SeasonalAr = "sar",
        SeasonalMa = "sma",
    }
}

impl Polynomial {
    /// In the order of [`ArimaSpec::sizes`].
    pub(super) const ALL: [Self; 4] = [Self::Ar, Self::Ma, Self::SeasonalAr, Self::SeasonalMa];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArimaSpec {
    pub order: Order,
    pub seasonal: Order,
    pub terms: Terms,
}

impl ArimaSpec {
    /// With a mean unless it is differenced, and with the file's inputs.
    pub const fn new(order: Order, seasonal: Order) -> Self {
        let constant = order[1] + seasonal[1] == 0;
        Self {
            order,
            seasonal,
            terms: Terms { constant, trend: false, dummies: false, inputs: true },
        }
    }

    /// How many coefficients there are of each kind, in the order in which they are stored:
    /// autoregressive, moving-average, and their seasonal twins.
    pub(crate) fn sizes(self) -> [usize; 4] {
        [self.order[0], self.order[2], self.seasonal[0], self.seasonal[2]].map(usize::from)
    }

    pub fn coefficients(self) -> usize {
        self.sizes().iter().sum()
    }

    pub(crate) fn differences(self) -> usize {
        usize::from(self.order[1] + self.seasonal[1])
    }

    /// How many values the differences use up.
    pub(crate) fn lost(self, season: usize) -> usize {
        usize::from(self.order[1]) + usize::from(self.seasonal[1]) * season
    }

    pub fn has_season(self) -> bool {
        self.seasonal != [0; 3] || self.terms.dummies
    }

    /// What is left of the model when each coefficient needs a value, with two to spare.
    /// The season goes first, then the regressors, the coefficients, and the differences.
    pub(crate) fn stepped_down(mut self, window: &Window) -> Self {
        let present = window.present();
        let needs = |spec: Self| spec.lost(window.season) + spec.coefficients() + 2;
        if self.seasonal != [0; 3]
            && !(covers_every_season(window) && present >= needs(self).max(window.season + 2))
        {
            self.terms.constant |= self.order[1] == 0 && self.seasonal[1] > 0;
            self.seasonal = [0; 3];
        }
        self.terms = self.terms.within(present.saturating_sub(needs(self)), window);
        while self.coefficients() > 0 && present < needs(self) + self.terms.count(window) {
            let larger = if self.order[0] > self.order[2] { 0 } else { 2 };
            match self.order[larger].checked_sub(1) {
                Some(fewer) => self.order[larger] = fewer,
                None => self.seasonal = [0, self.seasonal[1], 0],
            }
        }
        if present <= self.order[1].into() {
            self.order[1] = present as u8 - 1;
            self.terms.constant |= self.order[1] == 0;
        }
        self
    }
}
