//! Choices that users make by name, on the command line and in the workbench's lists.

/// A type with a short, fixed list of values.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Every value, with its name and a line that describes it. The line may be empty.
    fn all() -> Vec<(Self, &'static str, &'static str)>;

    /// Other names that are accepted for this value.
    fn aliases(self) -> &'static [&'static str] {
        &[]
    }

    fn name(self) -> &'static str {
        let mut all = Self::all().into_iter();
        all.find(|(value, ..)| *value == self)
            .map_or("", |(_, name, _)| name)
    }

    fn values() -> impl Iterator<Item = Self> {
        Self::all().into_iter().map(|(value, ..)| value)
    }

    /// The value with this name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        let is_named = |(value, own, _): &(Self, &str, &str)| {
            (value.aliases().iter().chain([own])).any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::all()
            .into_iter()
            .find(is_named)
            .map(|(value, ..)| value)
    }
}
