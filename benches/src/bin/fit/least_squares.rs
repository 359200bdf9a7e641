//! Least squares with no negative coefficient.

/// The prices p ≥ 0 that bring each row's Σ row[i]·p[i] closest to 1, by coordinate descent.
pub fn fit(rows: &[Vec<f64>]) -> Vec<f64> {
    let mut prices = vec![0.0; rows[0].len()];
    let mut residuals = vec![1.0; rows.len()];
    for _ in 0..20_000 {
        for (column, price) in prices.iter_mut().enumerate() {
            let norm: f64 = rows.iter().map(|row| row[column] * row[column]).sum();
            let pull: f64 = rows.iter().zip(&residuals).map(|(row, residual)| row[column] * residual).sum();
            let step = if norm > 0.0 { (pull / norm).max(-*price) } else { 0.0 };
            *price += step;
            for (residual, row) in residuals.iter_mut().zip(rows) {
                *residual -= step * row[column];
            }
        }
    }
    prices
}

/// The root mean square of the relative errors that `prices` leave.
pub fn error(rows: &[Vec<f64>], prices: &[f64]) -> f64 {
    let miss = |row: &Vec<f64>| row.iter().zip(prices).map(|(count, price)| count * price).sum::<f64>() - 1.0;
    (rows.iter().map(|row| miss(row).powi(2)).sum::<f64>() / rows.len() as f64).sqrt()
}

#[test]
fn exact_prices_are_found_and_none_is_negative() {
    let prices = fit(&[vec![0.5, 0.0], vec![0.25, 0.1], vec![0.0, 0.2]]);
    assert!((prices[0] - 2.0).abs() < 1e-9 && (prices[1] - 5.0).abs() < 1e-9);
    assert_eq!(fit(&[vec![1.0, 0.0], vec![2.0, 1.0]])[1], 0.0);
}
