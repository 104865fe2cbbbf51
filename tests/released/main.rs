//! Files that the releases themselves wrote. Every later release must open them whole, so they are
//! never written anew.
#![cfg(feature = "serde")]

/// What the JSON and the postcard file of this name hold.
macro_rules! open {
    ($type:ty, $name:literal) => {
        [
            serde_json::from_str::<$type>(include_str!(concat!("../data/", $name, ".json")))
                .unwrap(),
            postcard::from_bytes(include_bytes!(concat!("../data/", $name, ".postcard"))).unwrap(),
        ]
    };
}

mod first;
mod second;
