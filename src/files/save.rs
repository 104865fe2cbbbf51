//! The one way in which a file is written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};

/// Writes a file so that it is either as it was or complete, whatever fails on the way.
///
/// The content goes into a temporary file in the same folder, which then takes the old file's
/// place and permissions. A symbolic link is followed, and a hard link keeps the old content. A
/// device or a pipe, which has nothing to lose, is written to directly.
///
/// ```no_run
/// reihe::files::save("game.sgf", "(;B[hh])".as_bytes())?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the content cannot be read, the file is read-only, or its folder takes no further file.
pub fn save(path: impl AsRef<Path>, mut content: impl Read) -> io::Result<()> {
    let path = path.as_ref();
    // `canonicalize` cannot follow a link whose target is yet to be made.
    if let (Ok(false), Ok(target)) = (path.try_exists(), path.read_link()) {
        return save(path.with_file_name(target), content);
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let mut device = File::options().write(true).open(path)?;
        return io::copy(&mut content, &mut device).map(drop);
    }
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // A temporary file as such would be readable only by its owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = old.map(|old| old.permissions()) {
        if permissions.readonly() {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
        draft.as_file().set_permissions(permissions)?;
    }
    io::copy(&mut content, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
