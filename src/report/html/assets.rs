//! The style sheets and scripts of each kind of page, which are written into it.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const STUDENT_STYLE: &str = concat!(
    include_str!("styles/base.css"),
    include_str!("styles/desk.css"),
    include_str!("styles/code.css"),
);
const CLASS_STYLE: &str = concat!(
    include_str!("styles/class.css"),
    include_str!("styles/similar.css")
);
const MARKING_STYLE: &str = include_str!("styles/marking.css");

const CLASS_SCRIPT: &str = concat!(
    include_str!("scripts/address.js"),
    include_str!("scripts/list.js"),
    include_str!("scripts/views.js"),
    include_str!("scripts/keys.js"),
);
const OFFLINE_SCRIPT: &str = include_str!("scripts/offline.js");
const MARKING_SCRIPT: &str = concat!(
    include_str!("scripts/server.js"),
    include_str!("scripts/saving.js"),
    include_str!("scripts/lines.js"),
    include_str!("scripts/reuse.js"),
    include_str!("scripts/giving.js"),
    include_str!("scripts/marking.js"),
);

#[derive(serde::Serialize)]
pub struct Assets {
    style: String,
    script: String,
    /// What the browser may load and run: our own script, and nothing else.
    policy: String,
}

impl Assets {
    pub fn for_a_student() -> Assets {
        Assets::new(&[STUDENT_STYLE], &[], "'none'")
    }

    pub fn for_a_class() -> Assets {
        Assets::new(
            &[STUDENT_STYLE, CLASS_STYLE],
            &[CLASS_SCRIPT, OFFLINE_SCRIPT],
            "'none'",
        )
    }

    pub fn for_similar_work() -> Assets {
        Assets::new(&[STUDENT_STYLE, CLASS_STYLE], &[], "'none'")
    }

    pub fn for_marking() -> Assets {
        let styles = [STUDENT_STYLE, CLASS_STYLE, MARKING_STYLE];
        Assets::new(&styles, &[CLASS_SCRIPT, MARKING_SCRIPT], "'self'")
    }

    fn new(styles: &[&str], scripts: &[&str], may_connect_to: &str) -> Assets {
        // A browser hashes the script with LF, however the source was checked out.
        let script = scripts.concat().replace('\r', "");
        let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
        Assets {
            style: styles.concat(),
            script,
            policy: format!(
                "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                 script-src 'sha256-{hash}'; connect-src {may_connect_to}"
            ),
        }
    }
}
