//! The LFG bucket set against the figures of its paper.

use fixbase_arith::words;

use crate::curves::bls12_381::G1;
use crate::point::Weierstrass;
use crate::recode::lfg::{BucketSet, top_digit};
use crate::recode::{Grid, Recoding};

/// The set of the paper, whose scalars are not centred.
fn of_the_paper(window: u32) -> Vec<u32> {
    let top = words::bits_at(&G1::SPEC.order.value, (255_u32.div_ceil(window) - 1) * window);
    BucketSet::new(window, top as u32).weights
}

#[test]
fn sizes_are_those_of_table_ii() {
    let sizes = [10, 11, 12, 13, 14, 16, 18, 19, 20].map(|window| of_the_paper(window).len());
    assert_eq!(sizes, [218, 427, 857, 1725, 3417, 18343, 54618, 109244, 220931]);
}

#[test]
fn members_are_the_known_ones() {
    assert_eq!(of_the_paper(6), [0, 1, 4, 5, 6, 7, 9, 11, 13, 16, 17, 19, 20, 23, 28, 29]);
    assert_eq!(of_the_paper(10).iter().sum::<u32>(), 49667);
    assert_eq!(of_the_paper(14).iter().sum::<u32>(), 12590620);
}

#[test]
fn a_window_that_divides_255_is_useless_unless_scalars_are_centred() {
    for window in [15, 17] {
        assert_eq!((of_the_paper(window).len() * 100) >> window, 52);
    }
}

#[test]
fn glv_halves_have_a_set_of_their_own() {
    let grid = Grid {
        spec: G1::SPEC,
        recoding: Recoding::Lfg,
        window: 13,
        sets: 1,
        spacing: crate::layout::Spacing::even(13),
        glv: true,
    };
    assert_eq!(BucketSet::new(13, top_digit(&grid)).weights.len(), 1764);
}

#[test]
fn every_digit_has_a_form_and_no_gap_is_above_six() {
    for window in 1..=16 {
        let q = 1 << window;
        for top in [0, 1, q / 7, q / 2 - 1].into_iter().filter(|&top| top < q / 2) {
            let set = BucketSet::new(window, top);
            assert!(set.weights.windows(2).all(|pair| pair[1] - pair[0] <= 6));
            for (bits, carry) in (0..q).flat_map(|bits| [(bits, false), (bits, true)]) {
                let digit = bits + u32::from(carry);
                let mut form = [digit];
                set.look_up(&mut form);
                let (member, multiplier, carry) = BucketSet::unpack(form[0]);
                let carries = carry == 1;
                let product = multiplier * set.weights[member as usize];
                assert_eq!(if carries { q - product } else { product }, digit, "window {window}");
                assert!(!carries || bits > top, "the leading digit {digit} carries at window {window}");
            }
        }
    }
}
