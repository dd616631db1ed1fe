#include "web/site.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "base/json.h"
#include "base/text.h"
#include "web/page_files.h"

namespace zimo {
namespace {

constexpr std::string_view kApi = "/api/";
constexpr std::string_view kUpload = "/api/upload";
constexpr std::size_t kMostCallBytes = std::size_t{1} << 16;
constexpr std::string_view kContentPolicy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

// Any other name is a site that has pointed its own DNS at this machine. The
// port is free, so that an SSH tunnel works.
bool NamesLoopback(std::string_view host) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"127.0.0.1", "localhost", "[::1]"});
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && ParseInteger(host.substr(colon + 1))) {
    host = host.substr(0, colon);
  }
  return std::ranges::find(kNames, host) != kNames.end();
}

Status CheckSender(const HttpRequest& request) {
  const std::string host = Lowercase(request.Header("host"));
  if (!NamesLoopback(host)) {
    return BadInput("Host ", Quoted(host), " is refused; open the page at ",
                    "127.0.0.1 or localhost");
  }
  const std::string origin = Lowercase(request.Header("origin"));
  if (!origin.empty() && origin != "http://" + host) {
    return BadInput("Origin ", Quoted(origin), " is another site");
  }
  return Ok();
}

std::string MediaTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "text/plain; charset=utf-8";
}

StatusOr<Json> Ask(GameService& service, const HttpRequest& request) {
  if (request.path == kUpload) return service.Upload(request.body);
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(request.body));
  return service.Answer(request.path.substr(kApi.size()), json);
}

HttpResponse AnswerCall(GameService& service, const HttpRequest& request) {
  const bool upload = request.path == kUpload;
  // No other site's form can send either type.
  const std::string_view type =
      upload ? "application/octet-stream" : "application/json";
  if (!request.Header("content-type").starts_with(type)) {
    return HttpResponse::Error(415, Cat("Content-Type must be ", type));
  }
  // Parsed, JSON takes many times its size.
  if (!upload && request.body.size() > kMostCallBytes) {
    return HttpResponse::Error(
        413, Cat("the request is larger than the limit, ", kMostCallBytes,
                 " bytes"));
  }
  const StatusOr<Json> answer = Ask(service, request);
  if (!answer.ok()) return HttpResponse::Error(answer.status());
  return {.body = PrintJson(*answer)};
}

HttpResponse AnswerFile(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto bytes = PageFile(name);
  if (!bytes) return HttpResponse::Error(404, Cat("no file ", Quoted(path)));
  return {.body = std::string(*bytes), .content_type = MediaTypeOf(name)};
}

}  // namespace

HttpLimits SiteLimits() {
  // The time lets a large file come through an SSH tunnel.
  return {.body_bytes = kMostUploadBytes,
          .connections = 64,
          .request_time = std::chrono::minutes(5)};
}

void AddSite(HttpServer& server, GameService& service) {
  const auto answer = [&service](const HttpRequest& request) {
    return AnswerSiteRequest(service, request);
  };
  server.Get("/", answer);
  for (const std::string_view name : Split(*PageFile("page_list"), '\n')) {
    server.Get(Cat("/", name), answer);
  }
  for (const std::string_view call : GameService::kCalls) {
    server.Post(Cat(kApi, call), answer);
  }
  server.Post(std::string(kUpload), answer);
}

HttpResponse AnswerSiteRequest(GameService& service,
                               const HttpRequest& request) {
  if (const Status sender = CheckSender(request); !sender.ok()) {
    return HttpResponse::Error(403, sender.message());
  }
  HttpResponse response = request.path.starts_with(kApi)
                              ? AnswerCall(service, request)
                              : AnswerFile(request.path);
  response.headers = {{"Cache-Control", "no-store"},
                      {"Content-Security-Policy", std::string(kContentPolicy)},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      {"X-Content-Type-Options", "nosniff"}};
  return response;
}

}  // namespace zimo
