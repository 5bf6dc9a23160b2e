use actix_http::encoding::Encoder;
use actix_web::{
    HttpMessage, HttpRequest, HttpResponse,
    body::{BodySize, MessageBody},
    http::{
        Method,
        header::{AcceptEncoding, ContentEncoding, Encoding},
    },
};

/// Below this, gzip costs more time than the bytes that it saves.
const SMALLEST: u64 = 4096;

/// Only reads are compressed: they are the long replies, and none of them carries a token.
pub fn compressed_if_worthwhile(request: &HttpRequest, response: HttpResponse) -> HttpResponse {
    let is_long = matches!(response.body().size(), BodySize::Sized(length) if length >= SMALLEST);
    let wants_gzip = || {
        let accepted = request.get_header::<AcceptEncoding>();
        accepted.and_then(|accepted| accepted.negotiate([Encoding::gzip(), Encoding::identity()].iter()))
            == Some(Encoding::gzip())
    };
    if is_long && request.method() == Method::GET && wants_gzip() {
        response
            .map_body(|head, body| Encoder::response(ContentEncoding::Gzip, head, body))
            .map_into_boxed_body()
    } else {
        response
    }
}
