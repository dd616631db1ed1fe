// What an HTTP handler is given and gives back, and where a server listens.

#ifndef ZIMO_SERVE_HTTP_MESSAGE_H_
#define ZIMO_SERVE_HTTP_MESSAGE_H_

#include <map>
#include <string>
#include <string_view>

#include "base/status.h"

namespace zimo {

struct HttpAddress {
  // `HOST:PORT` or `[IPV6]:PORT`; a bare `PORT` or `:PORT` is on loopback.
  static StatusOr<HttpAddress> Parse(std::string_view text);
  // As in "http://127.0.0.1:8080".
  std::string Url() const;

  std::string host = "127.0.0.1";
  int port = 0;  // 0 lets the system choose.
};

struct HttpRequest {
  // The name is in lower case. An absent header is empty.
  std::string_view Header(const std::string& name) const;

  std::string path;
  // By lower-case name. The values of a repeated header are joined by commas.
  std::map<std::string, std::string> headers;
  std::string_view body;
};

struct HttpResponse {
  // With the body {"error": message}.
  static HttpResponse Error(int status, std::string_view message);
  // 400 for bad input, and 500 for any other failure.
  static HttpResponse Error(const Status& status);

  int status = 200;
  std::string body{};
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers{};
};

}  // namespace zimo

#endif  // ZIMO_SERVE_HTTP_MESSAGE_H_
