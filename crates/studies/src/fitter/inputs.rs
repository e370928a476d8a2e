//! The inputs that a study's models get, and their values after a series' end.

use lookback_models::{Family, ModelSpec};
use lookback_series::{
    Series,
    words::{list, quoted},
};

use super::Fitting;

impl Fitting {
    pub(crate) fn input_names(&self) -> &[String] {
        &self.setup.input_names
    }

    pub(crate) fn takes_inputs(&self, model: ModelSpec) -> bool {
        match &self.setup.selection {
            Some(selection) if model.family == Family::Select => {
                selection.list.models().iter().any(|entry| entry.family.takes_inputs())
            }
            _ => model.family.takes_inputs() || model.family == Family::Select,
        }
    }

    /// Apart from a baseline.
    pub(crate) fn has_inputs(&self) -> bool {
        self.input_names().len() > self.has_baseline.into()
    }

    /// The name and the values of the forecast to improve on.
    pub(crate) fn baseline<'a>(&'a self, series: &'a Series) -> Option<(&'a str, &'a [f64])> {
        self.has_baseline.then_some((self.input_names().last()?, series.inputs.last()?))
    }

    /// If that was asked for, forecasts the inputs' missing values from the series' end up to `end`.
    pub(crate) fn complete_inputs(&self, series: &mut Series, end: usize) {
        if !self.forecasts_inputs || end <= series.values.len() {
            return;
        }
        let count = series.inputs.len() - usize::from(self.has_baseline);
        for input in &mut series.inputs[..count] {
            let is_flag = input.iter().all(|&value| value.is_nan() || value == 0.0 || value == 1.0);
            input.resize(input.len().max(end), f64::NAN);
            let known =
                input[..end].iter().rposition(|value| !value.is_nan()).map_or(0, |last| last + 1);
            let own = Series {
                start: series.start,
                values: input[..known].to_vec(),
                ..Series::default()
            };
            let mut model = ModelSpec::default().build();
            if let Ok(fit) =
                model.fit(own.window(0..known, self.calendar, self.season, end - known))
            {
                input[known..end].iter_mut().zip(fit.forecast()).for_each(|(own, &value)| {
                    *own = if is_flag { f64::from(value > 0.5) } else { value }
                });
            }
        }
    }

    /// Names the first input that a model needs and lacks, after the series' end and up to `end`.
    pub(crate) fn check_inputs(
        &self,
        series: &Series,
        model: ModelSpec,
        end: usize,
    ) -> Result<(), String> {
        let unused = if self.takes_inputs(model) {
            0
        } else {
            self.input_names().len() - usize::from(self.has_baseline)
        };
        for (name, input) in self.input_names().iter().zip(&series.inputs).skip(unused) {
            let missing = (series.values.len()..end)
                .filter(|&at| input.get(at).is_none_or(|value| value.is_nan()));
            let dates = list(missing.map(|at| self.calendar.label(series.start + at as i64)), 4);
            if !dates.is_empty() {
                let (role, remedy) = match self.baseline(series) {
                    Some((baseline, _)) if baseline == name => {
                        ("baseline", "go without the baseline")
                    }
                    _ => ("input", "have the inputs forecast (futureinputs)"),
                };
                return Err(format!(
                    "the {role} {} has no value for {dates}. Add rows with its future values, forecast fewer periods, or {remedy}",
                    quoted(name)
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn takes_own_events(&self) -> bool {
        !self.setup.events.own.is_empty() && self.takes_inputs(self.model)
    }
}
