// One client's connection: reads its requests and writes their answers, each
// by a deadline. Only http_server.cc and the fuzzer include this, as Beast is
// slow to compile.

#ifndef ZIMO_SERVE_HTTP_CONNECTION_H_
#define ZIMO_SERVE_HTTP_CONNECTION_H_

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "boost/asio/awaitable.hpp"
#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/redirect_error.hpp"
#include "boost/asio/use_awaitable.hpp"
#include "boost/beast/core/flat_buffer.hpp"
#include "boost/beast/http/parser.hpp"
#include "boost/beast/http/read.hpp"
#include "boost/beast/http/string_body.hpp"
#include "boost/beast/http/write.hpp"
#include "serve/http_head.h"
#include "serve/http_server.h"

namespace zimo {

namespace asio = boost::asio;
namespace http = boost::beast::http;

class HttpConnection {
 public:
  using Clock = std::chrono::steady_clock;
  enum class Arrival : std::uint8_t { kRequest, kSilence, kClosed };

  HttpConnection(asio::ip::tcp::socket socket, const HttpLimits& limits)
      : socket_(std::move(socket)), limits_(limits) {
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), error_);
  }

  // Waits for a request's first byte.
  asio::awaitable<Arrival> AwaitRequest(Clock::duration patience) {
    ResetParser();
    request_ = {};
    Allow(patience);
    while (!SkipEmptyLines()) {
      co_await ReadSome();
      if (error_) co_return TimedOut() ? Arrival::kSilence : Arrival::kClosed;
      // Empty lines may come so fast that there is never a read to cancel.
      if (!SkipEmptyLines() && Clock::now() >= deadline_) {
        co_return Arrival::kSilence;
      }
    }
    co_return Arrival::kRequest;
  }

  // Reads the rest of it. If it cannot, returns the answer that says why.
  asio::awaitable<std::optional<HttpResponse>> ReadRequest() {
    Allow(limits_.request_time);
    std::optional<HttpResponse> refusal = co_await ReadHead();
    if (!refusal && !parser_->is_done()) refusal = co_await ReadBody();
    deadline_ = Clock::time_point::max();
    co_return refusal;
  }

  // These describe the request that was read. HEAD counts as GET.
  std::string method() const {
    return IsHead() ? "GET" : std::string(message().method_string());
  }
  const HttpRequest& request() const { return request_; }

  // Returns whether the connection can take another request.
  asio::awaitable<bool> Send(HttpResponse response, bool keep_alive) {
    keep_alive = keep_alive && !hurried_ && parser_->keep_alive();
    // The status line gives our version, whatever the client's (RFC 9110,
    // section 6.2). An HTTP/1.0 client must be told that we will not close.
    Reply reply(http::status::ok, kHttp11);
    reply.result(response.status);
    if (!keep_alive || IsHttp10()) {
      reply.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    }
    reply.set(http::field::date,
              absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::Now(),
                               absl::UTCTimeZone()));
    for (const auto& [name, value] : response.headers) reply.set(name, value);
    if (reply.result() != http::status::not_modified) {
      reply.set(http::field::content_type, response.content_type);
      reply.content_length(response.body.size());
    }
    if (!IsHead()) reply.body() = std::move(response.body);
    Allow(limits_.request_time);
    co_await http::async_write(socket_, reply, KeepError());
    co_return keep_alive && !error_;
  }

  // Closing with unread input would reset the connection, and could lose the
  // last answer. So the input is thrown away until the client closes too.
  asio::awaitable<void> Linger() {
    std::ignore =
        socket_.shutdown(asio::ip::tcp::socket::shutdown_send, error_);
    Allow(kGrace);
    while (!error_ && Clock::now() < deadline_) {
      unread_.clear();
      co_await ReadSome();
    }
  }

  // The server calls this often, in place of a timer for each connection.
  void EnforceDeadline(Clock::time_point now) {
    boost::system::error_code ignored;
    if (now >= deadline_) std::ignore = socket_.cancel(ignored);
  }

  // From now on, no wait lasts longer than `grace`.
  void Hurry(Clock::duration grace) {
    hurried_ = true;
    longest_wait_ = std::min(longest_wait_, grace);
    deadline_ = std::min(deadline_, Clock::now() + grace);
  }
  bool hurried() const { return hurried_; }

  // What a request under way still gets once the server is stopping.
  static constexpr std::chrono::milliseconds kGrace{500};

 private:
  using Reply = http::response<http::string_body>;
  static constexpr unsigned kHttp10 = 10;
  static constexpr unsigned kHttp11 = 11;
  static constexpr std::size_t kReadBytes = 4096;

  const http::request<http::string_body>& message() const {
    return parser_->get();
  }
  bool IsHead() const { return message().method() == http::verb::head; }
  bool IsHttp10() const { return message().version() == kHttp10; }
  bool TimedOut() const { return error_ == asio::error::operation_aborted; }

  asio::redirect_error_t<asio::use_awaitable_t<>> KeepError() {
    return asio::redirect_error(asio::use_awaitable, error_);
  }

  void Allow(Clock::duration time) {
    deadline_ = Clock::now() + std::min(time, longest_wait_);
  }

  asio::awaitable<void> ReadSome() {
    const std::size_t room = unread_.max_size() - unread_.size();
    const std::size_t size = co_await socket_.async_read_some(
        unread_.prepare(std::min(kReadBytes, room)), KeepError());
    unread_.commit(size);
  }

  std::string_view Unread() const {
    return {static_cast<const char*>(unread_.data().data()), unread_.size()};
  }

  void ResetParser() {
    parser_.emplace();
    parser_->header_limit(limits_.header_bytes);
    parser_->body_limit(limits_.body_bytes);
  }

  // Some clients send a newline after a body (RFC 9112, section 2.2). Returns
  // whether a request has begun.
  bool SkipEmptyLines() {
    while (Unread().starts_with("\r\n") || Unread().starts_with('\n')) {
      unread_.consume(Unread().find('\n') + 1);
    }
    return !Unread().empty() && Unread() != "\r";
  }

  // Beast knows only 1.0 and 1.1, and leaves a request line with another
  // version unread. Returns that version, as in "2.0", or else nothing.
  std::string_view UnknownVersion() const {
    if (error_ != http::error::bad_version) return {};
    constexpr std::string_view kName = " HTTP/";
    const std::string_view line = Unread().substr(0, Unread().find('\n'));
    const std::size_t name = line.find(kName);
    if (name == std::string_view::npos) return {};
    const std::string_view version = line.substr(name + kName.size(), 3);
    const bool well_formed = version.size() == 3 && version[1] == '.' &&
                             absl::ascii_isdigit(version[0]) &&
                             absl::ascii_isdigit(version[2]);
    return well_formed && version != "1.0" && version != "1.1" ? version : "";
  }

  asio::awaitable<std::optional<HttpResponse>> ReadHead() {
    co_await http::async_read_header(socket_, unread_, *parser_, KeepError());
    if (const auto version = UnknownVersion(); version.starts_with("1.")) {
      // A later 1.x is read as 1.1 (RFC 9110, section 6.2).
      const auto minor = &version.back() - Unread().data();
      static_cast<char*>(unread_.data().data())[minor] = '1';
      ResetParser();
      co_await http::async_read_header(socket_, unread_, *parser_, KeepError());
    }
    for (const auto& field : message()) {
      const auto [header, is_new] = request_.headers.emplace(
          absl::AsciiStrToLower(field.name_string()), field.value());
      if (!is_new) header->second.append(", ").append(field.value());
    }
    const auto bad_headers = CheckHeaders(request_, IsHttp10());
    // Even a refusal is counted under its route.
    const auto bad_target = ReadTarget(method(), message().target(), request_);
    if (error_) co_return Refusal();
    if (bad_headers || bad_target) {
      co_return bad_headers ? bad_headers : bad_target;
    }
    if (message().method() == http::verb::unknown) {
      co_return HttpResponse::Error(
          501, absl::StrCat("no method ", Quoted(method())));
    }
    co_return std::nullopt;
  }

  asio::awaitable<std::optional<HttpResponse>> ReadBody() {
    // An HTTP/1.0 client would take this for the answer.
    if (!IsHttp10() && absl::StrContainsIgnoreCase(request_.Header("expect"),
                                                   "100-continue")) {
      const Reply go_on(http::status::continue_, kHttp11);
      co_await http::async_write(socket_, go_on, KeepError());
    }
    if (!error_) {
      co_await http::async_read(socket_, unread_, *parser_, KeepError());
    }
    if (error_) co_return Refusal();
    request_.body = message().body();
    co_return std::nullopt;
  }

  HttpResponse Refusal() const {
    if (TimedOut()) {
      return HttpResponse::Error(408, "the request took too long to arrive");
    }
    if (!UnknownVersion().empty()) {
      return HttpResponse::Error(505, "only HTTP/1.1 and HTTP/1.0 are spoken");
    }
    if (error_ == http::error::header_limit && message().target().empty()) {
      return HttpResponse::Error(
          414, absl::StrCat("the target is longer than the limit, ",
                            limits_.header_bytes, " bytes"));
    }
    if (error_ == http::error::header_limit) {
      return HttpResponse::Error(
          431, absl::StrCat("the headers are larger than the limit, ",
                            limits_.header_bytes, " bytes"));
    }
    if (error_ == http::error::body_limit ||
        error_ == http::error::buffer_overflow) {
      return HttpResponse::Error(
          413, absl::StrCat("the request is larger than the limit, ",
                            limits_.body_bytes, " bytes"));
    }
    return HttpResponse::Error(
        400, absl::StrCat("this is not a well-formed HTTP request: ",
                          error_.message()));
  }

  asio::ip::tcp::socket socket_;
  const HttpLimits& limits_;
  boost::beast::flat_buffer unread_{limits_.header_bytes + limits_.body_bytes};
  // A parser reads one request, and cannot be assigned to.
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  boost::system::error_code error_;  // Of the last operation.
  Clock::time_point deadline_ = Clock::time_point::max();
  Clock::duration longest_wait_ = Clock::duration::max();
  bool hurried_ = false;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_HTTP_CONNECTION_H_
