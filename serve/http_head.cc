#include "serve/http_head.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "boost/url/authority_view.hpp"
#include "boost/url/parse.hpp"

namespace zimo {
namespace {

template <typename... Parts>
HttpResponse Refuse(int status, const Parts&... parts) {
  return HttpResponse::Error(status, Cat(parts...));
}

// The members of a header's list, in lower case. Empty ones do not count.
std::vector<std::string> Members(std::string_view list) {
  std::vector<std::string> members =
      absl::StrSplit(absl::AsciiStrToLower(list), ',', absl::SkipWhitespace());
  for (std::string& member : members) absl::StripAsciiWhitespace(&member);
  return members;
}

// RFC 9112, section 3.2. Two Host lines have been joined, which is no host.
std::optional<HttpResponse> CheckHost(const HttpRequest& request,
                                      bool is_http_1_0) {
  if (!request.headers.contains("host") && !is_http_1_0) {
    return Refuse(400, "an HTTP/1.1 request must have a Host header");
  }
  const std::string_view host = request.Header("host");
  const auto authority = boost::urls::parse_authority(host);
  if (authority && !authority->has_userinfo()) return std::nullopt;
  return Refuse(400, "Host must be one HOST or HOST:PORT, not ", Quoted(host));
}

// RFC 9112, sections 6.1 and 6.3. If we guessed where such a body ends, the
// rest of it could pass for another request.
std::optional<HttpResponse> CheckFraming(const HttpRequest& request,
                                         bool is_http_1_0) {
  if (!request.headers.contains("transfer-encoding")) return std::nullopt;
  if (is_http_1_0) return Refuse(400, "HTTP/1.0 has no Transfer-Encoding");
  const std::string_view header = request.Header("transfer-encoding");
  const std::vector<std::string> codings = Members(header);
  if (std::ranges::count(codings, "chunked") != 1 ||
      codings.back() != "chunked") {
    return Refuse(400, "Transfer-Encoding must end with chunked, once, or the ",
                  "body has no known end; it is ", Quoted(header));
  }
  if (codings.size() == 1) return std::nullopt;
  return Refuse(501, "Transfer-Encoding can only be chunked, not ",
                Quoted(header));
}

// RFC 9110, section 12.5.3. Only real compressions are refused, as some clients
// put "UTF-8" in this header by mistake.
std::optional<HttpResponse> CheckContentCoding(const HttpRequest& request) {
  constexpr auto kCompressions = std::to_array<std::string_view>(
      {"br", "compress", "deflate", "gzip", "x-compress", "x-gzip", "zstd"});
  for (const auto& coding : Members(request.Header("content-encoding"))) {
    if (std::ranges::count(kCompressions, coding) == 0) continue;
    HttpResponse refusal = Refuse(415, "Content-Encoding ", Quoted(coding),
                                  " is not read; send the body uncompressed");
    refusal.headers["Accept-Encoding"] = "identity";
    return refusal;
  }
  return std::nullopt;
}

}  // namespace

std::optional<HttpResponse> CheckHeaders(const HttpRequest& request,
                                         bool is_http_1_0) {
  if (auto refusal = CheckHost(request, is_http_1_0)) return refusal;
  if (auto refusal = CheckFraming(request, is_http_1_0)) return refusal;
  return CheckContentCoding(request);
}

// RFC 9112, section 3.2, has the four forms of a target.
std::optional<HttpResponse> ReadTarget(std::string_view method,
                                       std::string_view target,
                                       HttpRequest& request) {
  if (method == "CONNECT" || (method == "OPTIONS" && target == "*")) {
    return Refuse(501, method, " ", Quoted(target), " is not implemented");
  }
  // No route reads a query, and browsers send some that a URL may not have.
  const std::string_view location = target.substr(0, target.find('?'));
  if (location.starts_with('/')) {
    request.path = location;
    return std::nullopt;
  }
  const auto url = boost::urls::parse_absolute_uri(location);
  if (!url || url->encoded_host().empty() || url->has_userinfo()) {
    return Refuse(400, "the target must be /PATH or http://HOST/PATH, not ",
                  Quoted(target));
  }
  if (url->scheme_id() != boost::urls::scheme::http) {
    return Refuse(421, "only http is served here, not ", Quoted(target));
  }
  request.path = url->encoded_path();
  if (request.path.empty()) request.path = "/";
  request.headers["host"] = url->encoded_host_and_port();
  return std::nullopt;
}

// RFC 9110, section 13.1. Nothing here has an entity tag, so only "*" can
// match, and only where there is something to GET.
std::optional<HttpResponse> CheckPreconditions(std::string_view method,
                                               const HttpRequest& request) {
  const auto matches = [&](const std::string& header) {
    return method == "GET" && request.Header(header) == "*";
  };
  if (request.headers.contains("if-match") && !matches("if-match")) {
    return Refuse(412, "If-Match matches nothing here");
  }
  if (matches("if-none-match")) return HttpResponse{.status = 304};
  return std::nullopt;
}

}  // namespace zimo
