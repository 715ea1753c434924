//! The macros that declare the model, so that each parameter is described in one place.

/// Declares a struct of parameters, with its `Default` and its [`Record`](super::Record).
///
/// A field is `name: Type = default, setting(..), setting(..);` where each setting is a builder
/// method of [`Field`](super::Field), such as `since(2)`. `struct Name(Kind)` adds a `kind` made by [`kinds`], whose
/// fields share the record's JSON object. `@value` leaves `Param` to a type with a slot of its own.
macro_rules! record {
    ($(#[doc = $doc:literal])* $(#[doc(alias($($alias:literal),+))])? pub struct $name:ident $(($kind:ty))? { $($body:tt)* }) => {
        $crate::param::record! { @value $(#[doc = $doc])* $(#[doc(alias($($alias),+))])? pub struct $name $(($kind))? { $($body)* } }

        impl $crate::param::Param for $name {
            fn slot(&self) -> $crate::param::Slot<'_> {
                $crate::param::Slot::Record(self)
            }

            fn slot_mut(&mut self) -> $crate::param::SlotMut<'_> {
                $crate::param::SlotMut::Record(self)
            }
        }
    };
    (@value $(#[doc = $doc:literal])* $(#[doc(alias($($alias:literal),+))])? pub struct $name:ident $(($kind:ty))? {$(
        $(#[doc = $field_doc:literal])+
        $field:ident: $type:ty = $default:expr $(, $setting:ident($($argument:expr),*))*;
    )*}) => {
        $(#[doc = $doc])*
        $(#[doc(alias($($alias),+))])?
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $(
                /// Which kind it is, with that kind's own parameters: `type` in the file.
                pub kind: $kind,
            )?
            $($(#[doc = $field_doc])+ pub $field: $type,)*
            /// Build values with `..Default::default()`: later releases add fields.
            #[doc(hidden)]
            pub unknown: $crate::param::Unknown,
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $(kind: <$kind>::default(),)?
                    $($field: $default,)*
                    unknown: $crate::param::Unknown::default(),
                }
            }
        }

        impl $name {
            const OWN_FIELDS: &[$crate::param::Field] = &[$(
                $crate::param::Field::new(stringify!($field), concat!($($field_doc),+))
                    $(.$setting($($argument),*))*
            ),*];
        }

        // There are some hundred records, so as little as can be is written out for each of their fields.
        impl $crate::param::Record for $name {
            fn fields(&self) -> Vec<&'static $crate::param::Field> {
                std::iter::empty()$(.chain(<$kind>::fields(&self.kind)))?.chain(Self::OWN_FIELDS).collect()
            }

            fn get(&self, key: &str) -> Option<&dyn $crate::param::Param> {
                let index = $crate::param::Field::index_of(Self::OWN_FIELDS, key);
                let own: [&dyn $crate::param::Param; _] = [$(&self.$field),*];
                index.map(|index| own[index])$(.or_else(|| <$kind>::get(&self.kind, key)))?
            }

            fn get_mut(&mut self, key: &str) -> Option<&mut dyn $crate::param::Param> {
                let index = $crate::param::Field::index_of(Self::OWN_FIELDS, key);
                let own: [&mut dyn $crate::param::Param; _] = [$(&mut self.$field),*];
                index.and_then(|index| own.into_iter().nth(index))$(.or_else(|| <$kind>::get_mut(&mut self.kind, key)))?
            }

            fn is_default(&self, key: &str) -> bool {
                $(if <$kind>::get(&self.kind, key).is_some() {
                    return <$kind>::is_default(&self.kind, key);
                })?
                $crate::param::has_same_field(self, &Self::default(), key)
            }

            fn reset(&mut self, key: &str) {
                $(if <$kind>::get(&self.kind, key).is_some() {
                    return <$kind>::reset(&mut self.kind, key);
                })?
                $crate::param::copy_field(self, &Self::default(), key);
            }

            fn unknown(&self) -> &$crate::param::Unknown {
                &self.unknown
            }

            fn unknown_mut(&mut self) -> &mut $crate::param::Unknown {
                &mut self.unknown
            }
        }

        $(impl From<$kind> for $name {
            fn from(kind: $kind) -> Self {
                Self { kind, ..Self::default() }
            }
        })?
    };
}

/// Declares an enum of plain names. The first is the default. One that a later format version brought
/// is `Variant = "name" since 2,`.
macro_rules! choice {
    ($(#[doc = $doc:literal])* pub enum $name:ident {
        $($(#[doc = $variant_doc:literal])+ $(#[doc(alias($($alias:literal),+))])? $variant:ident = $text:literal $(since $since:literal)?,)+
    }) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $(#[doc(alias($($alias),+))])? $variant,)+
        }

        impl $name {
            /// Every alternative, the default first.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// As written in the file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }

            /// The alternative with this name, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|option| option.name().eq_ignore_ascii_case(name))
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::param::Param for $name {
            fn slot(&self) -> $crate::param::Slot<'_> {
                $crate::param::Slot::Choice(self)
            }

            fn slot_mut(&mut self) -> $crate::param::SlotMut<'_> {
                $crate::param::SlotMut::Choice(self)
            }
        }

        impl $crate::param::Choice for $name {
            fn options(&self) -> &'static [$crate::param::Alternative] {
                const { &[$($crate::param::Alternative::new($text, concat!($($variant_doc),+))$(.since($since))?),+] }
            }

            fn selected(&self) -> usize {
                *self as usize
            }

            fn select(&mut self, index: usize) {
                *self = Self::ALL.get(index).copied().unwrap_or(*self);
            }
        }
    };
}

