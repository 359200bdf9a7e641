//! A report as an SVG picture. It has no background, and its colours are mid-tones, so that it
//! reads on light and dark pages alike.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::entrants::Algorithm;
use super::findings::Report;
use super::measure::Row;
use super::sweep::Axis;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const CHART_WIDTH: u32 = 750;
const HEIGHT: u32 = 540;
const TITLE_HEIGHT: u32 = 64;
/// SVG text cannot be measured here, so the legend allows this much for each letter.
const LETTER_WIDTH: u32 = 8;
const LEGEND_LINE: i32 = 20;
const MOST_LABELS: usize = 11;
const CHOICE: &str = "the planner's choice";
/// It has a contrast above 4 to 1 on both white and near-black.
const INK: RGBColor = RGBColor(0x76, 0x7c, 0x85);
/// Those of the five methods come first.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x9a, 0x6b, 0xd8),
    RGBColor(0x1f, 0x87, 0xe5),
    RGBColor(0xe0, 0x6c, 0x00),
    RGBColor(0xd6, 0x4f, 0x9b),
    RGBColor(0x14, 0x9e, 0x73),
    RGBColor(0xb0, 0x8f, 0x00),
    RGBColor(0xe0, 0x3c, 0x3c),
    RGBColor(0x18, 0xa3, 0xb8),
];

pub fn svg(report: &Report) -> Result<String> {
    let lines = lines(report);
    let longest = lines.iter().map(|line| line.algorithm.to_string().len()).fold(CHOICE.len(), usize::max);
    let size = (CHART_WIDTH + 40 + LETTER_WIDTH * longest as u32, HEIGHT);

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let (title, body) = page.split_vertically(TITLE_HEIGHT);
    let (chart, legend) = body.split_horizontally(CHART_WIDTH);
    title.draw_text(&report.title(), &font(23), (72, 18))?;
    title.draw_text(&report.machine(), &font(17), (72, 44))?;
    draw_chart(&chart, report, &lines)?;
    draw_legend(&legend, report, &lines)?;
    page.present()?;
    drop((page, title, body, chart, legend));
    Ok(svg)
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center))
}

/// One algorithm's speeds. The steps of the sweep are evenly spaced, at x = 0, 2, 4 and so on,
/// which leaves half a step of margin at each end.
struct Line {
    algorithm: Algorithm,
    colour: RGBColor,
    /// The length of a dash and of the gap after it. The eight colours come round in three patterns.
    dashes: (u32, u32),
    points: Vec<(i32, f64)>,
}

fn steps(report: &Report) -> impl Iterator<Item = (i32, &[Row])> {
    (0..).step_by(2).zip(report.rows.chunk_by(|a, b| a.entrant.step == b.entrant.step))
}

fn speeds(report: &Report, wanted: impl Fn(&Row) -> bool) -> Vec<(i32, f64)> {
    steps(report).filter_map(|(x, rows)| Some((x, rows.iter().find(|row| wanted(row))?.speed()))).collect()
}

fn lines(report: &Report) -> Vec<Line> {
    let last = steps(report).last().map_or(0, |(x, _)| x);
    let line = |(index, algorithm): (usize, Algorithm)| {
        let mut points = speeds(report, |row| row.entrant.contender.algorithm() == algorithm);
        let (_, speed) = *points.first()?;
        // A classical algorithm is measured once, and is as fast in every budget.
        if matches!(algorithm, Algorithm::Classical(_)) && report.axis == Axis::Budget {
            points.push((last, speed));
        }
        let dashes = [(CHART_WIDTH, 0), (9, 4), (3, 3)][index / COLOURS.len() % 3];
        Some(Line { algorithm, colour: COLOURS[index % COLOURS.len()], dashes, points })
    };
    let mut lines: Vec<_> = Algorithm::all().enumerate().filter_map(line).collect();
    // The legend lists them as they stand at their right ends.
    let end = |line: &Line| line.points[line.points.len() - 1].1;
    lines.sort_by(|a, b| end(b).total_cmp(&end(a)));
    lines
}

fn draw_chart(area: &Area, report: &Report, lines: &[Line]) -> Result<()> {
    let labels: Vec<_> = steps(report).map(|(_, rows)| report.axis.label(&rows[0].entrant.step)).collect();
    let (right, thinning) = (2 * labels.len() as i32 - 1, 2 * labels.len().div_ceil(MOST_LABELS) as i32);
    let top = 1.08 * report.rows.iter().map(Row::speed).fold(1.0, f64::max);
    let mut chart = ChartBuilder::on(area)
        .margin(8)
        .x_label_area_size(48)
        .y_label_area_size(64)
        .build_cartesian_2d(-1..right, 0.0..top)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .set_all_tick_mark_size(0)
        .set_tick_mark_size(LabelAreaPosition::Bottom, 4)
        .set_tick_mark_size(LabelAreaPosition::Left, 4)
        .y_max_light_lines(0)
        .bold_line_style(INK.mix(0.25))
        .axis_style(TRANSPARENT)
        .label_style(font(16))
        .axis_desc_style(font(18))
        .x_labels(2 * labels.len() + 1)
        .x_label_formatter(&|&x| {
            if x % thinning == 0 { labels[x as usize / 2].clone() } else { String::new() }
        })
        .x_desc(match report.axis {
            Axis::Budget => "Table budget",
            Axis::Scratch => "Scratch",
            Axis::Points => "Bases",
            Axis::Window => "Window, in bits",
            Axis::ScalarBits => "Scalar width, in bits",
            Axis::Threads => "Threads",
        })
        .y_label_formatter(&|speed| format!("{}×", (speed * 100.0).round() / 100.0))
        .y_desc(format!("Speed against {} on one thread", report.peer))
        .draw()?;

    chart.draw_series(LineSeries::new([(-1, 1.0), (right, 1.0)], INK.stroke_width(2)))?;
    for Line { colour, dashes, points, .. } in lines.iter().rev() {
        chart.draw_series(DashedLineSeries::new(
            points.clone(),
            dashes.0,
            dashes.1,
            colour.stroke_width(2),
        ))?;
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    chart.draw_series(speeds(report, |row| row.entrant.chosen).into_iter().map(ring))?;
    Ok(())
}

/// The mark of the planner's choice.
fn ring<P>(centre: P) -> Circle<P, i32> {
    Circle::new(centre, 8, INK.stroke_width(2))
}

fn draw_legend(area: &Area, report: &Report, lines: &[Line]) -> Result<()> {
    let mut heights = (1..).map(|line| line * LEGEND_LINE - 6);
    let mut caption = |name: &str| -> Result<i32> {
        let y = heights.next().unwrap_or_default();
        area.draw_text(name, &font(16), (40, y))?;
        Ok(y)
    };
    for Line { algorithm, colour, dashes, .. } in lines {
        let y = caption(&algorithm.to_string())?;
        area.draw(&DashedPathElement::new([(6, y), (34, y)], dashes.0, dashes.1, colour.stroke_width(2)))?;
    }
    let y = caption(report.peer)?;
    area.draw(&PathElement::new([(6, y), (34, y)], INK.stroke_width(2)))?;
    if report.rows.iter().any(|row| row.entrant.chosen) {
        area.draw(&ring((20, caption(CHOICE)?)))?;
    }
    Ok(())
}
