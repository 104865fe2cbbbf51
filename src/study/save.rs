//! Saving a study with serde.

use alloc::{string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Study;
use crate::ai::analysis::Assessment;
use crate::record::{Cursor, Format};
use crate::save::Version;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Study", deny_unknown_fields)]
struct SavedStudy<A> {
    version: Version<1>,
    format: String,
    file: String,
    /// What that lacks of the file that was read.
    omissions: Vec<String>,
    game: usize,
    route: Vec<usize>,
    reviews: Vec<SavedReview<A>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedReview<A> {
    game: usize,
    /// To the end of the line that was reviewed, as far as that is still there.
    route: Vec<usize>,
    review: A,
}

/// The fields are `version` 1, all games as a `file` of text in a `format`, its `omissions`, the
/// place as a `game` and a [`route`](Study::route), and the `reviews`. Undo is not saved.
impl Serialize for Study {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let format = self.best_format();
        let export = self.write(format).map_err(ser::Error::custom)?;
        if !export.has_all_edits {
            return Err(ser::Error::custom(export.omissions.join(". ")));
        }
        let reviews = self.reviews().map(|(game, route, review)| SavedReview {
            game,
            route,
            review,
        });
        let saved = SavedStudy {
            version: Version(1),
            format: format.to_string(),
            file: String::from_utf8(export.bytes).map_err(ser::Error::custom)?,
            omissions: export.omissions,
            game: self.index,
            route: self.route(),
            reviews: reviews.collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Study {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedStudy::<Assessment>::deserialize(deserializer)?;
        let format: Format = saved.format.parse().map_err(de::Error::custom)?;
        let games = format.read_trees(&saved.file, None);
        let mut study = Self::collect(games, Cursor::any).map_err(de::Error::custom)?;
        study.source.missing = saved.omissions;
        let no_place = || de::Error::custom("the save names a place that its games do not have");
        for it in saved.reviews {
            (study.restore_review(it.game, &it.route, it.review)).ok_or_else(no_place)?;
        }
        match study.select_game(saved.game) && study.follow(&saved.route) {
            true => Ok(study),
            false => Err(no_place()),
        }
    }
}
