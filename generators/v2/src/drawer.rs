//! Drawing the inputs of one format or group, in a given shape or in any.

use hardcase_checkers::{Format, Valid};
use hardcase_drawing_v1::DrawError;
use hardcase_drawing_v1::rng::Rng;
use self_cell::self_cell;

use crate::attempt::{Cases, DeadEnd};
use crate::constants::Constants;
use crate::narrow::Narrowed;
use crate::shape::{Shape, Weighing};
use crate::style::{Size, Source, Style, Window};
use crate::validity::Validity;
use crate::view::{Drawn, View, views};
use hardcase_catalogue::random::Random;

/// No input is longer, even if the format has no shorter one.
const MAX_BYTES: usize = 42 << 20;
/// The length that a single draw aims to stay within.
const USUAL_BYTES: usize = 16 << 20;
type Views<'a> = Vec<View<'a>>;

self_cell!(
    struct Surveyed {
        owner: Narrowed,
        #[covariant]
        dependent: Views,
    }
);

/// Draws the inputs of a format, or of one of its groups.
pub struct Drawer {
    rules: Validity,
    surveyed: Surveyed,
}

impl Drawer {
    /// `condition` is a number that [`Format::add_condition`] gave.
    pub fn new(format: &Format, condition: Option<usize>) -> Self {
        Self::with_constants(format, condition, &Constants::default())
    }

    /// A drawer that also tries the `constants` of a solution.
    pub fn with_constants(
        format: &Format,
        condition: Option<usize>,
        constants: &Constants,
    ) -> Self {
        let rules = Validity { format: format.clone(), condition };
        let surveyed = Surveyed::new(Narrowed::new(format.tree(), condition), |it| {
            views(it, &rules, constants)
        });
        Self { rules, surveyed }
    }

    /// The main one comes first.
    pub(crate) fn views(&self) -> &[View<'_>] {
        self.surveyed.borrow_dependent()
    }

    pub(crate) fn rules(&self) -> &Validity {
        &self.rules
    }

    pub(crate) fn format(&self) -> &Format {
        &self.rules.format
    }

    pub(crate) fn verify(&self, text: &str) -> Result<Valid, DeadEnd> {
        self.rules.verify(text)
    }

    /// An input of this shape, of about `max_bytes` at most.
    pub fn draw(&self, shape: &Shape, max_bytes: usize, rng: &mut Rng) -> Result<Drawn, DrawError> {
        self.views()[shape.view].draw(&self.rules, shape, max_bytes, &mut Random::seeded_by(rng))
    }

    /// An input of any shape, whose sizes are within about `scale` of their least, and whose values
    /// are within about `magnitude` of zero where their bounds allow.
    pub fn draw_any(
        &self,
        rng: &mut Rng,
        scale: u64,
        magnitude: i128,
    ) -> Result<String, DrawError> {
        let (views, random) = (self.views(), &mut Random::seeded_by(rng));
        let mut error = DrawError::TooLarge;
        for tried in 0..8 {
            let view = &views[if random.one_in(4) { views.len() - 1 } else { 0 }];
            let mut shape = view.plain.at_scale(scale.max(1).into());
            if tried < 6 {
                let weighing = if scale > 1000 {
                    Weighing::Large
                } else {
                    random.pick(&[Weighing::Small, Weighing::Medium])
                };
                view.menu.choose_any(weighing, &mut shape, random);
            }
            shape.cases = Cases::Counted(Size::Exactly(
                random.between(1, if scale > 100 { 3 } else { scale.into() }),
            ));
            // Where a condition refuses most styles, each case must find its own.
            shape.variety =
                Some(Weighing::Small).filter(|_| tried >= 4 && view.survey.cases.is_some());
            shape.style = modest(shape.style, magnitude);
            match view.draw(
                &self.rules,
                &shape,
                if tried < 7 { USUAL_BYTES } else { MAX_BYTES },
                random,
            ) {
                Ok(drawn) => return Ok(drawn.text),
                Err(failure) => error = failure,
            }
        }
        Err(error)
    }

    /// The length of a short input, if any input can be found at all.
    pub fn probe(&self) -> Result<usize, DrawError> {
        let draw = |scale: u64| {
            self.draw_any(&mut Rng::new("", "probe", scale), scale, i128::MAX).map(|it| it.len())
        };
        draw(1).or_else(|_| draw(3)).or_else(|error| {
            [30, 1000, 100_000].into_iter().find_map(|it| draw(it).ok()).ok_or(error)
        })
    }
}

/// `style` without what would go past its scale, or past `magnitude`.
fn modest(mut style: Style, magnitude: i128) -> Style {
    let scale = style.scale;
    for size in &mut style.sizes {
        if *size == Size::Many {
            *size = Size::Max;
        }
    }
    if magnitude < i128::MAX {
        let count = if let Window::NearZero(count) = style.window { count } else { i128::MAX };
        style.window = Window::NearZero(count.min((magnitude / scale).clamp(2, 1 << 60)));
        let passes_window = |it: &&mut Source| {
            matches!(
                it,
                Source::Greatest | Source::Least | Source::Exactly(_) | Source::Derived(..)
            )
        };
        style.sources.iter_mut().filter(passes_window).for_each(|source| *source = Source::Random);
    }
    style
}
