//! Options whose value is one of a few words.

/// A word that an option does not take.
#[derive(Debug, thiserror::Error)]
#[error("{} is not one of {}.", crate::words::quoted(.given), .known.join(", "))]
pub struct UnknownKeyword {
    pub given: String,
    pub known: &'static [&'static str],
}

/// Declares an enum that is read from and written as its keywords, in any letter case.
/// A variant's first keyword is its name, and any others are aliases.
#[macro_export]
macro_rules! keywords {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $visibility enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            pub const KEYWORDS: &'static [&'static str] = &[$($word),+];

            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize]
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownKeyword;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text.trim().to_lowercase().as_str() {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err($crate::UnknownKeyword { given: text.into(), known: Self::KEYWORDS }),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.keyword())
            }
        }
    };
}
