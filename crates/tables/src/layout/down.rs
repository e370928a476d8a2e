//! Tables in which time runs down the rows: long ones, order lines, and a column for each series.

use lookback_series::{
    Input, InputRole, OptionName, Problem,
    words::{list, quoted},
};

use super::{
    Measure, Observations, Observed,
    dated_rows::DatedRows,
    findings::Findings,
    frame::Frame,
    hints::{Hint, names_level, names_rate},
    ids::{self, Ids},
    labels::Labels,
    levels::Levels,
    logs,
    observations::is_void,
    roles::{self, Roles},
    spellings, time,
    values::{self, Rows},
};
use crate::{
    Layout, Names, ReadOptions, Role,
    cells::{number::flag_as_digit, number_column::NumberColumn},
};

/// The columns that the user has named.
struct Chosen {
    ids: Option<Vec<usize>>,
    labels: Option<Vec<usize>>,
    time: Option<Vec<usize>>,
    values: Option<Vec<usize>>,
    inputs: Option<Vec<usize>>,
    baseline: Vec<usize>,
}

impl Chosen {
    fn new(frame: &Frame, options: &ReadOptions) -> Result<Self, Problem> {
        let named = |option: OptionName, names: &Option<Names>| {
            names.as_ref().map(|names| frame.named(option, names)).transpose()
        };
        let ids = named(OptionName::TsId, &options.tsid)?;
        let values = named(OptionName::Y, &options.y)?;
        let mut inputs = named(OptionName::Inputs, &options.inputs)?;
        let baseline = named(OptionName::Baseline, &options.baseline)?;
        if baseline.as_ref().is_some_and(|columns| columns.len() != 1) {
            return Err(Problem::at(OptionName::Baseline, "Name one column as the baseline."));
        }
        let baseline = baseline.unwrap_or_default();
        inputs.iter_mut().for_each(|inputs| inputs.retain(|column| !baseline.contains(column)));
        let labels = named(OptionName::Groups, &options.groups)?;
        let time = named(OptionName::TimeId, &options.timeid)?;
        Ok(Self { ids, labels, time, values, inputs, baseline })
    }

    fn roles(&self, frame: &Frame, time_columns: &[usize]) -> Result<Roles, Problem> {
        let mut roles = Roles::new(frame);
        roles.give(frame, time_columns, Role::Time)?;
        roles.give(frame, &self.baseline, Role::Input)?;
        for (columns, role) in
            [(&self.ids, Role::Id), (&self.values, Role::Value), (&self.inputs, Role::Input)]
        {
            roles.give(frame, columns.as_deref().unwrap_or_default(), role)?;
        }
        Ok(roles)
    }
}

pub(super) fn observe(mut frame: Frame, options: &ReadOptions) -> Observed {
    let chosen = Chosen::new(&frame, options)?;
    let time_columns = chosen.time.clone().unwrap_or_else(|| time::guess(&frame));
    let mut roles = chosen.roles(&frame, &time_columns)?;
    let mut findings = Findings::default();
    let mut dated = DatedRows::read(&mut frame, &time_columns, options, &mut findings)?;

    let labels = Labels::new(&frame, &time_columns, options.blanks);
    let found = read_ids(&frame, &labels, chosen.ids.as_deref(), &mut roles, dated.as_mut())?;
    let are_events = !found.is_regular || dated.as_ref().is_some_and(DatedRows::is_irregular);
    let has_repeats = dated.as_ref().is_some_and(|dated| dated.times().repeat());
    let rows = Rows { are_events, is_plain: found.levels.values.len() == 1 && !has_repeats };
    if are_events && chosen.ids.is_none() {
        findings.decide(found.guess(&frame, &labels));
    }
    let is_log = roles.free().into_iter().any(|column| logs::holds_order_numbers(&frame, column));
    let mut ids = found.levels.map(|parts| parts.into_iter().map(String::from).collect());
    let mut dated = dated.unwrap_or_else(|| DatedRows::numbered(&ids));
    findings.decisions.extend(spellings::merge(
        &mut ids,
        &dated.codes,
        are_events,
        options.spellings,
    ));

    let is_chosen_label =
        |column: &usize| chosen.labels.as_ref().is_some_and(|all| all.contains(column));
    let value_columns = roles.settle(&frame, chosen.values.clone(), Role::Value, |free| {
        let free: Vec<usize> =
            free.iter().copied().filter(|column| !is_chosen_label(column)).collect();
        let (columns, guess) = values::guess(&frame, &free, rows)?;
        findings.decide(guess);
        Ok(columns)
    })?;
    let mut numbers = read_numbers(&frame, &value_columns, |cell| cell, options, &mut findings)?;
    let mut input_columns = roles.settle(&frame, chosen.inputs.clone(), Role::Input, |free| {
        let (columns, guesses) = roles::guess_inputs(&frame, free, &dated, &numbers);
        findings.decide(guesses);
        Ok(columns)
    })?;
    input_columns.extend(&chosen.baseline);
    let inputs = read_numbers(&frame, &input_columns, flag_as_digit, options, &mut findings)?;

    let of_rows = ids.codes.iter().copied().enumerate();
    let (label_columns, described) =
        labels.describing(chosen.labels.as_deref(), &roles.free(), of_rows, ids.values.len())?;
    roles.give(&frame, &label_columns, Role::Label)?;
    findings
        .decisions
        .extend(labels.decisions(&[found.columns.as_slice(), &label_columns].concat()));

    let mut account = frame.account(Layout::Down, |column| roles.of(column));
    account.dates = dated.dates.style;
    account.decimal = numbers.iter().find_map(|column| column.decimal);
    findings.decide(numbers.iter_mut().find_map(|column| column.guess.take()));
    findings.take_from(&mut dated.dates);
    let unused = list(frame.passed_over(&account), 6);
    if !unused.is_empty() && options.y.is_none() {
        findings.notes.push(format!("Not used: {unused}."));
    }
    for &column in &chosen.baseline {
        let name = quoted(&frame.columns[column].name);
        findings
            .notes
            .push(format!("{name} is the baseline: models forecast the deviations from it."));
    }
    let (decisions, notes) =
        findings.finish(&frame, frame.rows.len() * numbers.len(), &mut account)?;

    // Items at irregular times are sales, and their prices add up.
    let lists_sales = are_events
        && found.columns.iter().any(|&column| frame.columns[column].hint == Some(Hint::Item));
    let input = |(column, read): (&usize, NumberColumn)| Input {
        name: frame.columns[*column].name.as_str().into(),
        role: if chosen.baseline.contains(column) { InputRole::Baseline } else { InputRole::Given },
        values: read.values,
    };
    let observations = Observations {
        measures: measures(
            &frame,
            &value_columns,
            numbers,
            &ids,
            found.is_regular && !is_log && !lists_sales,
        ),
        ids,
        id_columns: frame.names(&found.columns),
        labels: described,
        time: dated.codes,
        dates: dated.dates,
        inputs: input_columns.iter().zip(inputs).map(input).collect(),
        is_log,
        has_unlike_measures: false,
        decisions,
        notes,
        rows: frame.rows,
    };
    Ok((observations, account))
}

