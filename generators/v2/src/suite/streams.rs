//! The kinds of test that a suite is made of, each as an endless or finite stream.

use crate::attempt::Cases;
use crate::drawer::Drawer;
use crate::menu::corners::{Corner, corners};
use crate::menu::covering::Covering;
use crate::shape::{Shape, Weighing};
use crate::style::FULL_SIZE;

const MEDIUM_SCALES: [i128; 6] = [300, 60, 2000, 30, 1000, 120];
const SMALL_SCALES: [i128; 10] = [5, 8, 4, 12, 6, 3, 10, 7, 20, 15];
/// What grown tests aim for, in turn.
const GROWN_SCALES: [i128; 5] = [FULL_SIZE, 12, FULL_SIZE, 300, 20];
/// Growing a test asks the validators dozens of times.
const MAX_GROWN: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Every input, or every test case, if there are few enough.
    Whole,
    Corners,
    Large,
    /// Only where drawn tests are mostly refused.
    Grown,
    Tiny,
    Medium,
    Small,
}

impl Stream {
    pub const ALL: [Self; 7] = [
        Self::Whole,
        Self::Corners,
        Self::Large,
        Self::Grown,
        Self::Tiny,
        Self::Medium,
        Self::Small,
    ];

    /// Its share of a group's tests while it lasts. With `None`, it comes before all the others.
    pub fn share(self, drawer: &Drawer) -> Option<usize> {
        match self {
            Self::Whole | Self::Corners => None,
            Self::Large if !drawer.views().iter().any(|view| view.survey.has_sizes()) => Some(30),
            Self::Large | Self::Grown => Some(12),
            Self::Tiny => Some(2),
            Self::Medium => Some(5),
            Self::Small => Some(7),
        }
    }
}

#[derive(Clone)]
pub(super) enum Content {
    /// The file at this position, of the whole domain or of the tiny inputs.
    Whole(usize),
    Tiny(usize),
    Shaped(Box<Shape>),
    /// From the example at this position, to this scale.
    Grown(usize, i128),
    AcceptedCases,
}

/// The next test of a stream, but for its limit on bytes.
pub struct Proposal {
    pub content: Content,
    pub name: String,
    /// Whether it is as large as the format and the budget allow.
    pub is_full_size: bool,
}

/// Where the streams of one group stand.
pub struct Streams {
    corners: Vec<Corner>,
    /// By view, and then by weighing.
    coverings: Vec<[Covering; 4]>,
}

impl Streams {
    pub fn new(drawer: &Drawer) -> Self {
        let main = &drawer.views()[0];
        let mut corners = corners(&main.survey, &main.menu, &main.plain);
        corners.reverse();
        Self { corners, coverings: drawer.views().iter().map(|_| Default::default()).collect() }
    }

    /// The test at `position` in `stream`, which is asked for each in turn. `None` at its end.
    pub fn next(&mut self, drawer: &Drawer, stream: Stream, position: usize) -> Option<Proposal> {
        let views = drawer.views();
        let has_cases = views[0].survey.cases.is_some();
        let numbered = |name: &str, content| {
            Some(Proposal {
                content,
                name: format!("{name}-{}", position + 1),
                is_full_size: false,
            })
        };
        let shaped = |shape: Shape| {
            let is_full_size = shape.style.scale == FULL_SIZE;
            Some(Proposal {
                name: shape.name(),
                content: Content::Shaped(shape.into()),
                is_full_size,
            })
        };
        match stream {
            Stream::Whole => numbered(
                if has_cases { "every-case" } else { "every-input" },
                Content::Whole(position),
            ),
            Stream::Tiny => {
                numbered(if has_cases { "tiny-cases" } else { "tiny" }, Content::Tiny(position))
            }
            Stream::Corners => {
                let (shape, picks) = self.corners.pop()?;
                self.coverings[0][Weighing::Large as usize].count(&picks);
                shaped(shape)
            }
            Stream::Grown if position >= MAX_GROWN => None,
            Stream::Grown if has_cases && position % 5 == 4 => {
                numbered("accepted-cases", Content::AcceptedCases)
            }
            Stream::Grown => {
                let scale = GROWN_SCALES[position % GROWN_SCALES.len()];
                Some(Proposal {
                    is_full_size: scale == FULL_SIZE,
                    ..numbered("grown", Content::Grown(position, scale))?
                })
            }
            Stream::Large | Stream::Medium | Stream::Small => {
                shaped(self.shape(drawer, stream, position)?)
            }
        }
    }

    /// The next shape of the large, the medium or the small tests.
    pub fn shape(&mut self, drawer: &Drawer, stream: Stream, position: usize) -> Option<Shape> {
        let views = drawer.views();
        // Test cases with no size are all alike in length, so their patterns come from the other view.
        let is_second =
            if views[0].survey.has_sizes() { position % 8 == 7 } else { position % 2 == 1 };
        let view = &views[if is_second { views.len() - 1 } else { 0 }];
        let (has_sizes, greatest) = (view.survey.has_sizes(), view.survey.greatest_size());
        let (label, weighing, scale) = match stream {
            Stream::Medium if views.iter().all(|it| it.survey.greatest_size() < 40) => return None,
            Stream::Medium if has_sizes => (
                "medium",
                Weighing::Medium,
                MEDIUM_SCALES[position % MEDIUM_SCALES.len()].min(greatest * 2 / 3),
            ),
            Stream::Small => {
                ("small", Weighing::Small, SMALL_SCALES[position % SMALL_SCALES.len()])
            }
            _ if position % 4 == 2 => ("", Weighing::Reduced, FULL_SIZE),
            _ if has_sizes => ("max", Weighing::Large, FULL_SIZE),
            _ => ("", Weighing::Large, FULL_SIZE),
        };
        let mut shape = view.plain.at_scale(scale);
        shape.label(label);
        if view.survey.cases.is_some() && (scale < FULL_SIZE || !has_sizes) {
            (shape.variety, shape.cases) = (Some(weighing), Cases::Filling(usize::MAX));
            shape.label("mixed-cases");
            return Some(shape);
        }
        let (coverings, labels) = (&mut self.coverings[view.plain.view], shape.labels.len());
        let picks = coverings[weighing as usize].choose(&view.menu, weighing, &mut shape);
        // Medium tests go on where the room for large ones has ended.
        if weighing == Weighing::Large {
            coverings[Weighing::Medium as usize].count(&picks);
        }
        if shape.labels.len() == labels {
            shape.label("random");
        }
        Some(shape)
    }
}

impl Drawer {
    /// The first `count` shapes that a suite would draw at full size.
    pub fn large_shapes(&self, count: usize) -> Vec<Shape> {
        let mut streams = Streams::new(self);
        let mut shapes = Vec::from_iter(
            std::mem::take(&mut streams.corners).into_iter().rev().map(|(shape, _)| shape),
        );
        shapes
            .extend((0..count).map_while(|position| streams.shape(self, Stream::Large, position)));
        shapes.truncate(count);
        shapes
    }
}
