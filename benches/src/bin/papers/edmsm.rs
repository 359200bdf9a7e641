//! Botrel and El Housni: twisted Edwards buckets on BLS12-377, against XYZZ buckets with the same
//! signed digits and field arithmetic (Section 4), and both against arkworks (Figure 3).

use fixbase::Method;
use fixbase::ark06::Bls12_377 as C;
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::tables::{builder, job};

use crate::{Options, cut, heading, race, row, time};

/// log₂ n, and the window with the fewest additions.
const SIZES: [(u32, u32); 6] = [(8, 6), (10, 8), (12, 10), (14, 11), (16, 13), (18, 15)];
const LARGEST_BY_DEFAULT: u32 = 16;

pub fn run(Options { kernel, full }: Options) {
    if !cfg!(all(target_feature = "adx", target_feature = "bmi2")) {
        println!("\narkworks runs without its assembly: see RUSTFLAGS in docs/papers.md.");
    }
    heading(
        "Edwards buckets against XYZZ buckets",
        &[
            "n",
            "Window",
            "arkworks",
            "XYZZ",
            "Edwards",
            "Edwards against XYZZ",
            "XYZZ against arkworks",
            "Edwards against arkworks",
            "Planner, no table",
        ],
    );
    for (log_count, window) in
        SIZES.into_iter().filter(|&(log_count, _)| full || log_count <= LARGEST_BY_DEFAULT)
    {
        let (bases, inputs) = (C::bases(1 << log_count), Inputs::<C>::new(1 << log_count));
        let [xyzz, edwards] = [false, true].map(|edwards| {
            let builder =
                builder::<C>(kernel, u64::MAX).method(Method::Bgmw).rows(1).window(window).glv(false);
            builder.edwards(edwards).build(&bases).unwrap().streaming(true)
        });
        let planned = builder::<C>(kernel, 0).build(&bases).unwrap();
        // Scalars are plain integers, as in the paper: every window would convert a field element again.
        let [xyzz, edwards] = &mut [&xyzz, &edwards]
            .map(|table| |counter| table.msm_bytes(inputs.bytes(counter).as_chunks().0).unwrap());
        let [arkworks, xyzz, edwards, planned] =
            race([&mut C::peer_msm(&bases, &inputs), xyzz, edwards, &mut job(&planned, &inputs)]);
        row(&[
            format!("2^{log_count}"),
            window.to_string(),
            time(&arkworks),
            time(&xyzz),
            time(&edwards),
            cut(&edwards, &xyzz),
            cut(&xyzz, &arkworks),
            cut(&edwards, &arkworks),
            time(&planned),
        ]);
    }
    row(&["Published, 2^16", "", "", "", "", "30%", "33%", "45%", ""].map(String::from));
    row(&["Published, 2^8 to 2^18", "", "", "", "", "", "20 to 35%", "40 to 47%", ""].map(String::from));
}
