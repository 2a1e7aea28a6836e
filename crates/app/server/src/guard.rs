//! Keeps others out. Another site can make a browser send requests to this computer, but not with
//! this computer's name as their origin. Another user of the computer can, but lacks the key. A guest
//! gets only as far as the rules and their allowance go.

use std::net::IpAddr;
use std::sync::Arc;

use axum::RequestPartsExt;
use axum::extract::{ConnectInfo, DefaultBodyLimit, MatchedPath, RawPathParams, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use dufresne_actions::Error;
use dufresne_actions::club::{Door, Objection, User};
use dufresne_library::{OWNER, ProfileId};

use crate::Server;
use crate::allowance::Allowances;
use crate::credentials::{guest_cookie, guest_secret, has_key, is_key, key_cookie};
use crate::listener::Peer;
use crate::reply::{Failure, aside};
use crate::request::InLanguage;
use crate::rules::{self, Access};

const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
/// The hash is that of the script in `web/index.html`. A browser's console names the new one.
const POLICY: &str = "default-src 'self'; \
    script-src 'self' 'sha256-PvPSn9r/FGy0Ep4WrVmchiId/XjjAMIPis2BIGnHvIk='; \
    img-src 'self' data: blob:; font-src data:; object-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const MOST_GUEST_BYTES: usize = 32 << 10;

pub(crate) struct Gate {
    pub(crate) server: Arc<Server>,
    pub(crate) guests: Allowances<ProfileId>,
    pub(crate) strangers: Allowances<IpAddr>,
}

pub(crate) async fn admit(
    State(gate): State<Arc<Gate>>,
    ConnectInfo(Peer(peer)): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let InLanguage(language) = InLanguage::of(&gate.server, request.headers());
    let response = gate.pass(*peer, request, next).await.into_response();
    let mut response = Failure::translate(response, &language.messages);
    let headers = response.headers_mut();
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if response.status() == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

impl Gate {
    async fn pass(&self, peer: IpAddr, request: Request, next: Next) -> Result<Response, Failure> {
        let (server, (mut head, body)) = (&*self.server, request.into_parts());
        let is_local = peer.is_loopback() && names_this_computer(&head.headers);
        if !(is_local || server.is_sharing()) || !is_our_own(server, &head.method, &head.headers) {
            return Err(Failure::new(
                StatusCode::FORBIDDEN,
                "Dufresne answers only its own pages.",
            ));
        }
        let (is_change, is_host) =
            (!head.method.is_safe(), is_local && has_key(server, &head.headers));
        if !head.uri.path().starts_with("/api/") {
            let is_invited = is_local
                && head.uri.path() == "/"
                && parameter(&head, "key").is_some_and(|it| is_key(server, it));
            let page = next.run(Request::from_parts(head, body)).await;
            return Ok(with_cookie(page, key_cookie(server).filter(|_| is_invited)));
        }
        let user = self.authorise(&mut head, is_host).await?;
        let is_visit =
            head.uri.path() == "/api/memory" && head.headers.contains_key(header::COOKIE);
        let renewed = is_visit.then(|| match is_host {
            true => key_cookie(server),
            false => guest_cookie(server, guest_secret(server, &head.headers)?, &head.headers),
        });
        let allowance = match &user {
            Some(user) => user.profile.is_guest.then(|| self.guests.of(user.profile.id)),
            None => Some(self.strangers.of(peer)),
        };
        user.into_iter().for_each(|user| drop(head.extensions.insert(user)));
        let mut request = Request::from_parts(head, body);
        let response = if let Some(allowance) = allowance {
            DefaultBodyLimit::max(MOST_GUEST_BYTES).apply(&mut request);
            discreet(allowance.spend(next.run(request)).await.ok_or_else(Failure::too_many)?)
        } else {
            next.run(request).await
        };
        if is_change {
            server.app.news.nudge();
        }
        Ok(with_cookie(response, renewed.flatten()))
    }

    /// Who calls a route, if they may. Only a route that is open to anybody gets nobody.
    async fn authorise(&self, head: &mut Parts, is_host: bool) -> Result<Option<User>, Failure> {
        let (server, route) = (&self.server, head.extensions.get::<MatchedPath>());
        let access =
            route.map_or(Some(Access::Host), |it| rules::access(&head.method, it.as_str()));
        let user = if is_host { Ok(None) } else { self.guest(&head.headers).map(Some) };
        let guest = match user {
            Err(_) if access == Some(Access::Anybody) && server.is_sharing() => return Ok(None),
            user => user?,
        };
        if head.headers.get("dufresne-folder").is_some_and(|it| *it != server.app.data.id()) {
            let cause = "Dufresne is running with another data folder now.";
            return Err(Failure::new(StatusCode::MISDIRECTED_REQUEST, cause));
        }
        let unruled = || Failure::new(StatusCode::METHOD_NOT_ALLOWED, "Nobody may ask this here.");
        match (access.ok_or_else(unruled)?, guest) {
            (_, None) => self.at_this_computer(head).map(Some),
            (Access::Host, _) => Err(Objection::HostOnly.into()),
            (Access::Reader, Some(guest)) => {
                let names = head.extract::<RawPathParams>().await.map_err(|_| Error::NoSuchBook)?;
                let book =
                    names.iter().find(|it| it.0 == "id").ok_or(Error::NoSuchBook)?.1.to_owned();
                let (app, allowance) = (Arc::clone(&server.app), self.guests.of(guest.profile.id));
                // A book that is not shared cannot be told from one that is not there.
                let check = move || {
                    if app.may_read(&guest, &book) {
                        Ok(Some(guest))
                    } else {
                        Err(Error::NoSuchBook.into())
                    }
                };
                allowance.spend(aside(check)).await.ok_or_else(Failure::too_many)?
            }
            (Access::Guest | Access::Anybody, guest) => Ok(guest),
        }
    }

    fn guest(&self, headers: &HeaderMap) -> Result<User, Failure> {
        let (server, club) = (&self.server, &self.server.app.club);
        let secret = guest_secret(server, headers).filter(|_| server.is_sharing());
        let advice = match secret.map(|it| club.recognise(it)) {
            Some(Door::Known(profile)) if profile.is_removed => {
                return Err(Objection::Removed.into());
            }
            Some(Door::Known(profile)) => return Ok(club.user(&profile)),
            _ if server.is_sharing() && !names_this_computer(headers) => {
                "Ask the host for the invitation."
            }
            _ => "Open the address that Dufresne printed when it started. It holds the key.",
        };
        Err(Failure::new(StatusCode::UNAUTHORIZED, advice))
    }

    /// The owner, unless the request names another of the family. A socket can name one only in its address.
    fn at_this_computer(&self, head: &Parts) -> Result<User, Failure> {
        let named = head.headers.get("dufresne-profile").map(|it| it.to_str().unwrap_or_default());
        let id = named.or_else(|| parameter(head, "profile")).map_or(Ok(OWNER), str::parse).ok();
        let (club, roster) = (&self.server.app.club, self.server.app.club.roster());
        let profile = id.and_then(|id| roster.member(id).ok()).filter(|it| !it.is_guest);
        let gone = || Failure::new(StatusCode::GONE, "This computer has no such profile.");
        profile.map(|it| club.user(it)).ok_or_else(gone)
    }
}

fn parameter<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.uri.query()?.split('&').find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
}

fn with_cookie(mut response: Response, cookie: Option<HeaderValue>) -> Response {
    response.headers_mut().extend(cookie.map(|it| (header::SET_COOKIE, it)));
    response
}

/// The cause of a fault may name the host's files.
fn discreet(response: Response) -> Response {
    let status = response.status();
    if status.is_server_error() {
        Failure::new(status, crate::reply::HOSTS_TROUBLE).into_response()
    } else {
        response
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn names_this_computer(headers: &HeaderMap) -> bool {
    let host = text(headers, "host").unwrap_or_default();
    // Any port will do, since a tunnel may forward another one here.
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    LOCAL_NAMES.iter().any(|local| local.eq_ignore_ascii_case(name))
}

fn is_our_own(server: &Server, method: &Method, headers: &HeaderMap) -> bool {
    let Some(host) = text(headers, "host") else { return false };
    let is_ours = |origin: &str| {
        origin.strip_prefix("http://") == Some(host)
            || server.is_sharing() && origin.strip_prefix("https://") == Some(host)
            || server.shared_at.iter().any(|it| it == origin)
    };
    let is_link = method == Method::GET && text(headers, "sec-fetch-dest") == Some("document");
    text(headers, "origin").is_none_or(is_ours)
        && (is_link
            || matches!(text(headers, "sec-fetch-site"), None | Some("same-origin" | "none")))
}
