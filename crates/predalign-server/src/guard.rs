//! Keeps other sites' pages, open in the user's browser, from using this server.
//!
//! Such a page can post to 127.0.0.1, and then the browser names it in `Origin`. It can also point its own domain at
//! 127.0.0.1, and then `Host` names that domain.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::fault::Fault;

/// The port of an address on this machine, such as `localhost:8417`; none for any other address.
fn local_port(address: &str) -> Option<u16> {
    let address = address.to_ascii_lowercase();
    match ["127.0.0.1", "localhost", "[::1]"].into_iter().find_map(|name| address.strip_prefix(name))? {
        "" => Some(80),
        rest => rest.strip_prefix(':')?.parse().ok(),
    }
}

/// `Host` may have any port, since a tunnel changes it. `Origin` must have the same one, or it is another server's page.
fn check(headers: &HeaderMap) -> Result<(), Fault> {
    let refuse = |cause: &str| Fault::new(StatusCode::FORBIDDEN, cause);
    let port = headers
        .get(header::HOST)
        .and_then(|host| local_port(host.to_str().ok()?))
        .ok_or_else(|| refuse("the Host must be 127.0.0.1 or localhost"))?;
    let port_of = |origin: &HeaderValue| local_port(origin.to_str().ok()?.strip_prefix("http://")?);
    if headers.get_all(header::ORIGIN).iter().all(|origin| port_of(origin) == Some(port)) {
        Ok(())
    } else {
        Err(refuse("the Origin is another site; only this server's own page may call it from a browser"))
    }
}

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(fault) => fault.into_response(),
    };
    // No browser keeps a user's text on disk, or takes a record for a page.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
