// What RFC 9110 and RFC 9112 ask of a request's head, beyond the grammar that
// the parser checks. Each function returns the answer to a request that is not
// to be handled.

#ifndef ZIMO_SERVE_HTTP_HEAD_H_
#define ZIMO_SERVE_HTTP_HEAD_H_

#include <optional>
#include <string_view>

#include "serve/http_message.h"

namespace zimo {

// Checks the host, and that the body comes in a form that can be read.
std::optional<HttpResponse> CheckHeaders(const HttpRequest& request,
                                         bool is_http_1_0);

// Sets the request's path. A target that is a whole URL, as proxies send, also
// replaces its `host`.
std::optional<HttpResponse> ReadTarget(std::string_view method,
                                       std::string_view target,
                                       HttpRequest& request);

// If-Match and If-None-Match, for a route that exists.
std::optional<HttpResponse> CheckPreconditions(std::string_view method,
                                               const HttpRequest& request);

}  // namespace zimo

#endif  // ZIMO_SERVE_HTTP_HEAD_H_
