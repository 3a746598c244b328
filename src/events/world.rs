//! The outlines of the countries, and where events lie among them.

use std::sync::LazyLock;

use super::Outbreak;

/// A longitude and a latitude, in degrees.
pub type Position = (f64, f64);

pub static OUTLINES: LazyLock<Vec<Vec<Position>>> = LazyLock::new(|| {
    let ring = |line: &str| {
        let numbers = Vec::from_iter(
            line.split(' ')
                .map(|it| it.parse::<i32>().expect("the asset holds numbers")),
        );
        let walk = |at: &mut (i32, i32), step: &[i32]| {
            *at = (at.0 + step[0], at.1 + step[1]);
            Some((f64::from(at.0) / 10.0, f64::from(at.1) / 10.0))
        };
        numbers.chunks(2).scan((0, 0), walk).collect()
    };
    include_str!("../../assets/map/outlines.txt")
        .lines()
        .map(ring)
        .collect()
});

/// A part of the world.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub west_east: [f64; 2],
    pub south_north: [f64; 2],
}

impl Window {
    pub const INHABITED: Self = Self {
        west_east: [-170.0, 180.0],
        south_north: [-56.0, 76.0],
    };

    /// One that holds all `positions` with room around them, and is `ratio` times as wide as tall.
    pub fn around(positions: impl Iterator<Item = Position> + Clone, ratio: f64) -> Self {
        const LEAST_HEIGHT: f64 = 16.0;
        let span = |of: fn(Position) -> f64| {
            let values = positions.clone().map(of);
            values.clone().reduce(f64::min).zip(values.reduce(f64::max))
        };
        let Some(((west, east), (south, north))) = span(|it| it.0).zip(span(|it| it.1)) else {
            return Self::INHABITED;
        };
        let half = (1.25 * (north - south).max((east - west) / ratio)).max(LEAST_HEIGHT) / 2.0;
        let (x, y) = (west.midpoint(east), south.midpoint(north));
        match half * ratio < 130.0 && half < 60.0 {
            true => Self {
                west_east: [x - half * ratio, x + half * ratio],
                south_north: [y - half, y + half],
            },
            false => Self::INHABITED,
        }
    }

    /// How far a position lies from the left and from the top, each from 0 to 1 if it is inside.
    pub fn place(&self, (longitude, latitude): Position) -> (f64, f64) {
        let along = |at: f64, [from, to]: [f64; 2]| (at - from) / (to - from);
        (
            along(longitude, self.west_east),
            1.0 - along(latitude, self.south_north),
        )
    }

    /// The outlines that may show in it.
    pub fn outlines(self) -> impl Iterator<Item = &'static [Position]> {
        let reaches = move |ring: &&Vec<Position>| {
            let any = |test: fn((f64, f64)) -> bool| ring.iter().any(|&it| test(self.place(it)));
            any(|it| it.0 > 0.0)
                && any(|it| it.0 < 1.0)
                && any(|it| it.1 > 0.0)
                && any(|it| it.1 < 1.0)
        };
        OUTLINES.iter().filter(reaches).map(Vec::as_slice)
    }
}

/// The event's provinces and towns whose positions are known, the most named first.
pub fn towns(outbreak: &Outbreak) -> Vec<(&str, Position)> {
    let localities = outbreak.localities().into_iter();
    localities
        .filter_map(|it| Some((it.name.as_str(), it.longitude.zip(it.latitude)?)))
        .collect()
}

/// The position of its country.
pub fn centre(outbreak: &Outbreak) -> Option<Position> {
    let (latitude, longitude) = outbreak.place.known()?.position()?;
    Some((longitude, latitude))
}