/// From the `chosen` columns, or guessed ones, or the heading that each row stands under.
fn read_ids<'a>(
    frame: &Frame<'a>,
    labels: &Labels<'_, 'a>,
    chosen: Option<&[usize]>,
    roles: &mut Roles,
    dated: Option<&mut DatedRows<'a>>,
) -> Result<Ids<'a>, Problem> {
    let times = dated.as_deref().map(DatedRows::times);
    if let Some(columns) = chosen {
        return Ok(Ids::of_columns(labels, columns, times));
    }
    let guessed = ids::guess(frame, labels, roles, times);
    match dated.and_then(|dated| dated.headings.take()) {
        Some(headings) if guessed.levels.values.len() == 1 => Ok(Ids::of_headings(headings)),
        _ => roles.give(frame, &guessed.columns, Role::Id).map(|()| guessed),
    }
}

fn read_numbers<'a>(
    frame: &Frame<'a>,
    columns: &[usize],
    respell: impl Fn(&'a str) -> &'a str + Copy,
    options: &ReadOptions,
    findings: &mut Findings,
) -> Result<Vec<NumberColumn>, Problem> {
    let customary = std::cell::LazyCell::new(|| frame.customary_decimal());
    let named =
        |&column: &usize| (frame.columns[column].name.as_str(), frame.cells(column).map(respell));
    let mut all =
        NumberColumn::read_all(columns.iter().map(named).collect(), options.decimal, || {
            *customary
        })?;
    for (numbers, &column) in all.iter().zip(columns) {
        numbers.bad.iter().for_each(|&position| findings.bad_number(frame.rows[position], column));
    }
    // One column's note stands for those of the others.
    if let Some(noted) = all.iter_mut().find(|numbers| !numbers.notes.is_empty()) {
        findings.notes.append(&mut noted.notes);
    }
    Ok(all)
}

/// With no value column, the rows are counted. Only rows that `are_readings`, and no orders, can hold a level.
fn measures<T>(
    frame: &Frame,
    columns: &[usize],
    numbers: Vec<NumberColumn>,
    ids: &Levels<T>,
    are_readings: bool,
) -> Vec<Measure> {
    if columns.is_empty() {
        return vec![Measure::counting(ids)];
    }
    // Series side by side cannot leave a row out. A series on its own could have.
    let is_unknown = |cell: &str| columns.len() == 1 || !is_void(cell);
    let measure = |(&column, numbers): (&usize, NumberColumn)| {
        let name = &frame.columns[column].name;
        let cell = |record: usize| frame.table.cell(frame.rows[record] as usize, column);
        let is_level = are_readings && columns.len() == 1 && names_level(name);
        let measure = Measure::new(name, numbers, ids, cell, is_unknown);
        let are_shares = frame.table.lacks_formats && measure.holds_fractions();
        measure.with_rates_if(is_level || are_shares || names_rate(name))
    };
    columns.iter().zip(numbers).map(measure).collect()
}
