#include "tests/fuzz/http_target.h"

#include <sys/socket.h>

#include <array>
#include <chrono>
#include <exception>
#include <optional>

#include "absl/strings/match.h"
#include "base/json.h"
#include "boost/asio/co_spawn.hpp"
#include "boost/asio/io_context.hpp"
#include "serve/http_connection.h"
#include "tests/fuzz/expect.h"

namespace zimo {
namespace {

using Socket = asio::ip::tcp::socket;

// Small, so that short inputs reach them.
constexpr HttpLimits kLimits = {.header_bytes = 512, .body_bytes = 512};

void CheckAccepted(const HttpRequest& request) {
  Expect(request.path.starts_with('/'), "a path starts with a slash");
  Expect(request.body.size() <= kLimits.body_bytes, "a body is in its limit");
  Expect(!request.headers.contains("transfer-encoding") ||
             !request.headers.contains("content-length"),
         "a body's end is given in only one way");
}

void CheckAnswer(Socket& client, bool stays_open) {
  std::string answer(client.available(), '\0');
  client.read_some(asio::buffer(answer));
  Expect(answer.starts_with("HTTP/1.1 "), "an answer has a status line");
  Expect(absl::StrContains(answer, "\r\nDate: "), "an answer is dated");
  Expect(absl::StrContains(answer, "\r\nConnection: close\r\n") != stays_open,
         "only the last answer says close");
}

asio::awaitable<void> Converse(HttpConnection& server, Socket& client,
                               Status& status) {
  for (bool open = true; open;) {
    const auto arrival = co_await server.AwaitRequest(kLimits.idle_time);
    if (arrival != HttpConnection::Arrival::kRequest) break;
    const std::optional<HttpResponse> refusal = co_await server.ReadRequest();
    if (refusal) {
      status = BadInput(
          Must(ParseJson(refusal->body)).at("error").get<std::string>());
    } else {
      CheckAccepted(server.request());
    }
    const HttpResponse response = refusal.value_or(HttpResponse());
    open = co_await server.Send(response, /*keep_alive=*/!refusal);
    CheckAnswer(client, open);
  }
}

}  // namespace

Status FuzzHttp(std::string_view input) {
  // A pair of local sockets needs no port. All the input waits in one of them.
  std::array<int, 2> ends;
  Expect(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "sockets open");
  asio::io_context context(1);
  Socket client(context, asio::ip::tcp::v4(), ends[0]);
  HttpConnection server(Socket(context, asio::ip::tcp::v4(), ends[1]), kLimits);
  client.write_some(asio::buffer(input));
  client.shutdown(Socket::shutdown_send);

  Status status = Ok();
  asio::co_spawn(context, Converse(server, client, status),
                 [](const std::exception_ptr& finding) {
                   if (finding) std::rethrow_exception(finding);
                 });
  context.run();
  return status;
}

std::vector<std::string> HttpSeeds() {
  const std::string post = "POST /v1/decide HTTP/1.1\r\nHost: zimo:80\r\n";
  return {
      "GET /healthz?probe=1 HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
      "HEAD http://[::1]:8080/metrics HTTP/1.2\r\nHost: [::1]:8080\r\n\r\n",
      post + "Content-Length: 2\r\n\r\n{}\r\n" + post + "\r\n",
      post + "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n{}",
      post + "Content-Encoding: identity\r\nConnection: close\r\n\r\n",
      post + "Transfer-Encoding: chunked\r\n\r\n" +
          "1;note=\"a\"\r\n{\r\n1\r\n}\r\n0\r\nTrailing: field\r\n\r\n",
  };
}

}  // namespace zimo
