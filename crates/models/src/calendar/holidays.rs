//! The terms of the holidays: each on its own with the days around it, and the major ones pooled.

use lookback_series::{Holiday, Holidays, Stamp, Standing, Stretch};

use super::terms::{EXPECTED, LIKELY, POSSIBLE, Role, Term};
use crate::{AroundHoliday, Setup, TermName, design::holiday_column};

/// How many days before and after a holiday may feel it. Fitted.
const REACH: i64 = 3;
const MAJOR_REACH: i64 = 5;

/// By the weekdays that the day off may fall on, from 1 for Monday, and the days from it.
const AROUND: [(AroundHoliday, &[(u8, i64)]); 6] = [
    (AroundHoliday::FridayBefore, &[(1, -3)]),
    (AroundHoliday::MondayAfter, &[(5, 3), (4, 4)]),
    (AroundHoliday::DayBefore, &[(2, -1), (3, -1), (4, -1), (5, -1)]),
    (AroundHoliday::DayAfter, &[(1, 1), (2, 1), (3, 1), (4, 1)]),
    (AroundHoliday::BridgeDay, &[(2, -1), (4, 1)]),
    (AroundHoliday::Weekend, &[(1, -2), (1, -1), (4, 2), (4, 3), (5, 1), (5, 2)]),
];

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
        let term = |holiday: Holiday| {
            let name = TermName::Holiday { holiday, offset: 0, on_weekend: false };
            Some(Term::dense(name, Role::Holiday, holiday_column(stretch, holiday)?, EXPECTED))
        };
        return holidays.iter().filter_map(term).collect();
    }
    let dates = |holiday: Holiday| {
        stretch.years().filter_map(move |year| holiday.day(year).zip(holiday.observed(year)))
    };
    let mut taken: Vec<i64> =
        holidays.iter().flat_map(dates).flat_map(|(day, observed)| [day, observed]).collect();
    taken.sort_unstable();
    let is_free = |day: &i64| taken.binary_search(day).is_err();
    let mut terms = Vec::new();
    let mut add = |name, role, days: &mut dyn Iterator<Item = i64>, t_threshold| {
        let times: Vec<usize> = days.flat_map(|day| stretch.on(day)).collect();
        if !times.is_empty() {
            terms.push(Term::at(name, role, times, t_threshold));
        }
    };

    let majors =
        || holidays.iter().filter(|holiday| holiday.standing() == Standing::Major).flat_map(dates);
    let mut observed = majors().map(|(_, observed)| observed);
    add(TermName::MajorHoliday, Role::Holiday, &mut observed, EXPECTED);
    let mut on_weekends = majors().map(|(day, _)| day).filter(|&day| is_weekend(day));
    add(TermName::MajorHolidayOnWeekend, Role::Holiday, &mut on_weekends, EXPECTED);
    let mut moved =
        majors().filter(|(day, observed)| day != observed).map(|(_, observed)| observed);
    add(TermName::MajorHolidayMoved, Role::Holiday, &mut moved, EXPECTED);
    for (around, offsets) in AROUND {
        let near = |(_, off): (i64, i64)| {
            offsets
                .iter()
                .filter(move |(weekday, _)| *weekday == Stamp::from_day(off).weekday())
                .map(move |(_, offset)| off + offset)
        };
        let mut days = majors().flat_map(near).filter(is_free);
        add(TermName::AroundHoliday(around), Role::NearHoliday, &mut days, EXPECTED);
    }

    for holiday in holidays.iter() {
        let name = |offset, on_weekend| TermName::Holiday { holiday, offset, on_weekend };
        let has_workdays = holiday != Holiday::Easter;
        let observed = dates(holiday).map(|(_, observed)| observed);
        let mut usual = observed.filter(|&day| is_weekend(day) != has_workdays);
        add(name(0, false), Role::Holiday, &mut usual, EXPECTED);
        let mut on_weekends =
            dates(holiday).map(|(day, _)| day).filter(|&day| has_workdays && is_weekend(day));
        add(name(0, true), Role::Holiday, &mut on_weekends, POSSIBLE);
        // The eves and the day after Thanksgiving are themselves the days around another.
        let is_central = holiday.standing() != Standing::Trading || holiday == Holiday::Easter;
        let reach = if holiday.standing() == Standing::Major { MAJOR_REACH } else { REACH };
        for offset in (-reach..=reach).filter(|&offset| offset != 0 && is_central) {
            for on_weekend in [false, true] {
                let days = dates(holiday).map(|(day, _)| day + offset).filter(is_free);
                let mut days = days.filter(|&day| is_weekend(day) == on_weekend);
                add(name(offset, on_weekend), Role::NearHoliday, &mut days, LIKELY);
            }
        }
    }
    terms
}
