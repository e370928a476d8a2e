//! The holiday rules against the lists of the Python packages holidays 0.111 and dateutil.

use std::collections::BTreeSet;

use lookback_series::{Calendar, Holiday, Holidays, Interval, Periods, Stamp, Standing, Stretch};

#[test]
fn federal_holidays_and_easter_match_an_independent_list() {
    let mut found = BTreeSet::new();
    for holiday in Holidays::US
        .iter()
        .filter(|&one| one.standing() != Standing::Trading || one == Holiday::Easter)
    {
        for (day, observed) in
            (1990..=2051).filter_map(|year| holiday.day(year).zip(holiday.observed(year)))
        {
            let line = |day, kind| format!("{},{holiday},{kind}", Stamp::from_day(day).iso_date());
            found.extend(
                [Some(line(day, "day")), (observed != day).then(|| line(observed, "observed"))]
                    .into_iter()
                    .flatten(),
            );
        }
    }
    found.retain(|line| ("1990".."2051").contains(&line.as_str()));
    assert_eq!(found, include_str!("us_holidays.csv").lines().map(String::from).collect());
}

#[test]
fn trading_holidays_keep_their_distance_from_the_others() {
    for year in 1990..=2050 {
        let gap = |from: Holiday, to: Holiday| to.day(year).unwrap() - from.day(year).unwrap();
        let pairs = [
            (Holiday::GoodFriday, Holiday::Easter),
            (Holiday::Thanksgiving, Holiday::BlackFriday),
            (Holiday::ChristmasEve, Holiday::Christmas),
            (Holiday::Christmas, Holiday::NewYearsEve),
        ];
        assert_eq!(pairs.map(|(from, to)| gap(from, to)), [2, 1, 1, 6], "{year}");
    }
}

#[test]
fn each_holiday_can_be_switched_off() {
    for holiday in Holidays::US.iter() {
        let set: Holidays = format!("us, -{}", holiday.keyword().to_uppercase()).parse().unwrap();
        assert_eq!(
            (set.iter().count(), set.contains(holiday), set.to_string().parse()),
            (15, false, Ok(set))
        );
    }
    assert!("UK".parse::<Holidays>().unwrap_err().contains("events"));
}

#[test]
fn a_closed_day_lies_in_no_period() {
    let (calendar, friday) =
        (Calendar::from(Interval::WEEKDAY), Stamp::from_date(2024, 3, 1).unwrap());
    let stretch = Stretch { calendar, periods: Periods::new(calendar.period(friday), 5) };
    assert_eq!(
        [0, 1, 2, 3, 30].map(|days| Vec::from_iter(stretch.on(friday.day() + days))),
        [vec![0], vec![], vec![], vec![1], vec![]]
    );
}
