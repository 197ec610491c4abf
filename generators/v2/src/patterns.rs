//! Drawing by the names of patterns, at any scale.
//!
//! A search compares patterns while inputs are small, and stores the names of the best. So the same
//! names, scale and stream must give the same bytes in every release.

use hardcase_catalogue::random::Random;
use hardcase_checkers::internal::tree::ScopeId;
use hardcase_drawing_v1::DrawError;

use crate::attempt::Cases;
use crate::drawer::Drawer;
use crate::listing::packing::Packer;
use crate::menu::{Choice, Slot};
use crate::shape::{Setting, Weighing};
use crate::style::Size;

impl Drawer {
    /// An input with as few test cases as can be, and with those of `patterns` that fit the format.
    pub fn draw_patterns(
        &self,
        patterns: &[String],
        scale: i128,
        max_bytes: usize,
        random: &mut Random,
    ) -> Result<String, DrawError> {
        let view = &self.views()[0];
        let mut shape = view.plain.at_scale(scale.max(1));
        for slot in &view.menu.slots {
            let named = slot.choices.iter().filter(|it| patterns.contains(&it.label));
            let named = Vec::from_iter(named);
            if slot.is_open(&shape) && !named.is_empty() {
                random.pick(&named).apply(&mut shape);
            }
        }
        shape.cases = Cases::Counted(Size::Min);
        view.draw(self.rules(), &shape, max_bytes, random).map(|drawn| drawn.text)
    }

    /// Random patterns, weighted for an input that `is_small`, or else for one at full size.
    pub fn any_patterns(&self, is_small: bool, random: &mut Random) -> Vec<String> {
        let weighing = match is_small {
            true => Weighing::Small,
            false => random.pick(&[Weighing::Large, Weighing::Medium, Weighing::Reduced]),
        };
        let (view, mut patterns) = (&self.views()[0], Vec::new());
        let mut shape = view.plain.clone();
        for slot in view.menu.slots.iter().filter(|slot| !counts_cases(slot)) {
            if let Some(choice) = slot.choose(weighing, random).filter(|_| slot.is_open(&shape)) {
                choice.apply(&mut shape);
                patterns.extend(name_of(choice));
            }
        }
        patterns
    }

    /// `patterns` with another choice for one thing, such as the values of one list.
    pub fn with_other_pattern(&self, patterns: &[String], random: &mut Random) -> Vec<String> {
        let slots = self.views()[0].menu.slots.iter().filter(|slot| !counts_cases(slot));
        let (slots, mut patterns) = (Vec::from_iter(slots), patterns.to_vec());
        if !slots.is_empty() {
            let slot = random.pick(&slots);
            patterns.retain(|name| slot.choices.iter().all(|choice| choice.label != *name));
            let any = &slot.choices[random.below(slot.choices.len())];
            let usual = slot.choose(Weighing::Large, random).filter(|_| random.one_in(2));
            patterns.extend(name_of(usual.unwrap_or(any)));
        }
        patterns
    }

    /// The most rounds or letters that anything but the test cases may have.
    pub fn greatest_size(&self) -> i128 {
        self.views()[0].survey.greatest_size()
    }

    /// The loop of test cases, if the format most likely has one.
    pub fn case_loop(&self) -> Option<ScopeId> {
        self.views()[0].survey.cases.map(|cases| cases.scope)
    }

    /// Whether a file starts with the count of its test cases.
    pub fn has_counted_cases(&self) -> bool {
        self.views()[0].survey.cases.is_some_and(|cases| cases.count.is_some())
    }

    /// Valid files of up to about `max_bytes` with the cases of `alone`, which have one each, and
    /// how many each file took. There are none unless the cases are independent.
    pub fn pack_cases(&self, alone: &[String], max_bytes: usize) -> Vec<(String, usize)> {
        let packer = self.case_loop().and_then(|_| Packer::new(self));
        packer.map(|it| it.pack(alone, max_bytes, usize::MAX)).unwrap_or_default()
    }
}

fn name_of(choice: &Choice) -> Option<String> {
    (!choice.label.is_empty()).then(|| choice.label.clone())
}

fn counts_cases(slot: &Slot) -> bool {
    slot.choices.iter().flat_map(|it| &it.settings).any(|it| matches!(it, Setting::Cases(_)))
}
