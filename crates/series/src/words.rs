//! Numbers, counts and lists as they stand in a sentence.

/// As "14,448".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As "1,234.50". Empty for NaN.
pub fn decimals(value: f64, places: usize) -> String {
    let text = format!("{:.places$}", value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let sign =
        if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    match whole.parse() {
        Ok(whole) => format!("{sign}{}{fraction}", grouped(whole)),
        Err(_) if value.is_nan() => String::new(),
        Err(_) => format!("{value:.3e}"),
    }
}

/// With three significant digits, or all its whole ones.
pub fn number(value: f64) -> String {
    let places = [100.0, 10.0, 1.0, 0.1, 0.01, 0.001]
        .iter()
        .position(|&size| value.abs() >= size || value == 0.0);
    places.map_or_else(
        || if value.is_nan() { String::new() } else { format!("{value:.2e}") },
        |places| decimals(value, places),
    )
}

/// As "= 0.032" or "< 0.001", to follow a "p".
pub fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { format!("= {p:.3}") }
}

/// As "1 row", "2,500 rows" or "3 series".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 || noun.ends_with('s') { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number as u64))
}

/// As "a, b, c and 4 more".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{} more", grouped(more as u64))),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A user's text in quotation marks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(count(1, "row"), "1 row");
        assert_eq!(count(1_002_003, "row"), "1,002,003 rows");
        assert_eq!(
            [1234.56, -12.345, 0.012_34, 0.0, 1.5e-7].map(number),
            ["1,235", "-12.3", "0.0123", "0", "1.50e-7"]
        );
        assert_eq!([-0.001, 1234.5].map(|value| decimals(value, 2)), ["0.00", "1,234.50"]);
        assert_eq!(count(3, "series"), "3 series");
        assert_eq!(list(["a"], 3), "a");
        assert_eq!(list(["a", "b", "c"], 3), "a, b and c");
        assert_eq!(list(1..=9, 2), "1, 2 and 7 more");
    }
}
