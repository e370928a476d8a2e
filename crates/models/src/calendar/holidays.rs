//! The terms of the holidays: each on its own with the days around it, and the major ones pooled.

use lookback_series::{Holiday, Holidays, Stamp, Standing, Stretch, words::count};

use super::terms::{EXPECTED, LIKELY, POSSIBLE, Role, Term};
use crate::{Setup, with_events::event_columns};

/// How many days before and after a holiday may feel it.
const REACH: i64 = 3;
const MAJOR_REACH: i64 = 5;

pub(super) const MAJOR: &str = "A major holiday";

const ON_THE_DAY: Role = Role::Occasion { is_holiday: true };
const NEARBY: Role = Role::Nearby { is_holiday: true };

fn is_weekend(day: i64) -> bool {
    Stamp::from_day(day).is_weekend()
}

/// Unless the user chose, days have the US holidays, and longer periods none.
pub(super) fn chosen(stretch: &Stretch, setup: &Setup) -> Holidays {
    setup.events.holidays.unwrap_or(if stretch.calendar.week().is_some() {
        Holidays::US
    } else {
        Holidays::NONE
    })
}

/// The working days off for the holidays of one standing.
pub(super) fn days_off(stretch: &Stretch, holidays: Holidays, standing: Standing) -> Vec<i64> {
    let own = holidays.iter().filter(|holiday| holiday.standing() == standing);
    own.flat_map(|holiday| stretch.years().filter_map(move |year| holiday.observed(year))).collect()
}

pub(super) fn terms(stretch: &Stretch, setup: &Setup) -> Vec<Term> {
    let holidays = chosen(stretch, setup);
    if stretch.calendar.week().is_none() {
        let columns = event_columns(stretch, holidays, &Setup::default()).into_iter();
        return columns
            .map(|(name, values)| Term::dense(name, ON_THE_DAY, values, EXPECTED))
            .collect();
    }
    let dates = |holiday: Holiday| {
        stretch.years().filter_map(move |year| holiday.day(year).zip(holiday.observed(year)))
    };
    let mut taken: Vec<i64> =
        holidays.iter().flat_map(dates).flat_map(|(day, observed)| [day, observed]).collect();
    taken.sort_unstable();
    let is_free = |day: &i64| taken.binary_search(day).is_err();
    let mut terms = Vec::new();
    let mut add =
        |name: &dyn Fn() -> String, role, days: &mut dyn Iterator<Item = i64>, t_threshold| {
            let times: Vec<usize> = days.flat_map(|day| stretch.on(day)).collect();
            terms.extend((!times.is_empty()).then(|| Term::at(name(), role, times, t_threshold)));
        };

    let majors =
        || holidays.iter().filter(|holiday| holiday.standing() == Standing::Major).flat_map(dates);
    add(&|| MAJOR.into(), ON_THE_DAY, &mut majors().map(|(_, observed)| observed), EXPECTED);
    add(
        &|| format!("{MAJOR} on a weekend"),
        ON_THE_DAY,
        &mut majors().map(|(day, _)| day).filter(|&day| is_weekend(day)),
        EXPECTED,
    );
    add(
        &|| format!("{MAJOR}, kept on another day"),
        ON_THE_DAY,
        &mut majors().filter(|(day, observed)| day != observed).map(|(_, observed)| observed),
        EXPECTED,
    );
    // By the weekdays that the day off may fall on, from 1 for Monday, and the days from it.
    let around: [(&str, &[(u8, i64)]); 6] = [
        ("The Friday before a holiday", &[(1, -3)]),
        ("The Monday after a holiday", &[(5, 3), (4, 4)]),
        ("The day before a holiday", &[(2, -1), (3, -1), (4, -1), (5, -1)]),
        ("The day after a holiday", &[(1, 1), (2, 1), (3, 1), (4, 1)]),
        ("A day between a holiday and a weekend", &[(2, -1), (4, 1)]),
        ("A holiday weekend", &[(1, -2), (1, -1), (4, 2), (4, 3), (5, 1), (5, 2)]),
    ];
    for (name, offsets) in around {
        let near = |(_, off): (i64, i64)| {
            offsets
                .iter()
                .filter(move |(weekday, _)| *weekday == Stamp::from_day(off).weekday())
                .map(move |(_, offset)| off + offset)
        };
        add(&|| name.into(), NEARBY, &mut majors().flat_map(near).filter(is_free), EXPECTED);
    }

    for holiday in holidays.iter() {
        let name = holiday.name();
        let has_workdays = holiday != Holiday::Easter;
        add(
            &|| name.into(),
            ON_THE_DAY,
            &mut dates(holiday)
                .map(|(_, observed)| observed)
                .filter(|&day| is_weekend(day) != has_workdays),
            EXPECTED,
        );
        add(
            &|| format!("{name} on a weekend"),
            ON_THE_DAY,
            &mut dates(holiday).map(|(day, _)| day).filter(|&day| has_workdays && is_weekend(day)),
            POSSIBLE,
        );
        // The eves and the day after Thanksgiving are themselves the days around another.
        let is_central = holiday.standing() != Standing::Trading || holiday == Holiday::Easter;
        let reach = if holiday.standing() == Standing::Major { MAJOR_REACH } else { REACH };
        for offset in (-reach..=reach).filter(|&offset| offset != 0 && is_central) {
            let label = || {
                format!(
                    "{name}, {} {}",
                    count(offset.unsigned_abs() as usize, "day"),
                    if offset < 0 { "before" } else { "after" }
                )
            };
            let days = dates(holiday).map(|(day, _)| day + offset).filter(is_free);
            add(&label, NEARBY, &mut days.clone().filter(|&day| !is_weekend(day)), LIKELY);
            add(
                &|| format!("{} on a weekend", label()),
                NEARBY,
                &mut days.filter(|&day| is_weekend(day)),
                LIKELY,
            );
        }
    }
    terms
}
