//! The web app's files, which are part of the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";

struct File {
    path: &'static str,
    media_type: &'static str,
    content: &'static str,
}

const FILES: [File; 10] = [
    File { path: "/", media_type: "text/html; charset=utf-8", content: include_str!("index.html") },
    File { path: "/app.css", media_type: "text/css; charset=utf-8", content: include_str!("app.css") },
    File { path: "/main.js", media_type: SCRIPT, content: include_str!("main.js") },
    File { path: "/api.js", media_type: SCRIPT, content: include_str!("api.js") },
    File { path: "/dom.js", media_type: SCRIPT, content: include_str!("dom.js") },
    File { path: "/examples.js", media_type: SCRIPT, content: include_str!("examples.js") },
    File { path: "/panel.js", media_type: SCRIPT, content: include_str!("panel.js") },
    File { path: "/placing.js", media_type: SCRIPT, content: include_str!("placing.js") },
    File { path: "/result.js", media_type: SCRIPT, content: include_str!("result.js") },
    File { path: "/texts.js", media_type: SCRIPT, content: include_str!("texts.js") },
];

/// Nothing is loaded from elsewhere. The report's frame inherits this policy, and the report has its style and script
/// inline; the frame's sandbox keeps it away from the app and from this server.
const POLICY: &str = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; \
    img-src data:; connect-src 'self'; frame-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, File { path, media_type, content }| {
        let headers = [(header::CONTENT_TYPE, media_type), (header::CONTENT_SECURITY_POLICY, POLICY)];
        router.route(path, get((headers, content)))
    })
}
