#include "serve/http_server.h"

#include <algorithm>
#include <exception>
#include <list>
#include <map>
#include <optional>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/thread_pool.h"
#include "boost/asio/co_spawn.hpp"
#include "boost/asio/detached.hpp"
#include "boost/asio/io_context.hpp"
#include "boost/asio/steady_timer.hpp"
#include "boost/asio/thread_pool.hpp"
#include "serve/http_connection.h"
#include "serve/http_head.h"

namespace zimo {
namespace {

using Clock = HttpConnection::Clock;
using Tcp = asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds kTick{20};
// How long a connection past the limit has to begin its request.
constexpr std::chrono::seconds kSpareIdleTime{1};
// So that one slow request does not hold up the rest, even on one core.
constexpr int kFewestWorkers = 4;

asio::awaitable<HttpResponse> Call(const HttpServer::Handler& handler,
                                   const HttpRequest& request) {
  try {
    co_return handler(request);
  } catch (const std::exception& error) {
    co_return HttpResponse::Error(500, error.what());
  }
}

HttpResponse TooManyConnections() {
  HttpResponse response = HttpResponse::Error(503, "too many connections");
  response.headers["Retry-After"] = "1";
  return response;
}

}  // namespace

// One thread tends every socket, so nothing here needs a lock.
class HttpServer::Engine {
 public:
  explicit Engine(const HttpLimits& limits) : limits_(limits) {}

  void Add(const std::string& method, const std::string& path,
           Handler handler) {
    routes_[path][method] = std::move(handler);
  }
  void Observe(Observer observer) { observer_ = std::move(observer); }

  StatusOr<HttpAddress> Listen(HttpAddress address) {
    error_code error;
    const auto candidates = Tcp::resolver(sockets_).resolve(
        address.host, absl::StrCat(address.port), Tcp::resolver::passive,
        error);
    for (const auto& candidate : candidates) {
      try {
        acceptor_ = Tcp::acceptor(sockets_, candidate.endpoint());
        address.port = acceptor_.local_endpoint().port();
        return address;
      } catch (const boost::system::system_error& failure) {
        error = failure.code();
      }
    }
    return Failure("cannot listen on ", address.Url(), ": ", error.message());
  }

  Status ServeUntil(const std::function<bool()>& stop) {
    if (!acceptor_.is_open()) return Failure("not listening");
    asio::co_spawn(sockets_, Accept(), asio::detached);
    asio::co_spawn(sockets_, Supervise(stop), asio::detached);
    sockets_.run();
    return Ok();
  }

 private:
  struct Client {
    Client(Tcp::socket socket, const HttpLimits& limits)
        : connection(std::move(socket), limits) {}

    HttpConnection connection;
    bool admitted = false;  // Whether it counts toward the limit.
  };
  using Clients = std::list<Client>;

  asio::awaitable<void> Pause() {
    asio::steady_timer timer(sockets_, kTick);
    co_await timer.async_wait(asio::use_awaitable);
  }

  asio::awaitable<void> Accept() {
    while (acceptor_.is_open()) {
      error_code error;
      Tcp::socket socket = co_await acceptor_.async_accept(
          asio::redirect_error(asio::use_awaitable, error));
      if (error) {
        // Such as no file descriptor, until another connection closes.
        co_await Pause();
        continue;
      }
      const auto client =
          spare_.emplace(spare_.end(), std::move(socket), limits_);
      if (!Admit(client)) MakeRoomForSpare();
      asio::co_spawn(sockets_, Attend(client),
                     [this, client](const std::exception_ptr& /*failure*/) {
                       (client->admitted ? admitted_ : spare_).erase(client);
                     });
    }
  }

  bool Admit(Clients::iterator client) {
    if (!client->admitted && std::ssize(admitted_) < limits_.connections) {
      admitted_.splice(admitted_.end(), spare_, client);
      client->admitted = true;
    }
    return client->admitted;
  }

  // The oldest gives way, so no number of idle sockets keeps a health check
  // out.
  void MakeRoomForSpare() {
    if (std::ssize(spare_) <= kSpareConnections) return;
    for (Client& client : spare_) {
      if (client.connection.hurried()) continue;
      client.connection.Hurry(Clock::duration::zero());
      client.connection.EnforceDeadline(Clock::now());
      return;
    }
  }

