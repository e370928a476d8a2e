mod common;

use common::assert_close;
use lookback_models::ModelSpec;
use lookback_series::Window;

/// Worked by hand from the formulas in Hyndman and Athanasopoulos, sections 5.2 and 5.5.
#[test]
fn forecasts_and_errors_match_the_textbook() {
    let values = [2.0, 6.0, 3.0, 9.0, 6.0];
    let (plain, seasonal, drift) = (70.0 / 4.0, 19.0 / 3.0, 66.0 / 3.0);
    let expected = [
        ("naive", [6.0, 6.0, 6.0], [plain, 2.0 * plain, 3.0 * plain]),
        ("snaive", [9.0, 6.0, 9.0], [seasonal, seasonal, 2.0 * seasonal]),
        ("drift", [7.0, 8.0, 9.0], [1.0, 2.0, 3.0].map(|lead| drift * lead * (1.0 + lead / 4.0))),
    ];
    for (name, forecast, variances) in expected {
        let mut model = name.parse::<ModelSpec>().unwrap().build();
        let fit = model.fit(Window::plain(&values, 2, 3)).unwrap();
        assert_close(name, fit.forecast(), &forecast, 1e-12);
        assert_close(
            name,
            &[0, 1, 2].map(|lead| fit.distribution().standard_error(lead).powi(2)),
            &variances,
            1e-12,
        );
    }
}