/// Declares the kinds of a record: an enum whose variants may each hold a record of their own.
/// The first is the default. `since` is as for a [`choice`].
macro_rules! kinds {
    ($(#[doc = $doc:literal])+ pub enum $name:ident {
        $($(#[doc = $variant_doc:literal])+ $variant:ident $(($own:ident: $payload:ty))? = $text:literal $(since $since:literal)?,)+
    }) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "an effect has few of these, and a box would hinder matching")]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant $(($payload))?,)+
        }

        impl $name {
            const FRESH: &[fn() -> Self] = &[$(|| Self::$variant $((<$payload>::default()))?),+];

            /// As written in the file.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $text,)+
                }
            }

            fn own(&self) -> Option<&dyn $crate::param::Record> {
                $($(if let Self::$variant($own) = self {
                    return Some($own);
                })?)+
                None
            }

            fn own_mut(&mut self) -> Option<&mut dyn $crate::param::Record> {
                $($(if let Self::$variant($own) = self {
                    return Some($own);
                })?)+
                None
            }

            fn fields(&self) -> impl Iterator<Item = &'static $crate::param::Field> {
                const KIND: $crate::param::Field =
                    $crate::param::Field::new($crate::param::KIND_KEY, concat!($($doc),+)).required();
                std::iter::once(&KIND).chain(self.own().map(|own| own.fields()).unwrap_or_default())
            }

            fn get(&self, key: &str) -> Option<&dyn $crate::param::Param> {
                if key == $crate::param::KIND_KEY { Some(self) } else { self.own()?.get(key) }
            }

            fn get_mut(&mut self, key: &str) -> Option<&mut dyn $crate::param::Param> {
                if key == $crate::param::KIND_KEY { Some(self) } else { self.own_mut()?.get_mut(key) }
            }

            fn is_default(&self, key: &str) -> bool {
                if key == $crate::param::KIND_KEY {
                    return $crate::param::Choice::selected(self) == 0;
                }
                self.own().is_some_and(|own| own.is_default(key))
            }

            fn reset(&mut self, key: &str) {
                if key == $crate::param::KIND_KEY {
                    *self = Self::default();
                } else if let Some(own) = self.own_mut() {
                    own.reset(key);
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::FRESH[0]()
            }
        }

        impl $crate::param::Param for $name {
            fn slot(&self) -> $crate::param::Slot<'_> {
                $crate::param::Slot::Choice(self)
            }

            fn slot_mut(&mut self) -> $crate::param::SlotMut<'_> {
                $crate::param::SlotMut::Choice(self)
            }
        }

        impl $crate::param::Choice for $name {
            fn options(&self) -> &'static [$crate::param::Alternative] {
                const { &[$($crate::param::Alternative::new($text, concat!($($variant_doc),+))$(.since($since))?),+] }
            }

            fn selected(&self) -> usize {
                self.options().iter().position(|option| option.name == self.name()).unwrap_or(0)
            }

            fn select(&mut self, index: usize) {
                if let Some(fresh) = Self::FRESH.get(index).filter(|_| index != self.selected()) {
                    *self = fresh();
                }
            }
        }
    };
}

pub(crate) use {choice, kinds, record};