  // Watches the deadlines and `stop`, until the last connection has closed.
  asio::awaitable<void> Supervise(const std::function<bool()>& stop) {
    while (acceptor_.is_open() || !admitted_.empty() || !spare_.empty()) {
      co_await Pause();
      if (acceptor_.is_open() && stop()) acceptor_.close();
      const Clock::time_point now = Clock::now();
      for (Clients* clients : {&admitted_, &spare_}) {
        for (Client& client : *clients) {
          HttpConnection& connection = client.connection;
          if (!acceptor_.is_open() && !connection.hurried()) {
            connection.Hurry(HttpConnection::kGrace);
          }
          connection.EnforceDeadline(now);
        }
      }
    }
  }

  asio::awaitable<void> Attend(Clients::iterator client) {
    using Arrival = HttpConnection::Arrival;
    HttpConnection& connection = client->connection;
    for (bool open = true; open;) {
      const Arrival arrival = co_await connection.AwaitRequest(
          client->admitted ? limits_.idle_time : kSpareIdleTime);
      if (arrival == Arrival::kClosed) co_return;
      const bool admitted = client->admitted;
      if (arrival == Arrival::kSilence && admitted) co_return;
      if (arrival == Arrival::kRequest) {
        open = co_await AnswerOne(connection, Admit(client));
      } else if (connection.hurried() || !Admit(client)) {
        const HttpResponse refusal = TooManyConnections();
        observer_("", refusal, {});
        open = co_await connection.Send(refusal, /*keep_alive=*/false);
      }
    }
    co_await connection.Linger();
  }

  // Returns whether the connection can take another request.
  asio::awaitable<bool> AnswerOne(HttpConnection& connection, bool admitted) {
    std::optional<HttpResponse> response = co_await connection.ReadRequest();
    const Clock::time_point arrived = Clock::now();
    const bool understood = !response;
    const HttpRequest& request = connection.request();
    if (!response) {
      response = co_await Route(connection.method(), request, admitted);
    }
    observer_(routes_.contains(request.path) ? request.path : "", *response,
              Clock::now() - arrived);
    co_return co_await connection.Send(*std::move(response),
                                       understood && admitted);
  }

  asio::awaitable<HttpResponse> Route(std::string method,
                                      const HttpRequest& request,
                                      bool admitted) {
    const auto route = routes_.find(request.path);
    if (route == routes_.end()) {
      co_return HttpResponse::Error(
          404, absl::StrCat("no route ", Quoted(request.path)));
    }
    const auto handler = route->second.find(method);
    if (handler == route->second.end()) {
      std::string allowed =
          absl::StrJoin(std::views::keys(route->second), ", ");
      if (route->second.contains("GET")) allowed += ", HEAD";
      HttpResponse response = HttpResponse::Error(
          405, absl::StrCat(request.path, " takes ", allowed));
      response.headers["Allow"] = allowed;
      co_return response;
    }
    if (auto unmet = CheckPreconditions(method, request)) {
      co_return *std::move(unmet);
    }
    if (method == "GET") co_return co_await Call(handler->second, request);
    if (!admitted) co_return TooManyConnections();
    co_return co_await asio::co_spawn(workers_, Call(handler->second, request),
                                      asio::use_awaitable);
  }

  const HttpLimits limits_;
  // By path, then method.
  std::map<std::string, std::map<std::string, Handler>> routes_;
  Observer observer_ = [](auto&&... /*ignored*/) {};

  asio::io_context sockets_{1};
  asio::thread_pool workers_{
      static_cast<std::size_t>(std::max(AvailableCores(), kFewestWorkers))};
  Tcp::acceptor acceptor_{sockets_};
  Clients admitted_;
  Clients spare_;  // Oldest first.
};

HttpServer::HttpServer(const HttpLimits& limits)
    : engine_(std::make_unique<Engine>(limits)) {}

HttpServer::~HttpServer() = default;

void HttpServer::Get(const std::string& path, Handler handler) {
  engine_->Add("GET", path, std::move(handler));
}

void HttpServer::Post(const std::string& path, Handler handler) {
  engine_->Add("POST", path, std::move(handler));
}

void HttpServer::Observe(Observer observer) {
  engine_->Observe(std::move(observer));
}

StatusOr<HttpAddress> HttpServer::Listen(const HttpAddress& address) {
  return engine_->Listen(address);
}

Status HttpServer::ServeUntil(const std::function<bool()>& stop) {
  return engine_->ServeUntil(stop);
}

}  // namespace zimo
