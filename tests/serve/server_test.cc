// The server, the decision service and its monitor together, with several
// clients at once. It is here for the sanitizers, which cannot see into the
// program that tests/cli/ starts.

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "agents/bot/bot_file.h"
#include "agents/roster.h"
#include "base/file.h"
#include "base/json.h"
#include "gtest/gtest.h"
#include "serve/decide_service.h"
#include "serve/http_server.h"
#include "serve/service_monitor.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

constexpr std::string_view kWinningDraw = R"({"rules": "ningdu", "seat": 1,
    "tiles_left": 40, "hand": "123m 456m 789p 55s 678s", "drawn": "8s",
    "take_wins": true, "seats": [{"discards": "N"}, {}, {}, {}]})";

std::string Post(std::string_view body) {
  return Cat("POST /decide HTTP/1.1\r\nHost: test\r\nContent-Length: ",
             body.size(), "\r\n\r\n", body);
}

// Sends the bytes on a new connection, and reads until the server closes it.
std::string Exchange(int port, std::string_view bytes) {
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  EXPECT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&address),
                    sizeof(address)),
            0);
  EXPECT_EQ(send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL),
            std::ssize(bytes));
  shutdown(connection, SHUT_WR);
  std::string answer;
  std::array<char, 4096> block;
  for (ssize_t size = 0;
       (size = read(connection, block.data(), block.size())) > 0;) {
    answer.append(block.data(), size);
  }
  close(connection);
  return answer;
}

TEST(ServerTest, AnswersAndLogsEveryClientWhileItsBotIsReloaded) {
  constexpr int kClients = 4;
  constexpr int kRounds = 10;
  const std::string bot = testing::TempDir() + "bot.zimo";
  const LogPaths logs = {.errors = testing::TempDir() + "errors.jsonl",
                         .decisions = testing::TempDir() + "decisions.jsonl"};
  Must(WriteFile(bot, SerializeBotFile(Must(FindBotFile(
                          "pretrained", RoomOf("ningdu").rules())))));
  const auto service = Must(DecideService::Create({.agents = {{bot, bot}}}));
  ServiceMonitor monitor(logs);
  Must(monitor.OpenLogs());

  // No time-out may depend on how slow a sanitizer is.
  HttpServer server({.request_time = std::chrono::minutes(10)});
  server.Observe(std::bind_front(&ServiceMonitor::Answered, &monitor));
  server.Get("/metrics", [&](const HttpRequest&) { return monitor.Metrics(); });
  server.Post("/decide", [&](const HttpRequest& request) -> HttpResponse {
    Json complete;
    const StatusOr<Json> answer =
        service->Answer(Must(ParseJson(request.body)), &complete);
    if (!answer.ok()) return HttpResponse::Error(answer.status());
    monitor.Decided(complete, *answer);
    return {.body = PrintJson(*answer)};
  });
  const int port = Must(server.Listen({})).port;
  std::atomic<bool> stop = false;
  std::thread serving([&] {
    EXPECT_TRUE(server.ServeUntil([&] { return stop.load(); }).ok());
  });

  const auto client = [port] {
    for (int round = 0; round < kRounds; ++round) {
      EXPECT_NE(Exchange(port, Post(kWinningDraw)).find(R"("action":"win")"),
                std::string::npos);
      EXPECT_TRUE(Exchange(port, Post("{}")).starts_with("HTTP/1.1 400"));
      EXPECT_TRUE(Exchange(port, "?\r\n\r\n").starts_with("HTTP/1.1 400"));
      EXPECT_TRUE(
          Exchange(port, "GET /metrics HTTP/1.0\r\n\r\n").find("zimo_") !=
          std::string::npos);
      // A client that gives up half way.
      Exchange(port, Post(kWinningDraw).substr(0, 100));
    }
  };
  std::vector<std::thread> clients(kClients);
  for (std::thread& thread : clients) thread = std::thread(client);
  for (int round = 0; round < kRounds; ++round) {
    EXPECT_TRUE(monitor.OpenLogs().ok());
    for (const DecideService::Reloaded& reloaded : service->Reload()) {
      EXPECT_TRUE(reloaded.status.ok());
      monitor.Reloaded(reloaded);
    }
  }
  for (std::thread& thread : clients) thread.join();
  stop = true;
  serving.join();

  EXPECT_EQ(std::ranges::count(Must(ReadFile(logs.decisions, 1 << 20)), '\n'),
            kClients * kRounds);
}

}  // namespace
}  // namespace zimo
