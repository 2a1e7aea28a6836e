//! Keeps other sites out. They can make a browser send requests to this computer, but not with
//! this computer's name as their origin.

use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::reply::Failure;

const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn admit(request: Request, next: Next) -> Response {
    let mut response = if is_our_own(request.method(), request.headers()) {
        next.run(request).await
    } else {
        Failure::new(StatusCode::FORBIDDEN, "Dufresne answers only its own pages.").into_response()
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_our_own(method: &Method, headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text("host") else { return false };
    // Any port will do, since a tunnel may forward another one here.
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let is_link = method == Method::GET && text("sec-fetch-dest") == Some("document");
    LOCAL_NAMES.iter().any(|local| local.eq_ignore_ascii_case(name))
        && text("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && (is_link || matches!(text("sec-fetch-site"), None | Some("same-origin" | "none")))
}
